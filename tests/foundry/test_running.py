"""One cast, one payment: the common layer's part in running spells and in casts that are taken back."""

import json

import pytest

from tests.foundry.game import FIZZLED, STRAINED, dialog_text
from tests.foundry.generic_driver import Generic
from tests.foundry.page import run

FOUNDRY = "/modules/spellbridge/foundry"


@pytest.fixture
def driver():
    return Generic()


async def use(game, when_running="suggest-continue", press=None, **spell):
    """Uses a repeatable spell as an adapter would, and returns the verdict."""
    intent = {"type": "cast", "item": "Magic Missile", "name": "Magic Missile", "spell": {"repeatable": True} | spell}
    start = f"""const {{ perform }} = await import('{FOUNDRY}/casting.mjs');
        window.casting = perform(actor, {json.dumps(intent)}, {{whenRunning: () => '{when_running}'}})"""
    await run(game, start)
    if press:
        await game.alice.press(press)
    return await game.alice.eval("() => window.casting")


async def take_back(game, verdict):
    await run(game, f"await (await import('{FOUNDRY}/owed.mjs')).takeBack(actor, '{verdict['id']}')")


async def test_a_running_spell_is_continued_for_nothing_or_cast_again(game):
    await use(game)
    await game.settled()
    assert (await use(game, press="continue"))["continued"] is True
    assert (await use(game, "continue"))["works"] is True
    assert (await use(game, press="cancel"))["works"] is False
    await game.settled()
    assert (await game.mana(), len(await game.entries("continue_spell"))) == (6, 2)

    await use(game, press="recast")
    assert await game.mana() == 5


async def test_a_continuation_keeps_its_casts_penalty_and_privacy_through_a_reload(game):
    await game.set_mana(-2)
    await game.alice.roll_mode("blindroll")
    game.wire.dice = STRAINED
    cast = await use(game, press="overdraw")
    await game.settled()
    await game.alice.roll_mode("publicroll")
    await game.gm.reload()
    await game.settled()
    again = await use(game, "continue")
    await game.settled()

    assert (again["penalty"], again["mode"]) == (cast["penalty"], "blind") == (-5, "blind")
    assert game.world.user_ids["alice"] not in game.cards()[-1]["whisper"] != []


async def test_with_the_gm_away_a_late_cast_can_be_continued_until_she_rests(game):
    await game.gm_leaves()
    await use(game, press="later")
    assert (await use(game, "continue"))["continued"] is True
    await game.driver.rest(game.alice, game.mira)
    assert "continued" not in await use(game, "continue", press="later")
    await game.gm_returns()

    assert [len(await game.entries(kind)) for kind in ("cast", "continue_spell")] == [2, 1]
    assert (await game.mana(), game.notices()) == (6, [])


async def test_a_continuation_is_booked_though_its_spell_ran_out_before_the_daemon_came_back(game):
    await use(game, seconds=60)
    await game.settled()
    game.wire.cut()
    await use(game, "continue")
    await game.gm.eval("async () => { await game.time.advance(600) }")
    game.wire.mend()
    await game.settled()

    assert (len(await game.entries("continue_spell")), game.notices()) == (1, [])
    assert (await game.standing())["running"] == []


async def test_a_rejected_cast_is_taken_back_whether_it_was_booked_or_still_waits(game):
    verdict = await use(game)
    await take_back(game, verdict)
    await game.settled()
    assert (await game.mana(), await game.sheet()) == (7, game.looks())

    await game.gm_leaves()
    await take_back(game, await use(game, press="later"))
    await game.gm_returns()
    assert (await game.mana(), len(await game.entries("cast")), game.notices()) == (7, 1, [])


async def test_a_fizzle_that_is_amended_to_a_cast_is_played_once_without_paying(game):
    await game.overdraw(FIZZLED, mana=0)
    await game.ask("amend", entry=(await game.entries("cast"))[0]["seq"], outcome="cast")
    await game.settled()
    await game.driver.cast(game.alice, game.mira)
    assert "works after all" in await dialog_text(game.alice)
    await game.alice.press("continue")
    await game.finish()
    await game.settled()
    assert (await game.mana(), len(game.spell_cards())) == (-1, 1)

    await game.driver.cast(game.alice, game.mira)
    assert "−1 → −2" in await dialog_text(game.alice)
