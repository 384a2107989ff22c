"""Casting from both Pathfinder sheets, beyond what tests/adapters asks of every tabletop."""

import pytest

from tests.roll20.game import FIZZLED, POOL, SAVED, STRAINED, both_sheets, looks, until
from tests.roll20.sheets import SHEETS, row_id, template


@both_sheets
async def test_the_caster_chooses_her_discard_and_then_her_save(game):
    await game.set_mana(2)
    game.wire.dice = SAVED
    quote = await game.press(await game.cast("Acid Arrow"), "Web")
    card = await game.press(await game.press(quote, "Will +2"), "Cast")

    assert "Discarded Web" in card.text
    assert "Will save" in card.text
    assert await game.looks() == looks(-1, penalty=-1)
    assert "Web" not in (await game.say("alice", "!mana")).text


@both_sheets
async def test_cards_say_what_is_left_to_the_table_and_temporary_hit_points_go_first(game):
    assert (await game.casters())["Mira"]["sheet"]["saves"] == {"fortitude": 3, "will": 2}
    assert "1 mana (prepared)" in (await game.cast()).text
    await game.edit({game.sheet.temp_hp: "2"})
    card = await game.overdraw(STRAINED)

    assert f"does not apply the −2 to {game.sheet.unreached}" in card.text
    assert "The spell's own card came first" in card.text
    assert await game.looks() == looks(-3, hp=19, penalty=-2)
    assert (await game.roll20.attributes(character=game.mira))[game.sheet.temp_hp] == 0

    await game.press(card, "Make it cast", "gm")
    assert await game.looks() == looks(-3, penalty=-2)


@both_sheets
async def test_a_penalty_that_is_switched_off_comes_back_and_skews_no_save(game):
    await game.set_mana(-2)
    game.wire.dice = SAVED
    quote = await game.cast()
    [switch] = [name for name in await game.roll20.attributes(character=game.mira) if name.endswith("_toggle")]
    await game.edit({switch: "0"})
    await game.roll20.hold_workers(held=True)
    await game.roll20.advance(ms=1000)
    assert (game.cards()[-1].to, "Penalty put back" in game.cards()[-1].text) == ("gm", True)

    heard = len(game.roll20.chat)
    await game.press(quote, "Cast", wait=False)
    await until(lambda: any(each.content.startswith("!spellbridge") for each in game.roll20.chat[heard:]))
    await game.roll20.hold_workers(held=False)
    await game.settled()
    assert await game.looks() == looks(-3, penalty=-2)
    assert {put["caster"]["saves"]["will"] for put in game.wire.requests("put_caster")} == {2}


async def test_a_sheet_that_was_never_understood_joins_once_it_is_mended(game):
    zed = await game.add_character("Zed", "bob", game.sheet.attributes() | {game.sheet.will: "lots"})
    card = await game.cast(character=zed, player="bob")
    assert list(await game.casters()) == ["Mira"]

    await game.edit({game.sheet.will: "4"}, zed)
    await game.press(card, "Try again", "bob")
    assert await game.mana("Zed") == POOL - 1


async def test_the_gm_waves_a_refusal_through_once(game):
    refusal = await game.say("alice", "!cast shield --antimagic")
    assert not refusal.is_shown_to("bob")
    assert "Only the GM" in (await game.press(refusal, "Wave it through")).text

    assert "Waved through" in (await game.press(refusal, "Wave it through", "gm")).text
    await game.press(refusal, "Wave it through", "gm")
    assert len(await game.entries("cast")) == 1


async def test_the_gms_commands(game):
    assert "a <b>leech</b>" in (await game.say("gm", "!mana -3 a <b>leech</b>", selected=[game.token])).text
    await game.say("gm", "!cast Shield --free --as mira")
    assert await game.mana() == POOL - 3
    await game.say("gm", "!mana set 4")
    await game.say("gm", "!cast Wall of Fog --level 1")
    assert await game.mana() == 4
    await game.say("gm", "!mana rest all")
    assert await game.mana() == POOL
    assert "!mana set 5" in (await game.say("gm", "!mana what")).text


async def test_an_npc_of_the_official_sheet_gets_a_reminder_and_no_buff(game):
    hag = await game.add_character("Hag", "gm", game.sheet.attributes() | {"npc": "1"})
    await game.roll20.add(type="graphic", values={"represents": hag, "bar1_value": "20"})
    await game.cast(character=hag, player="gm")
    await game.set_mana(0, hag)
    game.wire.dice = STRAINED
    card = await game.press(await game.cast(character=hag, player="gm"), "Cast", "gm")

    sheet = await game.roll20.attributes(character=hag)
    assert (sheet["hp"], [name for name in sheet if "buff" in name]) == (17, [])
    assert "any roll of an NPC" in card.text
    assert "Its bar is not linked" in card.text
    assert game.cards("alice") == []


async def test_spell_like_abilities_and_other_cards_cost_nothing(game):
    await game.edit({f"repeating_spell-like_{row_id(90)}_spellname": "Shield"})
    await game.say("alice", game.sheet.card(game.mira, "Mira", "Shield", None))
    await game.say("alice", game.sheet.card(game.mira, "Mira", "Shield", 7))
    await game.say("alice", "&{template:pc}" + template({"name": "Shield", "type": "feat", "charname": "Mira"}))
    gnome = await game.add_character("Nib", attributes={f"repeating_spell-like_{row_id(1)}_spellname": "Glow"})
    await game.cast("Glow", character=gnome)

    assert game.cards() == []


async def test_the_official_sheets_casting_classes_say_how_she_casts(game):
    await game.edit({"class1_name": "Paladin", "caster1_class": "Sorcerer"})
    await game.edit({"caster2_flag": "0", "caster2_spells_total_level_1": 2})
    assert "2 mana (its level)" in (await game.cast("Acid Arrow")).text
    assert await game.mana() == POOL - 2

    await game.edit({"spellbridge_casting_1": "Prepared"})
    assert "Web" in (await game.cast("Acid Arrow")).buttons


@pytest.mark.parametrize("sheet", [SHEETS["community"]])
async def test_a_metamagic_row_on_the_community_sheet_costs_its_slot(game):
    row = f"repeating_spells_{row_id(90)}_"
    fields = {"name": "Shield", "spell_level": "1", "metamagic": "1", "slot": "2", "used": "1"}
    await game.edit({row + field: value for field, value in fields.items()})

    await game.press(await game.cast(), "Shield (2 mana, 1 prepared)")
    assert await game.mana() == POOL - 2


async def test_bars_that_are_in_use_are_left_alone_and_new_tokens_are_dressed(game):
    await game.set_mana(-40)
    busy = await game.roll20.add(type="graphic", values={"represents": game.mira, "bar3_value": "17"})
    await game.roll20.advance(ms=1000)
    await game.edit({"spellbridge_mana": "99"})

    token = await game.roll20.object(id=busy)
    assert (token["bar3_value"], token["bar2_value"], token["bar2_max"]) == ("17", -40, POOL)
    assert token["statusmarkers"] == "lightning-helix@9"
    assert (await game.roll20.attributes(character=game.mira))["spellbridge_mana"] == -40


async def test_an_outdated_odds_card_asks_again_and_books_nothing(game):
    await game.set_mana(2)
    quote = await game.cast("Sleep")
    await game.set_mana(0)
    fresh = await game.press(quote, "Cast")
    assert all(words in fresh.text for words in ("Things have changed", "DC 11"))
    assert await game.entries("cast") == []

    game.wire.dice = SAVED
    await game.press(fresh, "Cast")
    assert await game.mana() == -2


@both_sheets
async def test_a_renamed_spell_keeps_its_spent_copies_and_its_old_name_is_free_again(game):
    await game.cast()
    await game.edit({game.sheet.spell_field(0): "Force Disc"})
    assert "Force Disc ×3" in (await game.say("alice", "!mana")).text

    await game.edit({game.sheet.spell_field(1): "Shield"})
    assert "Force Disc" in (await game.cast()).text  # Unprepared, so it would discard one.
    assert "1 mana (prepared)" in (await game.cast("Force Disc", level=1)).text


@both_sheets
async def test_a_running_spell_is_continued_for_nothing_or_cast_again(game):
    await game.edit({game.sheet.spell_field(0, game.sheet.duration): "1 min./level (D)"})
    await game.cast()
    await game.press(await game.cast(), "Continue it")
    assert (await game.mana(), len(await game.entries("continue_spell"))) == (POOL - 1, 1)

    await game.press(await game.cast(), "Cast again: Shield (1 mana, 3 prepared)")
    assert await game.mana() == POOL - 2
    await game.press(await game.say("alice", "!mana"), "End Shield")
    assert "Undo" in (await game.cast()).buttons


async def test_an_amendment_changes_only_what_is_given_and_cards_show_their_numbers(game):
    card = await game.overdraw(FIZZLED)
    [cast] = await game.entries("cast")
    assert f"Entry {cast['seq']}" in card.text

    await game.press(card, "Change the damage", "gm", answer="1")
    [amendment] = await game.entries("amend")
    assert (amendment["result"]["outcome"], await game.looks()) == ("fizzled", looks(-3, hp=19, penalty=-2))

    await game.say("gm", f"!mana amend {cast['seq']} Cast")
    await game.press(await game.cast(), "Continue it")
    assert (await game.mana(), len(await game.entries("continue_spell"))) == (-3, 1)
