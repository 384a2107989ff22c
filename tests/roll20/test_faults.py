"""The daemon, the tab and the sandbox each go away, and no spell is free or charged twice."""

from spellbridge import __version__
from spellbridge.downloads import roll20
from tests.roll20.browsers import NodeBrowser
from tests.roll20.game import FIZZLED, POOL, STRAINED, both_sheets, looks, until


async def alarmed(game, tab):
    """Runs the extension's waits out until the tab warns the GM."""

    async def alarm():
        await game.browser.hurry(file="tab.mjs")
        return await tab.alarm()

    async def names_the_mod():
        return "casts are not charged" in await alarm()

    await until(names_the_mod)


async def test_casts_with_the_daemon_away_are_announced_and_settled_once_in_order(game):
    await game.set_mana(0)
    await game.cut()
    assert "not running" in await game.tab.alarm()
    await game.cast(wait=False)
    await game.cast("Blur", wait=False)
    await game.say("alice", "!mana rest", wait=False)
    await game.roll20.start(script=game.script)
    await game.cast("Web", wait=False)
    await game.roll20.advance(ms=5000)

    shield, blur, web = game.cards("bob")[-3:]
    assert "will be charged when it is back" in shield.text
    await game.press(blur, "Call it off", wait=False)
    game.wire.dice = FIZZLED
    await game.mend()

    second, first = [entry["result"] for entry in await game.entries("cast")]
    assert (first["spell"], first["outcome"], second["spell"]) == ("Shield", "strained", "Web")
    assert await game.looks() == looks(POOL - 2)
    assert "The GM can undo it" in (await game.press(web, "Call it off")).text
    assert await game.tab.alarm() == ""


async def test_a_caster_is_told_within_three_seconds_and_a_short_silence_spares_her_no_fizzle(game):
    await game.set_mana(-2)
    quote = await game.cast()
    await game.cut()
    await game.press(quote, "Cast", wait=False)
    await game.say("alice", "!mana", wait=False)
    await game.roll20.advance(ms=2999)

    notices = [(card.to, "has not answered" in card.text) for card in game.cards()[-2:]]
    assert notices == [(None, True), ("alice", True)]
    game.wire.dice = FIZZLED
    await game.mend()
    assert [entry["result"]["outcome"] for entry in await game.entries("cast")] == ["fizzled"]
    assert "Prepared" in game.cards()[-1].text


async def test_a_sheet_that_is_slow_to_recalculate_is_not_taken_for_silence(game):
    await game.set_mana(-2)
    quote = await game.cast()
    game.wire.dice = STRAINED
    await game.roll20.hold_workers(held=True)
    await game.press(quote, "Cast", wait=False)
    await until(lambda: "Undo" in game.cards()[-1].buttons)
    await game.roll20.advance(ms=2999)
    await game.roll20.hold_workers(held=False)
    await game.settled()

    assert "Undo" in game.cards()[-1].buttons


async def test_a_cast_whose_answer_is_lost_is_charged_once(game):
    await game.set_mana(-2)
    quote = await game.cast()
    game.wire.dice, game.wire.cut_after = STRAINED, "cast"
    await game.press(quote, "Cast", wait=False)
    await until(lambda: game.wire.is_cut)
    await game.mend()

    assert len(await game.entries("cast")) == 1
    assert await game.looks() == looks(-3, hp=17, penalty=-2)


async def test_what_happens_while_the_tab_is_closed_is_made_good(game):
    await game.tab.close()
    await game.console.do(type="adjust", caster=f"roll20:{game.mira}", grant=-4, resource="hp")
    await game.cast(wait=False)
    await game.open_tab()
    await game.settled()

    assert await game.looks() == looks(POOL - 1, hp=16)
    assert (await game.casters())["Mira"]["standing"]["hp"] == 16


@both_sheets
async def test_an_undo_heals_no_further_than_the_maximum_that_the_sheet_has_now(game):
    await game.overdraw(STRAINED)
    await game.tab.close()
    await game.edit({game.sheet.hp: "19"})
    [cast] = await game.entries("cast")
    await game.console.do(type="undo", entry=cast["seq"])
    await game.open_tab()
    await game.settled()

    assert await game.looks() == looks(-2, hp=20, penalty=-1)


@both_sheets
async def test_an_entry_that_is_applied_twice_hurts_once(game):
    """The sandbox dies after the writes, before it has answered or saved its state."""
    await game.set_mana(-2)
    game.wire.dice = STRAINED
    quote = await game.cast()
    await game.roll20.hold_workers(held=True)
    saved = await game.roll20.state()
    await game.press(quote, "Cast", wait=False)
    await until(lambda: "Undo" in game.cards()[-1].buttons)
    cards = game.cards()
    await game.roll20.start(script=game.script, saved=saved)
    await game.tab.close()
    await game.roll20.hold_workers(held=False)
    await game.open_tab()
    await game.settled()

    assert await game.looks() == looks(-3, hp=17, penalty=-2)
    assert game.cards() == cards


async def test_a_game_that_is_rolled_back_takes_no_damage_again(game):
    saved = await game.roll20.state()
    card = await game.overdraw(STRAINED)
    await game.cast("Sleep")
    await game.roll20.start(script=game.script, saved=saved)
    await game.settled()
    await game.say("alice", "!mana")

    [notice] = [card for card in game.cards() if "rolled back" in card.text]
    assert (notice.to, "Skipped Mira: Shield" in notice.text) == ("gm", True)
    assert await game.looks() == looks(-3, hp=17, penalty=-2)
    assert "before a restore" in (await game.press(card, "Undo", "gm")).text


async def test_a_deleted_character_is_reported_and_blocks_nothing(game):
    card = await game.overdraw(STRAINED)
    zed = await game.add_character("Zed", "bob")
    await game.roll20.remove(id=game.mira)

    assert "has gone" in (await game.press(card, "Undo", "gm")).text
    await game.cast(character=zed, player="bob")
    assert await game.mana("Zed") == POOL - 1


async def test_one_tab_bridges_and_another_takes_over(game):
    await game.roll20.add(type="player", values={"_id": "gm2", "_displayname": "Second"})
    same_browser = await game.open_tab()
    async with NodeBrowser() as other:
        await game.pair(other)
        await game.open_tab(other, "gm2")
        await game.says("Standing by", other)
        await game.cast()
        await game.tab.close()
        await game.cast()
        await same_browser.close()
        await game.overdraw(STRAINED)
        await game.says("Bridging", other)

        assert await game.looks() == looks(-3, hp=17, penalty=-2)
        assert (len(await game.entries("cast")), len(game.cards())) == (3, 5)


async def test_a_script_with_another_key_is_named_and_mended_by_pasting(game):
    await game.roll20.start(script=roll20.mod_script("another token"))
    await game.cast(wait=False)
    await game.console.do(type="blank", on=True)
    await until(game.cards)
    await alarmed(game, game.tab)
    await game.reported(mod_ok=False)
    assert "does not match the extension" in game.cards()[0].text

    await game.roll20.start(script=game.script)
    await game.settled()
    await game.reported(mod_ok=True)
    assert await game.mana() == POOL - 1


async def test_a_script_of_another_version_is_named_and_still_charges(game):
    await game.roll20.start(script=game.script.replace(f'"{__version__}"', '"0.0.0"'))
    await game.tab.reload()

    assert "The Mod script is version 0.0.0" in (await until(game.problems))[0]
    await game.cast()
    assert await game.mana() == POOL - 1


async def test_the_gm_is_told_when_the_sandbox_has_stopped(game):
    """Also in a tab that has never heard from the Mod, and when the table talked just before it stopped."""
    await game.cast()
    await game.say("alice", "!mana")
    await game.roll20.stop()
    await game.cast(wait=False)

    for tab in (await game.open_tab(), game.tab):
        await alarmed(game, tab)
