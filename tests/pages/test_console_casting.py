"""The one cast dialog, through the real daemon."""

import json
from pathlib import Path

from playwright.async_api import expect

from tests.pages.console import ILKA, MIRA, cast, enter, focus_cast, press, with_book

DICE = "Dice rolled at the table"
HASTE = MIRA["spellbooks"][0]["prepared"][0]


async def test_a_cast_into_deficit_is_quoted_and_rolled_with_real_dice(console):
    await console.open(MIRA | {"temp_hp": 2})
    await console.send(cast("Fireball", 3))
    mira, dialog = console.caster("Mira"), console.dialog
    await expect(mira).to_contain_text("+2 temporary")
    await press(mira, "Cast")
    await console.choose("Another spell")
    await enter(dialog, {"Spell's name": "Shield", "Level": 1})
    await expect(dialog.locator(".sb-negative")).to_have_text("Mana−2 / 5")
    await expect(dialog).to_contain_text("70.0%")

    await enter(dialog, {DICE: "25"})
    await press(dialog, "Cast")
    await expect(dialog.get_by_role("alert")).to_contain_text("25")
    await enter(dialog, {DICE: "5, 3, 4"})
    await press(dialog, "Cast")
    await expect(mira).to_contain_text("29 / 30 hp")
    await expect(mira).not_to_contain_text("temporary")
    await expect(mira.locator(".status")).to_contain_text("−1")
    await expect(console.entry(3).locator(".sb-card")).to_contain_text("spare")
    await expect(console.entry(3).locator(".sb-card")).to_contain_text("emporary")

    await press(mira, "Adjust")
    await enter(dialog, {"What": "Temporary hit points", "Amount": 4})
    await press(dialog, "Adjust")
    await expect(mira).to_contain_text("+4 temporary")


async def test_the_gm_chooses_the_discard_and_a_choice_that_lapses_is_dropped(console):
    others = [HASTE | {"id": name.lower(), "name": name} for name in ("Fly", "Slow")]
    await console.open(with_book(slots={"3": 3}, prepared=[HASTE, *others]))
    dialog = console.dialog
    await press(console.caster("Mira"), "Cast")
    await console.choose("Another spell")
    await enter(dialog, {"Spell's name": "Fireball", "Level": 3})
    await expect(dialog.get_by_role("button", name="Cast")).to_be_disabled()
    await dialog.get_by_role("radio", name="Slow").check()
    await expect(dialog.get_by_role("button", name="Cast")).to_be_enabled()
    await console.send(cast("Slow", 3))
    await expect(dialog.get_by_role("radio")).to_have_count(2)
    await dialog.get_by_role("radio", name="Fly").check()
    await press(dialog, "Cast")
    await expect(console.caster("Mira")).to_contain_text("Mana1 / 9")
    copies = {one["name"]: one["left"] for one in (await console.state())["stock"] if one["resource"] == "prepared"}
    assert copies == {"Haste": 1, "Fly": 0, "Slow": 0}


async def test_an_open_dialog_follows_changes_and_an_unseen_price_is_never_booked(console):
    muted = False

    def relay(page_side):
        def pass_on(frame):
            if not (muted and json.loads(frame)["type"] == "entry"):
                page_side.send(frame)

        page_side.connect_to_server().on_message(pass_on)

    await console.page.route_web_socket("**/ws", relay)
    await console.open(MIRA)
    dialog, take = console.dialog, {"type": "adjust", "caster": "mira", "grant": -2}
    await console.offer("Mira", "Haste")
    await expect(dialog).to_contain_text("Mana2 / 5")
    await console.send(take)
    await expect(dialog).to_contain_text("Mana0 / 5")

    muted = True
    await console.send(take)
    await press(dialog, "Cast")
    await expect(dialog).to_contain_text("nothing was cast")
    await expect(dialog).to_contain_text("Mana−2 / 5")
    assert (await console.state())["standing"]["mana"] == 1
    muted = False
    await press(dialog, "Cast")
    await expect(console.caster("Mira")).to_contain_text("Mana−2 / 5")

    await console.offer("Mira", "Haste")
    await expect(dialog).to_be_visible()
    await console.send({"type": "remove_caster", "caster": "mira"})
    await expect(console.page.get_by_text("Mira has been removed")).to_be_visible()
    await expect(dialog).to_be_hidden()


async def test_waving_a_refusal_through_covers_that_refusal_alone(console):
    known = [{"name": name, "level": 1, "components": ["verbal", "somatic"]} for name in ("Sleep", "Shield")]
    await console.open(with_book(casting="spontaneous", prepared=[], spells=known))
    dialog, waiver = console.dialog, console.dialog.get_by_label("Wave it through")
    await console.offer("Mira", "Sleep")
    await dialog.get_by_text("More options").click()
    await enter(dialog, {"Silenced": True, "Secret: viewers see nothing": True})
    await waiver.check()
    await expect(dialog).to_contain_text("Mana4 / 5")

    await console.choose("Shield")
    await expect(dialog.get_by_role("alert")).to_contain_text("Shield has a verbal component")
    await expect(waiver).not_to_be_checked()
    await waiver.check()
    await enter(dialog, {"Anti-magic field": True})
    await expect(dialog.get_by_role("alert")).to_contain_text("anti-magic")
    await expect(waiver).not_to_be_checked()
    await waiver.check()
    await press(dialog, "Cast")
    await expect(console.entry(2).locator("summary")).to_contain_text(["Shield"])
    await expect(console.entry(2).locator(".badge")).to_have_text("Secret")


async def test_a_spell_in_a_higher_slot_keeps_its_own_dc(console):
    sleep = {"id": "sleep", "name": "Sleep", "level": 1}
    sheet = with_book(ability="int", spells=[sleep], prepared=[sleep | {"level": 3}]) | {"abilities": {"int": 18}}
    await console.open(sheet)
    await console.caster("Mira").locator(".chips > div", has_text="level 3").get_by_text("Sleep").click()
    await press(console.dialog, "Cast")
    await expect(console.caster("Mira")).to_contain_text("Mana2 / 5")
    await expect(console.entry(2).locator(".sb-card")).to_contain_text("DC 15")


async def test_a_metatholm_spell_is_chosen_from_the_odds_and_paid_for_with_her_life(console):
    own = {"magic_force": 0, "life_force": 2, "spells": [{"name": "Mend", "focus": "Body", "level": 3}]}
    await console.open(ILKA | {"metatholm": ILKA["metatholm"] | own})
    ilka, dialog = console.caster("Ilka"), console.dialog
    await console.offer("Ilka", "Mend")
    await enter(dialog, {"Strength": 1_000_000})
    await press(dialog, "Cast")
    await expect(dialog.locator("input:invalid")).to_be_focused()
    await enter(dialog, {"Strength": 1, "Speed": "Normal"})
    await dialog.get_by_role("radio", name="Strength 2").check()
    await expect(dialog.get_by_label("Strength", exact=True)).to_have_value("2")
    await enter(dialog, {DICE: "1 9 0 1"})
    await press(dialog, "Cast")
    await expect(ilka).to_contain_text("Mend costs 2")
    await expect(ilka).not_to_contain_text("Dead")
    await ilka.get_by_role("button", name="and die").click()
    await expect(ilka).to_contain_text("Dead")


async def test_an_outdated_choice_asks_again(console):
    def relay(page_side):
        def pass_on(frame):
            if json.loads(frame).get("kind") != "adjust":
                page_side.send(frame)

        page_side.connect_to_server().on_message(pass_on)

    await console.page.route_web_socket("**/ws", relay)
    await console.open(ILKA | {"metatholm": ILKA["metatholm"] | {"magic_force": 0}})
    await console.send(focus_cast("Mend", [1, 9]))
    pay = console.caster("Ilka").get_by_role("button", name="Life Force")
    await expect(pay).to_be_visible()
    await console.send({"type": "adjust", "caster": "ilka", "resource": "life_force", "set": 1})
    await pay.click()
    await expect(console.dialog.get_by_role("button", name="Decide later")).to_be_focused()
    assert (await console.state("Ilka"))["standing"]["life_force"] == 1
    await console.dialog.get_by_role("button", name="and die").click()
    await expect(console.caster("Ilka")).to_contain_text("Dead")


async def test_a_running_spell_is_used_again_for_nothing_and_ended(console):
    await console.open(MIRA)
    await console.send(cast("Haste", 3, spell={"name": "Haste", "level": 3, "repeatable": True}))
    mira = console.caster("Mira")
    await mira.locator(".chips > div", has_text="Running").get_by_role("button").click()
    await press(console.dialog, "Use")
    await expect(console.entry(3)).to_contain_text("Haste")
    await press(mira, "End Haste")
    await expect(mira).not_to_contain_text("Running")
    await expect(mira).to_contain_text("Mana2 / 5")


async def test_a_rule_system_with_no_javascript_is_quoted_and_cast(console):
    await console.start(launcher=[Path(__file__).parents[1] / "bridge/fourth_system.py"])
    await console.open({"id": "ulf", "name": "Ulf"})
    await console.caster("Ulf").get_by_role("button", name="Cast").click()
    await enter(console.dialog, {"Rune": "Isa"})
    await expect(console.dialog.locator(".sb-quote")).to_contain_text("Runes2 / 3")
    await press(console.dialog, "Use")
    await expect(console.caster("Ulf")).to_contain_text("Runes2 / 3")
    await expect(console.log).to_contain_text("It glows")


async def test_a_spell_is_cast_by_keyboard_alone_and_the_focus_stays_put(console):
    await console.open(ILKA, MIRA)
    keyboard, mira = console.page.keyboard, console.caster("Mira")
    await expect(mira).to_be_visible()
    await keyboard.type("/mi\n")
    await expect(console.caster("Ilka")).to_be_hidden()
    await keyboard.press("Enter")
    await expect(console.dialog).to_contain_text("Mana2 / 5")
    await keyboard.press("Tab")
    await keyboard.press("Enter")
    await expect(mira).to_contain_text("Mana2 / 5")
    await expect(mira.get_by_role("button", name="Cast", exact=True)).to_be_focused()
