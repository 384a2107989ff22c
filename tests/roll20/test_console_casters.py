"""`!cast` for characters on other sheets, whose figures come from the console or a party file."""

import re

import pytest

from spellbridge.bundled import FIXTURES
from tests.daemon import run_cli
from tests.roll20.game import FIZZLED, POOL, looks, until


@pytest.fixture
async def party(game):
    """The sample party. Bob plays Ilka, Tamsin and Korrin on some other sheet."""
    table = game.table
    code, output = await run_cli("party", FIXTURES / "party.toml", "--data", table.daemon.data, "--table", table.name)
    assert code == 0, output
    characters = {name: await game.add_character(name, "bob", {"hp": 9}) for name in ("Ilka", "tamsin", "Korrin")}
    await game.settled()
    return characters


async def test_a_metatholm_spell_is_chosen_paid_for_and_ended_by_buttons(game):
    token = await game.add_ilka()
    game.wire.dice = [8, 9, 10, 8, 9]
    menu = await game.say("bob", "!cast", selected=[token])
    odds = await game.press(await game.press(menu, "Stone Skin (Body 2, 2d10)", "bob"), "Normal", "bob")
    assert "Free" in odds.text
    pending = await game.press(odds, "Strength 2", "bob")

    assert "not your character" in (await game.press(pending, "Pay 2 Magic Power", "alice")).text
    assert "Pay 2 Magic Power" in (await game.say("bob", "!mana --as Ilka")).buttons
    paid = await game.press(pending, "Pay 2 Magic Power", "bob")
    shown = await game.roll20.object(id=token)
    assert (shown["statusmarkers"], shown["bar3_value"], shown["bar3_max"]) == ("aura", 2, 4)

    await game.press(paid, "End the spell", "bob")
    assert (await game.roll20.object(id=token))["statusmarkers"] == ""


async def test_an_outdated_payment_asks_again_with_choices_that_work(game):
    await game.add_ilka()
    first, second = await game.stone_skin(), await game.stone_skin()
    await game.press(first, "Pay 2 Magic Power", "bob")
    await game.say("gm", "!mana set 1 --as Ilka")
    again = await game.press(second, "Pay 2 Magic Power", "bob")
    assert len(await game.entries("decide")) == 1

    await game.press(again, next(label for label in again.buttons if "Life Force" in label), "bob")
    assert (await game.casters())["Ilka"]["standing"]["life_force"] == 9


async def test_a_spell_that_is_not_listed_is_asked_for_field_by_field(game):
    menu = await game.say("alice", "!cast")
    card = await game.press(menu, "Another spell")
    for answer in ("Wall of Fog --free", "1"):
        card = await game.press(card, next(iter(card.buttons)), answer=answer)
    await game.press(card, "Cast")

    [entry] = await game.entries("cast")
    assert (entry["result"]["spell"], entry["result"]["cost"]) == ("Wall of Fog --free", 2)


async def test_mana_and_abilities_work_on_any_sheet_and_the_card_says_what_is_left_to_do(game, party):
    await game.say("gm", "!mana set 0 --as Tamsin")
    game.wire.dice = FIZZLED
    card = await game.press(await game.say("bob", "!cast burning  hands --as Tamsin"), "Cast", "bob")

    assert "does not apply the −1 to any roll" in card.text
    assert "Change the hit points on the sheet" in card.text
    assert (await game.casters())["Tamsin"]["standing"]["hp"] == 23
    assert (await game.roll20.attributes(character=party["tamsin"]))["hp"] == 9

    await game.say("bob", "!cast Dragon Breath --as Korrin")
    assert len(await game.entries("use_ability")) == 1


async def test_only_the_gm_reaches_a_hidden_caster_whatever_a_character_is_named(game, party):
    impostor = await game.add_character("The Ashen Widow", "bob", {})
    refusal = await game.say("bob", "!cast Darkness --as The Ashen Widow")
    assert "no single caster named" in refusal.text
    assert await game.entries("cast") == []

    card = await game.say("gm", "!cast Darkness --as The Ashen Widow")
    assert (card.to, len(await game.entries("cast"))) == ("gm", 1)
    assert await game.roll20.attributes(character=impostor) == {}


async def test_a_pathfinder_sheet_is_preferred_to_its_double_in_the_console(game, party):
    await game.edit({"hp": "19"})
    await game.roll20.advance(ms=1000)
    assert "Remove the other Mira" in (await until(game.problems))[0]

    await game.console.do(type="adjust", caster="mira", set=-5)
    await game.cast()
    assert await game.looks() == looks(POOL - 1, hp=19)


async def test_a_caster_whom_nobody_knows_gets_a_named_error(game):
    await game.add_character("Zed", "bob", {"hp": 9, "repeating_spell-1_-Mx_spellname": "Bane"})
    card = await game.say("bob", "!cast Bane --level 1")

    assert "neither Pathfinder by Roll20 nor Pathfinder Community" in card.text
    assert list(await game.casters()) == ["Mira"]


async def test_mistyped_commands_say_what_is_wrong(game):
    for command, advice in [
        ("!cast Shield --sceret", "There is no option --sceret"),
        ("!cast Shield --level one", "--level needs a whole number"),
        ("!cast Sheild", "Mira has no spell named Sheild"),
        ("!cast Shield --level 12", "level"),
        ("!cast " + "x" * 5000, "too long"),
        ("!mana press", "has been answered"),
        ("!mana rest Zed", "no character named Zed"),
        ("!mana rest 0 hours", "hours"),
        ("!mana rset", "There is no command !mana rset"),
    ]:
        card = await game.say("alice", command)
        assert (card.to, advice in card.text) == ("alice", True), card.text
    await game.add_ilka()
    assert "Strength 2" in (await game.say("bob", "!cast Stone Skin --speed Snap")).buttons
    for command, advice in [
        ("!cast Stone Skin --speed quick --as Ilka", "--speed must be one of snap, normal, slow"),
        ("!cast Stone Skin --strength 99 --as Ilka", "from 1 up to 50"),
        ("!mana amend 5", "Give an outcome, a damage or both"),
        ("!mana amend 5 cast -1", "cannot be below 0"),
        ("!mana undo 0", "numbered from 1"),
        ("!mana undo 999", "no such entry"),
        ("!mana -99999999 --as Mira", "at most six digits"),
        (f"!mana +1 {'x' * 1500} --as Mira", "reason"),
    ]:
        assert advice in (await game.say("gm", command)).text, game.cards()[-1].text
    assert [card.text for card in game.cards() if re.search(r"`|\$\.|Expected (?!cost)", card.text)] == []
    assert await game.entries("cast") == []
