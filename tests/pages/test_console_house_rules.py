"""The console's House rules page."""

from playwright.async_api import expect

from tests.pages.console import MIRA, cast, enter, open_files, press

SAVED_BY_0_1_0 = '# Agreed in March.\nkeep_prepared = false\nstack_penalties = true\nhit_points = "maximum"\n'


async def save(page):
    await press(page, "Save house rules")
    await expect(page.get_by_text("The table plays these rules.")).to_be_visible()


async def in_force(console, *keys):
    rules = (await console.send({"type": "state"}))["rules_in_force"]
    return [rules[key] for key in keys]


async def test_a_preset_is_previewed_combined_changed_and_saved_over_an_older_file(console):
    page = console.page
    console.table.rules_file.write_text(SAVED_BY_0_1_0)
    await console.send({"type": "put_caster", "caster": MIRA}, cast("Haste", 3))
    await console.open(tab="House rules")
    pools, costs = page.get_by_role("table", name="Pools"), page.get_by_role("table", name="Costs")

    await page.get_by_role("radio", name="5e spell points").check()
    await expect(pools.get_by_role("cell")).to_have_text(["2 / 5 Mana", "6 / 9 Spell points"])
    await enter(page, {"Add Casting from hit points": True, "Add 5e overcasting": True, "Add Wild surges": True})
    await expect(page.get_by_label("Add Casting from hit points")).not_to_be_checked()
    await expect(page.get_by_role("region", name="What it does")).to_contain_text("55.0%")

    await enter(page, {"Cost of a spell": "2 * levl"})
    await expect(page.get_by_role("alert").filter(has_text="Cost of a spell")).to_contain_text("Did you mean “level”")
    await enter(page, {"Cost of a spell": "2 * level"})
    await expect(costs.get_by_role("cell")).to_have_text([str(2 * level) for level in range(10)])
    await page.get_by_text("Surges and random tables").click()
    await page.get_by_label("Your surge table", exact=True).press_sequentially("Snow.\n\nFog.")
    await page.get_by_text("Conditions when low on points").click()
    await press(page, "Add condition")
    await enter(page, {"While her points are at most": "1"})
    assert await in_force(console, "preset") == ["deficit"]

    await save(page)
    assert await in_force(console, "keep_prepared", "when_short", "hit_points", "threshold") == [
        *(True, "overcast", "maximum"),
        [{"at_most": "1", "condition": "fatigued"}],
    ]
    assert all(part in console.table.rules_file.read_text() for part in ("# Agreed in March.", '["Snow.", "Fog."]'))
    await console.go("Table")
    await expect(console.log).to_contain_text("5e spell points replaces Mana and deficit")


async def test_what_is_typed_outlasts_a_reload_another_preset_another_console_and_a_faulty_file(console):
    page = console.page
    await console.open(MIRA, tab="House rules")
    name = page.get_by_label("Name of the pool", exact=True)
    await name.fill("<b>Ki</b>")
    await page.get_by_role("radio", name="Linear points").check()
    await expect(name).to_have_value("Spell points")
    await page.get_by_role("radio", name="Mana and deficit").check()
    await page.reload()
    await expect(page.get_by_role("table", name="Pools")).to_contain_text("<b>Ki</b>")

    await console.send({"type": "set_rules", "rules": {"recovery": {"short": 2}}})
    await expect(page.get_by_label("A short rest gives", exact=True)).to_have_value("2")
    console.table.rules_file.write_text(broken := "pool = 7\ncots = 1\n")
    await press(page, "Save house rules")
    await expect(page.get_by_role("alert").filter(has_text="Nothing was saved")).to_contain_text("cots")
    assert console.table.rules_file.read_text() == broken
    console.table.rules_file.write_text("pool = 7\n")
    await save(page)
    assert await in_force(console, "pool", "pool_name") == [7, "<b>Ki</b>"]

    await name.fill("Chi")
    await press(page, "Discard changes")
    await press(console.dialog, "Discard")
    await expect(name).to_have_value("<b>Ki</b>")


async def test_rules_are_shared_as_a_file_and_a_bad_one_loads_nothing(console):
    page = console.page
    await console.open(tab="House rules")
    share = page.get_by_role("region", name="Share")
    name = page.get_by_label("Name of the pool", exact=True)
    await name.fill("Ki")

    async def load(content):
        await open_files(share, "Load from a file", {"name": "ours.toml", "mimeType": "text/plain", "buffer": content})

    for content, cause in ((b"", "is empty"), (b"\xff\xfe", "UTF-8"), (b"[", "line 1"), (b'cost = "1//0"', "by zero")):
        await load(content)
        await expect(share.get_by_role("alert")).to_contain_text(cause)
    await expect(name).to_have_value("Ki")

    await load(b'\xef\xbb\xbf# From Sam.\r\npreset = "vitalizing"\r\n')
    await expect(page.get_by_role("radio", name="Vitalizing")).to_be_checked()
    await name.fill("Vigour")
    async with page.expect_download() as download:
        await press(share, "Save to a file")
    await save(page)
    shared = (await (await download.value).path()).read_text()
    assert (
        shared == console.table.rules_file.read_text() == '# From Sam.\npreset = "vitalizing"\npool_name = "Vigour"\n'
    )
