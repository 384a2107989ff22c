"""Adding, editing and copying casters, and preparing their spells."""

from playwright.async_api import expect

from tests.pages.console import MIRA, cast, enter, press, with_book


def copies(caster):
    return {one["name"]: (one["left"], one["full"]) for one in caster["stock"] if one["resource"] == "prepared"}


async def test_a_caster_typed_into_the_form_has_a_pool_and_can_be_edited_without_losing_what_she_spent(console):
    await console.open()
    await console.full_sheet()
    dialog, oswin = console.dialog, console.caster("Oswin")
    await press(dialog, "Add spellbook")
    await enter(dialog, {"Name": "Oswin", "Spellbook": "Wizard", "Casts as class": "Wizard", "1": 3, "2": 2})
    await press(dialog, "Add prepared spell")
    await enter(dialog, {"Spell": "Mirror Image", "Level": 2, "Copies": 2})
    await press(dialog, "Save caster")
    await expect(dialog.get_by_role("alert")).to_contain_text("“Hit points”")
    await enter(dialog, {"Hit points": 20, "Fortitude": 2, "Will": 5})
    await press(dialog, "Save caster")
    await expect(oswin).to_contain_text("Mana7 / 7")

    await console.offer("Oswin", "Mirror Image")
    await press(dialog, "Cast")
    await expect(oswin).to_contain_text("Mana5 / 7")
    await press(oswin, "More")
    await expect(dialog).to_contain_text("3 × level 1 + 2 × level 2")
    await press(dialog, "Edit sheet")
    await enter(dialog, {"3": 1})
    await press(dialog, "Save caster")
    await expect(oswin).to_contain_text("Mana8 / 10")
    saved = await console.state("Oswin")
    assert copies(saved) == {"Mirror Image": (1, 2)}
    assert saved["sheet"]["spellbooks"][0]["class"] == "Wizard"

    await console.more("Oswin", "Recall Mirror Image")
    await expect(oswin).to_contain_text("Mana10 / 10")
    await console.more("Oswin", "Remove")
    await press(dialog, "Remove")
    await expect(console.page.get_by_text("No casters yet")).to_be_visible()


async def test_silence_and_armour_matter_on_a_sheet_typed_with_the_defaults(console):
    await console.open(with_book(casting="spontaneous", prepared=[]))
    dialog = console.dialog
    await console.more("Mira", "Edit sheet")
    await dialog.get_by_text("Known spells").click()
    await press(dialog, "Add known spell")
    await dialog.get_by_text("Armour and components").click()
    await enter(dialog, {"Spell": "Sleep", "Level": 1, "Armour check penalty": 4})
    await press(dialog, "Save caster")
    await console.offer("Mira", "Sleep")
    await expect(dialog.locator(".sb-quote")).to_contain_text("tradition")
    await dialog.get_by_text("More options").click()
    await enter(dialog, {"Silenced": True})
    await expect(dialog.get_by_role("alert")).to_contain_text("Mira is silenced")


async def test_a_spell_retyped_under_another_name_is_that_other_spell(console):
    await console.open(with_book(spells=[{"id": "from-a-tabletop", "name": "Fly", "level": 3}]))
    await console.more("Mira", "Edit sheet")
    await enter(console.dialog, {"Spell": "Fly"})
    await press(console.dialog, "Add prepared spell")
    await enter(
        console.dialog.get_by_role("group", name="Prepared spell", exact=True).last, {"Spell": "Haste", "Level": 1}
    )
    await press(console.dialog, "Save caster")
    await expect(console.dialog).to_be_hidden()
    prepared = (await console.state())["sheet"]["spellbooks"][0]["prepared"]
    assert [(spell["id"], spell["name"]) for spell in prepared] == [("from-a-tabletop", "Fly"), ("haste", "Haste")]

    await console.more("Mira", "Edit sheet")
    await enter(console.dialog, {"Spell": "Slow"})
    await press(console.dialog, "Save caster")
    await expect(console.dialog).to_be_hidden()
    assert (await console.send(cast("Slow", 3)))["result"]["cost"] == 3


async def test_no_key_loses_or_half_saves_a_sheet_and_doubtful_figures_are_questioned(console):
    await console.open()
    dialog, keyboard, faulty = (
        console.dialog,
        console.page.keyboard,
        console.dialog.locator(":is(input, select):invalid"),
    )
    await console.full_sheet()
    await keyboard.press("Escape")
    await expect(dialog).to_be_hidden()

    await console.full_sheet()
    await keyboard.type("Oswin\n50\n20")
    for _ in range(3):
        await keyboard.press("Escape")
    await press(dialog, "Keep editing")
    await expect(dialog.get_by_label("Maximum hit points")).to_have_value("20")
    assert (await console.send({"type": "state"}))["casters"] == []

    async def save_is_stopped_at(label):
        await press(dialog, "Save caster")
        await expect(faulty.and_(dialog.get_by_label(label, exact=True))).to_be_focused()

    await save_is_stopped_at("Hit points")
    await press(dialog, "Add spellbook")
    bonus = {"1": 3, "2": 2, "3": 1, "Add the casting ability's bonus slots": True}
    await enter(dialog, {"Hit points": 20, "Will": 9, "Spellbook": "Cleric", **bonus})
    await save_is_stopped_at("Casting ability")
    await enter(dialog, {"Casting ability": "Wis"})
    await save_is_stopped_at("Wis")
    await press(dialog, "Add class")
    await enter(dialog, {"Wis": 16, "Class": "Cleric", "Class level": 5})
    await keyboard.press("Control+Enter")
    await expect(console.caster("Oswin")).to_contain_text("Mana16 / 16")

    await console.more("Oswin", "Edit sheet")
    await enter(dialog, {"Name": "Somebody else"})
    await press(dialog, "Cancel")
    await press(dialog, "Discard")
    await expect(dialog).to_be_hidden()


async def test_saving_a_sheet_asks_before_it_overwrites_a_cast_made_meanwhile(console):
    await console.open(MIRA)
    await console.more("Mira", "Edit sheet")
    await enter(console.dialog, {"Name": "Mira the Grey"})
    await console.send(cast("Haste", 3))
    await press(console.dialog, "Save caster")
    await console.dialog.get_by_label("Save over what happened").check()
    await press(console.dialog, "Save caster")
    await expect(console.caster("Mira the Grey")).to_contain_text("Mana2 / 5")


async def test_a_copy_is_rested_unhurt_and_as_hidden_as_its_original(console):
    spent = MIRA["spellbooks"][0]["prepared"][0] | {"count": 0}
    await console.open(with_book(prepared=[spent]) | {"hp": 12, "max_hp": 30, "temp_hp": 3})
    await console.send({"type": "show_caster", "caster": "mira", "shown": False})
    await console.more("Mira", "Copy")
    await press(console.dialog, "Save caster")
    await expect(console.caster("Mira (copy)").locator(".about")).to_have_text("30 / 30 hpOff air")
    assert copies(await console.state("Mira (copy)")) == {"Haste": (1, 1)}


async def test_abilities_and_items_are_typed_in_and_used_up(console):
    await console.open(MIRA)
    await console.send(cast("Haste", 3))
    dialog, mira = console.dialog, console.caster("Mira")
    await console.more("Mira", "Edit sheet")
    await dialog.get_by_text("Special abilities and items").click()
    rows = dialog.get_by_role("group", name="Ability", exact=True)
    for name in ("Stunning Fist", "Pearl of Power"):
        await press(dialog, "Add ability")
        await enter(rows.last, {"Ability": name, "Uses a day": 1})
    await rows.last.get_by_text("It gives spells or points back").click()
    await enter(rows.last, {"Each use gives": "A cast spell back, as a pearl of power does"})
    await press(dialog, "Save caster")

    await console.offer("Mira", "Pearl of Power")
    await press(dialog, "Use")
    await expect(mira).to_contain_text("Mana5 / 5")
    await console.offer("Mira", "Stunning Fist")
    await press(dialog, "Use")
    await expect(mira.locator(".chip.spent")).to_contain_text(["Stunning Fist"])
    await console.offer("Mira", "Stunning Fist")
    await press(dialog, "Use")
    await dialog.get_by_label("Wave it through").check()
    await press(dialog, "Use")
    await expect(dialog).to_be_hidden()
    uses = {one["name"]: one["left"] for one in (await console.state())["stock"] if one["resource"] == "uses"}
    assert uses == {"Stunning Fist": 0, "Pearl of Power": 0}
    await console.more("Mira", "Give one back Stunning Fist")
    await expect(mira.locator(".chip", has_text="Stunning Fist")).to_contain_text("1 left")

    await console.send({"type": "set_rules", "rules": {"preset": "power-points"}})
    await expect(mira.locator(".problem")).to_contain_text("psion")


async def test_preparing_starts_from_yesterdays_list_and_keeps_within_her_slots(console):
    known = [{"name": "Sleep", "level": 1}, {"name": "Fly", "level": 3}]
    await console.open(with_book(spells=known))
    dialog, mira = console.dialog, console.caster("Mira")
    await press(mira, "Prepare")
    await expect(dialog.get_by_label("Haste", exact=True)).to_be_checked()
    await enter(dialog, {"Fly": True})
    await expect(dialog).to_contain_text("2 of 1: 1 too many")
    await expect(dialog.get_by_role("button", name="Prepare")).to_be_disabled()
    await enter(dialog, {"Haste": False})
    await dialog.get_by_role("button", name="More copies of Sleep").dblclick()
    await press(dialog, "Fewer copies of Sleep")
    await dialog.get_by_label("Another spell for level 1").fill("Grease")
    await console.page.keyboard.press("Enter")
    await press(dialog, "Prepare")
    await expect(dialog).to_be_hidden()
    prepared = {name: amounts for name, amounts in copies(await console.state()).items() if amounts[1]}
    assert prepared == {"Sleep": (1, 1), "Grease": (1, 1), "Fly": (1, 1)}
