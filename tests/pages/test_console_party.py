"""Adding casters by class or from stat blocks, and changing their level."""

from playwright.async_api import expect

from spellbridge.bundled import FIXTURES
from tests.pages.console import MIRA, enter, open_files, press

BLOCK = (FIXTURES / "stat-block.txt").read_text(encoding="utf-8")
WIZARD = {"Level": 4, "Name": "Oswin", "Class": "Wizard", "Intelligence": 18, "Constitution": 14}


async def by_class(console, answers, spells):
    await press(console.page, "Add caster")
    await enter(console.dialog, answers)
    await console.dialog.get_by_label("Spells", exact=True).fill(spells)


async def names(console):
    return sorted(caster["sheet"]["name"] for caster in (await console.send({"type": "state"}))["casters"])


async def test_two_casters_go_in_from_the_keyboard_and_the_second_starts_from_the_partys_level(console):
    await console.open()
    keyboard, dialog = console.page.keyboard, console.dialog
    await press(console.page, "Add caster")
    await expect(dialog.get_by_label("Level", exact=True)).to_be_focused()
    await keyboard.type("5\nMira\nw\n18")
    await expect(dialog).to_contain_text("Mana16 / 16")
    await dialog.get_by_role("button", name="Save and next").dblclick()
    await expect(dialog.get_by_label("Name", exact=True)).to_have_value("")
    await dialog.get_by_label("Name", exact=True).focus()
    await keyboard.type("Tam\ns\n16")
    await keyboard.press("Control+Enter")
    await expect(console.caster("Tam")).to_contain_text("Sorcerer 5")
    assert await names(console) == ["Mira", "Tam"]


async def test_a_level_up_keeps_her_spells_wounds_and_spending_after_a_restart(console):
    await console.start()
    await console.open()
    dialog, oswin = console.dialog, console.caster("Oswin")
    await by_class(console, WIZARD, "2nd: web x2")
    await press(dialog, "Save caster")
    await console.offer("Oswin", "Web")
    await press(dialog, "Cast")
    await expect(oswin).to_contain_text("Mana8 / 10")
    id = (await console.state("Oswin"))["standing"]["id"]
    await console.send({"type": "adjust", "caster": id, "resource": "hp", "grant": -5})
    await console.stop()
    await console.start()
    await console.page.reload()

    await oswin.get_by_role("button", name="Level up").dblclick(delay=100)
    await expect(oswin).to_contain_text("Mana14 / 16")
    await console.more("Oswin", "Add spells")
    await dialog.get_by_label("Spells", exact=True).fill("Haste 3")
    await press(dialog, "Add spells")
    await expect(oswin).to_contain_text("Haste")
    await expect(oswin).to_contain_text("Wizard 5")
    stock = {one["name"]: (one["left"], one["full"]) for one in (await console.state("Oswin"))["stock"]}
    assert (stock["Hit points"], stock["Web"], stock["Haste"]) == ((27, 32), (1, 2), (1, 1))
    await console.more("Oswin", "Level down")
    await expect(oswin).to_contain_text("Mana8 / 10")


async def test_a_fifth_edition_caster_keeps_her_wounds_through_a_level_up_and_an_edit(console):
    await console.open()
    oswin = console.caster("Oswin")
    await by_class(console, {"Game": "D&D 5e (2014)"} | WIZARD, "1: shield")
    await press(console.dialog, "Save caster")
    await expect(oswin).to_contain_text("Level 4")
    id = (await console.state("Oswin"))["standing"]["id"]
    await console.send({"type": "adjust", "caster": id, "resource": "hp", "grant": -5})
    await console.more("Oswin", "Edit sheet")
    await enter(console.dialog, {"Will": 9})
    await press(console.dialog, "Save caster")
    await press(oswin, "Level up")
    await expect(oswin).to_contain_text("Level 5")
    state = await console.state("Oswin")
    assert (state["standing"]["hp"], state["standing"]["max_hp"], state["sheet"]["saves"]["will"]) == (27, 32, 10)


async def test_an_unclear_list_a_taken_name_and_esc_are_each_asked_about(console):
    await console.open(MIRA)
    dialog, alert = console.dialog, console.dialog.get_by_role("alert")
    await by_class(console, WIZARD | {"Name": "mira"}, "web")
    await press(dialog, "Save caster")
    await expect(alert).to_contain_text('The level of "web" is not clear')
    await console.page.keyboard.press("Escape")
    await press(dialog, "Keep editing")
    await dialog.get_by_label("Spells", exact=True).fill("web 2")
    await press(dialog, "Save caster")
    await expect(alert).to_contain_text("There is already a caster named mira")
    assert await names(console) == ["Mira"]
    await enter(dialog, {"Add a second caster of that name": True})
    await press(dialog, "Save caster")
    await expect(dialog).to_be_hidden()
    assert await names(console) == ["Mira", "mira"]


async def test_a_stat_block_is_shown_and_is_saved_hidden_only_once_its_problem_is_mended(console):
    await console.open()
    dialog = console.dialog
    await press(console.page, "Paste stat block")
    text, understood = dialog.get_by_label("Pathfinder stat blocks"), dialog.get_by_label("What was understood")
    await text.fill(BLOCK.replace("hp 58", "").replace("Marsh", "<b>Marsh"))
    await press(dialog, "Save")
    await expect(understood).to_contain_text("The hit points are missing")
    await expect(understood.get_by_role("heading")).to_have_text("<b>Marsh Oracle")
    assert await names(console) == []
    await text.fill(BLOCK)
    await expect(understood).to_contain_text("Mana28 / 28Hit points58")
    await expect(understood).to_contain_text("Hold Person ×2")
    await press(dialog, "Save")
    await expect(console.caster("Marsh Oracle")).to_contain_text("28 / 28")
    assert (await console.state("Marsh Oracle"))["shown"] is False


async def test_of_two_files_one_is_mended_in_the_full_sheet_and_neither_is_added_twice(console):
    await console.open()
    dialog = console.page.get_by_role("dialog", name="Add casters from stat blocks")
    sheet = console.page.get_by_role("dialog", name="Fill in a sheet")
    await press(console.page, "Paste stat block")
    faulty = BLOCK.replace("Marsh Oracle", "Fen Witch").replace("hp 58", "hp 9").replace(", Will +10", "")
    contents = {"b.txt": faulty.encode(), "c.txt": BLOCK.encode("utf-16")}
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents.items()]
    dropped = await console.page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.txt')); return data }",
        "\ufeff" + BLOCK,
    )
    await dialog.dispatch_event("drop", {"dataTransfer": dropped})
    await expect(dialog.get_by_role("region", name="Marsh Oracle")).to_be_visible()
    await open_files(dialog, "Open text files", files)
    await expect(dialog).to_contain_text("c.txt could not be read as UTF-8")
    await press(dialog.get_by_role("region", name="Fen Witch"), "Full sheet")
    await console.page.keyboard.press("Escape")
    await expect(sheet).to_be_hidden()
    await press(dialog.get_by_role("region", name="Fen Witch"), "Full sheet")
    await enter(sheet, {"Fortitude": 1, "Will": 4})
    await press(sheet, "Save caster")
    await expect(dialog.get_by_role("region", name="Fen Witch")).to_contain_text("Added")
    await press(dialog, "Save")
    await expect(dialog).to_be_hidden()
    assert await names(console) == ["Fen Witch", "Marsh Oracle"]
