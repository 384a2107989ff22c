"""The clock, and rests."""

from playwright.async_api import expect

from tests.pages.console import ILKA, MIRA, enter, focus_cast, press


async def test_a_typed_metatholm_spell_runs_out_and_comes_back_with_its_round(console):
    await console.open()
    page, dialog, ilka = console.page, console.dialog, console.caster("Ilka")
    await console.full_sheet()
    await dialog.get_by_text("Metatholm", exact=True).click()
    await enter(dialog, {"Name": "Ilka", "Casts with Magic Power": True, "Magic Force": 3, "Life Force": 10})
    await press(dialog, "Add focus")
    await enter(dialog, {"Focus": "Body", "Rank": 4})
    await press(dialog, "Save caster")

    await press(page, "Start combat")
    await expect(page.get_by_role("group", name="Clock")).to_contain_text("Round 1")
    await press(ilka, "Cast")
    await dialog.get_by_text("More options").click()
    spell = {"Spell's name": "Stone Skin", "Level": 2, "Lasts, in rounds": 1}
    await enter(dialog, spell | {"Strength": 2, "Dice rolled at the table": "8 9 10 8 9"})
    await press(dialog, "Cast")
    await ilka.get_by_role("button", name="Pay").click()
    await expect(ilka).to_contain_text("Magic Power1 / 3")
    await expect(ilka).to_contain_text("Stone SkinEnds with round 2")

    # Two presses that both start from round 1, as from two tabs.
    await page.get_by_role("button", name="Next round").evaluate("b => { b.click(); b.ariaBusy = null; b.click(); }")
    await expect(page.get_by_role("group", name="Clock")).to_contain_text("Round 2")
    assert (await console.send({"type": "state"}))["clock"]["round"] == 2
    await expect(ilka).to_contain_text("Stone SkinEnds with round 2")
    await press(page, "Next round")
    await expect(ilka).not_to_contain_text("Stone Skin")
    await press(page, "Round back")
    await expect(ilka).to_contain_text("Stone SkinEnds with round 2")
    await press(page, "End combat")
    await expect(ilka).to_contain_text("Stone Skin1 round left")


async def test_the_party_sleeps_through_a_spell_and_the_night_can_be_taken_back(console):
    await console.open(ILKA)
    await console.send(focus_cast("Bark", [9, 1], duration={"hours": 3}) | {"trigger": "dawn"})
    ilka, dialog = console.caster("Ilka"), console.dialog
    await press(console.page, "Pass time")
    await press(dialog, "Move the clock")
    await expect(ilka).to_contain_text("2 h left · until: dawn")
    await press(console.page, "Rest party")
    await expect(dialog.get_by_role("option")).to_have_text(["Long rest"])
    await press(dialog, "Rest")
    await expect(ilka).not_to_contain_text("Bark")
    await expect(console.log.locator("li").first).to_contain_text("8 hours")

    await press(console.page, "Pass time")
    await enter(dialog, {"How long": 8, "Direction": "Take it back"})
    await press(dialog, "Move the clock")
    await expect(ilka).to_contain_text("2 h left")
    await press(ilka, "Trigger Bark")
    await expect(ilka).not_to_contain_text("Bark")


async def test_the_clock_is_left_to_a_tabletop_only_if_it_keeps_time(console):
    await console.open(MIRA)
    start = console.page.get_by_role("button", name="Start combat")
    tabletop = await console.table.gm("tabletop")
    await tabletop.send({"type": "report", "platform": "Foundry"})
    await expect(start).to_be_hidden()
    await tabletop.send({"type": "report", "platform": "Roll20", "keeps_time": False})
    await expect(start).to_be_visible()
    await tabletop.close()


async def test_a_house_rule_brings_its_pool_name_conditions_and_shorter_rests(console):
    await console.open(MIRA)
    rules = {
        "pool_name": "Vigour",
        "recovery": {"short": "2", "hour": "1"},
        "threshold": [{"at_most": "0", "condition": "fatigued"}],
    }
    await console.send({"type": "set_rules", "rules": rules}, {"type": "adjust", "caster": "mira", "set": 0})
    mira, dialog = console.caster("Mira"), console.dialog
    await expect(mira).to_contain_text("Vigour0 / 5")
    await expect(mira.locator(".status")).to_contain_text("Fatigued")
    await press(mira, "Rest")
    await enter(dialog, {"Length": "Short rest"})
    await press(dialog, "Rest")
    await expect(mira).to_contain_text("Vigour2 / 5")
    await press(console.page, "Rest party")
    await enter(dialog, {"Length": "Some hours", "Hours": 2})
    await press(dialog, "Rest")
    await expect(mira).to_contain_text("Vigour4 / 5")
    await expect(console.log.locator("li").first).to_contain_text("2 hours")
