"""The daemon, the tab and the sandbox each go away, and no spell is free or charged twice."""

from playwright.async_api import expect

from spellbridge import __version__
from spellbridge.downloads import roll20
from tests.roll20.game import FIZZLED, POOL, STRAINED, both_sheets, chromium_with_extension, looks, until
from tests.roll20.sheets import SPELLS


async def says(popup, text):
    await expect(popup.get_by_role("status")).to_contain_text(text, timeout=30_000)


async def cut(game):
    game.wire.cut()
    await says(game.popup, "not running")


async def test_casts_with_the_daemon_away_are_announced_and_settled_once_in_order(game):
    await game.set_mana(0)
    await cut(game)
    await expect(game.tab.get_by_role("alert")).to_contain_text("not running")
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
    game.wire.mend()
    await game.settled()

    second, first = [entry["result"] for entry in await game.entries("cast")]
    assert (first["spell"], first["outcome"], second["spell"]) == ("Shield", "strained", "Web")
    assert await game.looks() == looks(POOL - 2)
    assert "The GM can undo it" in (await game.press(web, "Call it off")).text
    await expect(game.tab.get_by_role("alert")).to_have_count(0)


async def test_a_caster_is_told_within_three_seconds_and_a_short_silence_spares_her_no_fizzle(game):
    await game.set_mana(-2)
    quote = await game.cast()
    await cut(game)
    await game.press(quote, "Overdraw with Fortitude", wait=False)
    await game.say("alice", "!mana", wait=False)
    await game.roll20.advance(ms=2999)

    notices = [(card.to, "has not answered" in card.text) for card in game.cards()[-2:]]
    assert notices == [(None, True), ("alice", True)]
    game.wire.dice = FIZZLED
    game.wire.mend()
    await game.settled()
    assert [entry["result"]["outcome"] for entry in await game.entries("cast")] == ["fizzled"]
    assert "Prepared" in game.cards()[-1].text


async def test_a_sheet_that_is_slow_to_recalculate_is_not_taken_for_silence(game):
    await game.set_mana(-2)
    quote = await game.cast()
    game.wire.dice = STRAINED
    await game.roll20.hold_workers(held=True)
    await game.press(quote, "Overdraw with Fortitude", wait=False)
    await until(lambda: "Backlash" in game.cards()[-1].text)
    await game.roll20.advance(ms=2999)
    await game.roll20.hold_workers(held=False)
    await game.settled()

    assert "Backlash" in game.cards()[-1].text


async def test_a_cast_whose_answer_is_lost_is_charged_once(game):
    await game.set_mana(-2)
    quote = await game.cast()
    game.wire.dice, game.wire.cut_after = STRAINED, "cast"
    await game.press(quote, "Overdraw with Fortitude", wait=False)
    await until(lambda: game.wire.is_cut)
    game.wire.mend()
    await game.settled()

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
    await game.press(quote, "Overdraw with Fortitude", wait=False)
    await until(lambda: "Backlash" in game.cards()[-1].text)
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


async def test_one_tab_bridges_and_another_takes_over(game, playwright, tmp_path):
    await game.roll20.add(type="player", values={"_id": "gm2", "_displayname": "Second"})
    same_browser = await game.open_tab()
    async with chromium_with_extension(playwright, tmp_path) as other:
        await game.pair(other)
        await game.open_tab(other, "gm2")
        await says(other, "Standing by")
        await game.cast()
        await game.tab.close()
        await game.cast()
        await same_browser.close()
        await game.overdraw(STRAINED)
        await says(other, "Bridging")

        assert await game.looks() == looks(-3, hp=17, penalty=-2)
        assert (len(await game.entries("cast")), len(game.cards())) == (3, 5)


async def test_a_script_with_another_key_is_named_and_mended_by_pasting(game):
    await game.roll20.start(script=roll20.mod_script("another token"))
    await game.cast(wait=False)
    await game.console.do(type="blank", on=True)
    await says(game.popup, "The Mod does not answer")
    assert "does not match the extension" in game.cards()[0].text
    await expect(game.tab.get_by_role("alert")).to_contain_text("casts are not charged")

    await game.roll20.start(script=game.script)
    await game.settled()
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
        await expect(tab.get_by_role("alert")).to_contain_text("casts are not charged", timeout=90_000)


async def test_the_bridge_comes_back_after_the_browser_stops_its_worker(game):
    session = await game.popup.context.new_cdp_session(game.tab)
    await session.send("ServiceWorker.enable")
    await session.send("ServiceWorker.stopAllWorkers")
    await until(lambda: game.wire.sockets == set())
    await game.cast()

    assert await game.mana() == POOL - 1


async def test_a_large_sheet_goes_in_parts_and_the_gms_draft_survives(game):
    await game.tab.fill("textarea", "The door creaks")
    spells = [*SPELLS, *((f"Spell number {number}", 2, 0) for number in range(300))]
    await game.edit(game.sheet.attributes(spells))
    await game.cast()

    assert len((await game.casters())["Mira"]["sheet"]["spellbooks"][0]["spells"]) == len(spells)
    assert max(len(message.content) for message in game.roll20.chat if message.noarchive) < 2200
    await expect(game.tab.locator(".message:visible")).to_have_count(2)
    await expect(game.tab.locator("textarea")).to_have_value("The door creaks")
