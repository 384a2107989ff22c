"""Other house rules than the default, and a rule system for which no JavaScript was written."""

from pathlib import Path

from tests.daemon import Daemon
from tests.roll20.game import POOL, Game, both_sheets, until
from tests.roll20.sheets import row_id

THRESHOLDS = [{"at_most": "6", "condition": "fatigued"}, {"at_most": "3", "condition": "exhausted"}]


async def strength_penalty(game):
    return (await game.roll20.attributes(character=game.mira)).get(game.sheet.strength_penalty, 0)


@both_sheets
async def test_a_condition_is_a_marker_and_changes_the_sheets_rolls_once(game):
    await game.set_rules(threshold=THRESHOLDS)
    await game.console.do(type="adjust", caster=f"roll20:{game.mira}", grant=-4, resource="hp")
    for mana, marker, penalty in [(6, ",half-haze", -2), (3, ",sleepy", -6), (5, ",half-haze", -2), (7, "", 0)]:
        await game.set_mana(mana)
        assert (await game.markers(), await strength_penalty(game)) == (f"red@2{marker}", penalty)
    assert (await game.looks())[0] == 16


@both_sheets
async def test_a_condition_or_marker_that_something_else_gave_stays(game):
    await game.set_rules(threshold=THRESHOLDS)
    await game.roll20.change(id=game.token, values={"statusmarkers": "half-haze"})
    await game.edit(dict([game.sheet.conditions["fatigued"]]))
    for mana, markers, penalty in [(6, "half-haze", -2), (3, "half-haze,sleepy", -6), (9, "half-haze", -2)]:
        await game.set_mana(mana)
        assert (await game.markers(), await strength_penalty(game)) == (markers, penalty)

    await game.edit({game.sheet.conditions["fatigued"][0]: "0"} | dict([game.sheet.conditions["exhausted"]]))
    for mana in (6, 3, 9):
        await game.set_mana(mana)
        assert await strength_penalty(game) == -6


@both_sheets
async def test_the_sheet_gives_class_levels_and_ability_or_the_error_names_what_is_missing(game):
    await game.set_rules(pool="10 * caster_level + mod", pool_name="Spell points")
    assert "caster_level" in (await game.cast()).text.replace("caster level", "caster_level")

    await game.edit(game.sheet.casting_figures)
    assert "Spell points 42 / 43" in (await game.cast()).text
    [book] = (await game.casters())["Mira"]["sheet"]["spellbooks"]
    assert [book[key] for key in ("class", "class_level", "caster_level", "ability")] == ["wizard", 3, 4, "int"]

    await game.set_mana(-2)
    assert "Spell points deficit (Spellbridge)" in (await game.roll20.attributes(character=game.mira)).values()


async def test_short_and_hourly_rests(game):
    await game.set_rules(recovery={"short": "4", "hour": "1"})
    await game.set_mana(0)
    for player, command, mana in [
        ("alice", "!mana rest short", 4),
        ("alice", "!mana rest Mira 2 hours", 6),
        ("gm", "!mana rest all 1 hour", 7),
        ("alice", "!mana Rest", 12),
    ]:
        await game.say(player, command)
        assert await game.mana() == mana


async def test_extra_points_are_typed_or_picked_on_the_card(game):
    await game.edit(game.sheet.casting_figures)
    await game.set_rules(preset="3.5-spell-points")
    await game.say("alice", "!mana")
    before = await game.mana()
    await game.say("alice", "!cast Shield --extra 2")
    assert before - await game.mana() == 3

    card = await game.cast()
    card = await game.press(card, next(label for label in card.buttons if "1" in label))
    await game.press(card, "Cast")
    assert before - await game.mana() == 5
    assert "--extra" in (await game.say("alice", "!cast Shield --extra 40")).text


async def test_a_rule_system_with_no_javascript_is_quoted_and_cast(tmp_path, sheet):
    daemon = await Daemon(tmp_path).start(launcher=[Path(__file__).parents[1] / "bridge/fourth_system.py"])
    try:
        async with Game(daemon.table(), sheet) as game:
            await game.begin()
            await game.add_character("Ulf", "bob", {})
            await game.console.do(type="put_caster", caster={"name": "Ulf"})
            asking = await game.press(await game.say("bob", "!cast"), "Carve", "bob")
            quote = await game.press(asking, "Rune", "bob", answer="Isa")
            assert "Runes 2 / 3" in quote.text
            card = await game.press(quote, "Cast", "bob")
            assert all(words in card.text for words in ("Isa", "It glows", "Runes 2 / 3"))

            quote = await game.say("bob", "!cast carve --rune Tiwaz")
            assert "Runes 1 / 3" in (await game.press(quote, "Cast", "bob")).text
    finally:
        await daemon.stop()


async def test_tokens_follow_a_tables_first_rules(game):
    await game.set_rules(pool="20")

    async def bar_is_full():
        return (await game.looks())[3] == 20

    await until(bar_is_full)


@both_sheets
async def test_pearls_and_a_bonded_item_in_her_gear_are_counted_until_a_rest(game):
    pearls, ring = (f"repeating_{game.sheet.gear}_{row_id(number)}_" for number in (1, 2))
    await game.edit({f"{pearls}name": "Pearl of Power (1st)", pearls + game.sheet.quantity: "2"})
    await game.edit({f"{ring}name": "Ring (bonded item)"})
    for _ in range(3):
        await game.cast()
    cards = [await game.say("alice", "!cast pearl") for _ in range(3)]
    assert ("1 of 2 left today" in cards[0].text, "no uses left" in cards[2].text) == (True, True)
    assert "Shield ×3" in (await game.say("alice", "!mana")).text

    cards = [await game.say("alice", "!cast Acid Arrow --ability ring") for _ in range(2)]
    assert ("free, with Ring" in cards[0].text, "no uses left" in cards[1].text) == (True, True)
    assert await game.mana() == POOL - 1

    await game.say("alice", "!mana rest")
    assert "free, with Ring" in (await game.say("alice", "!cast Web --ability ring")).text
