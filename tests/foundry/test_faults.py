"""Nothing is lost and nothing happens twice, whatever breaks and whenever."""

import shutil

import pytest

from tests.foundry.drivers import SYSTEMS
from tests.foundry.game import STRAINED, dialog_text, light, not_answering, one_system, told


def by_the_module(write):
    """The system's own writes, such as the icon of a buff, are not ours to repeat."""
    return write.user == "gm" and "tracker" not in str(write.data)


async def refuse(game, fault):
    await fault.reached.wait()


async def close_tab(game, fault):
    await fault.reached.wait()
    await game.gm.reload()


async def cut_link(game, fault):
    await fault.reached.wait()
    game.wire.cut()
    await light(game.gm, "offline")
    fault.release()
    game.wire.mend()


async def freeze_tab(game, fault):
    """The write lands, but its tab hears of it only after the spare tab has finished the work."""
    await fault.reached.wait()
    game.wire.acting.transport.abort()
    await game.settled(game.spare)
    await game.gm.thaw(after_ms=10_000)
    await light(game.gm, "standby")
    game.gm, game.spare = game.spare, game.gm


BREAKS = {
    "write refused": ("refuse", refuse),
    "tab closed before the write": ("refuse", close_tab),
    "tab closed after the write": ("unanswered", close_tab),
    "link cut": ("hold", cut_link),
    "tab frozen": ("pass", freeze_tab),
}


async def cast(game, arm):
    await game.driver.cast(game.alice, game.mira)
    await dialog_text(game.alice)
    await game.settled()
    arm()
    await game.alice.press("overdraw")


async def rest(game, arm):
    arm()
    await game.driver.rest(game.alice, game.mira)


async def undo(game, arm):
    arm()
    await game.ask("undo", entry=(await game.entries("cast"))[-1]["seq"])


async def play(game, action, n=None, how=None):
    """Plays the action from a fixed start, broken at its nth write. Returns its number of writes and what it left."""
    await game.driver.rest(game.alice, game.mira)
    await game.driver.set_hp(game.alice, game.mira, 20)
    await game.settled()
    await game.set_mana(0)
    game.wire.dice = STRAINED
    if action is not cast:
        await game.cast(press="overdraw", dice=STRAINED)
    start = {}

    def arm():
        start.update(writes=len(game.world.writes), messages=len(game.world.messages))
        if how:
            before = (lambda _: game.gm.freeze()) if how[1] is freeze_tab else None
            start["fault"] = game.world.fault(n, how[0], when=by_the_module, before=before)

    await action(game, arm)
    if how:
        await how[1](game, start["fault"])
    await game.settled()
    await game.alice.skip(1000)
    await game.finish()
    await game.settled()
    left = await game.sheet(), await game.mana(), len(game.world.messages) - start["messages"]
    return sum(map(by_the_module, game.world.writes[start["writes"] :])), left


# An adapter decides what is written, but not how a lost tab or link is survived: one system is enough for those.
EVERY_BREAK = [
    *(("pf1", cast, how) for how in BREAKS if how != "tab closed after the write"),
    *(("pf1", action, "write refused") for action in (rest, undo)),
    *((system, action, "tab closed after the write") for system in SYSTEMS for action in (cast, rest, undo)),
]


@pytest.mark.parametrize(("driver", "action", "how"), EVERY_BREAK, indirect=["driver"])
async def test_a_break_at_any_write_leaves_the_world_as_an_undisturbed_run_does(game, action, how):
    if how == "tab frozen":
        game.spare = await game.join("gm")
        await light(game.spare, "standby")
    writes, undisturbed = await play(game, action)
    assert (
        undisturbed
        == {
            cast: (game.looks(hp=17, spent=1, penalties=[-1]), -1, 2),
            rest: (game.looks(hp=17), game.driver.pool, 1),
            undo: (game.looks(), 0, 1),
        }[action]
    )

    for n in range(1, writes + 1):
        assert (await play(game, action, n, BREAKS[how]))[1] == undisturbed, f"broken at write {n}"


@pytest.mark.parametrize("other", ["gm", "assistant"])
@one_system
async def test_with_two_gm_tabs_one_acts(game, other):
    spare = await game.join(other)
    await light(spare, "standby")
    await game.overdraw(STRAINED, tab=spare)

    assert len(game.cards(game.driver.spell)) == len(game.spell_cards()) == 1
    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])


@one_system
async def test_a_tab_cut_off_from_the_world_gives_up_the_lease(game):
    spare = await game.join("assistant")
    await light(spare, "standby")
    await game.gm.disconnect()
    await light(spare, "acting")
    game.gm = spare
    await game.cast()

    assert await game.sheet() == game.looks(spent=1)


@one_system
async def test_a_throttled_gm_tab_still_resolves_casts(game):
    await game.gm.throttle()
    await game.overdraw(STRAINED)

    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])


@one_system
async def test_a_lost_answer_is_asked_for_again_and_booked_once(game):
    game.wire.cut_after = "cast"
    await game.driver.cast(game.alice, game.mira)
    await game.world.until(lambda: game.wire.is_cut)
    assert "not answering" in await not_answering(game.alice)
    game.wire.mend()
    await game.settled()
    await game.alice.skip(1000)
    await game.finish()
    await game.settled()

    assert len(await game.entries("cast")) == len(game.cards()) == len(game.spell_cards()) == 1
    assert await game.sheet() == game.looks(spent=1)
    await game.alice.page.locator(".spellbridge-dialog").wait_for(state="detached")


@pytest.mark.parametrize(("choice", "spent"), [("later", 1), ("cancel", 0)])
@one_system
async def test_a_cast_that_went_through_unheard_follows_the_casters_choice(game, choice, spent):
    game.wire.cut_after = "cast"
    await game.driver.cast(game.alice, game.mira)
    await game.world.until(lambda: game.wire.is_cut)
    await not_answering(game.alice)
    await game.alice.press(choice)
    await game.finish()
    game.wire.mend()
    await game.settled()

    assert len(await game.entries("cast")) == 1
    assert len(game.spell_cards()) == spent
    assert await game.mana() == game.driver.pool - spent
    assert await game.sheet() == game.looks(spent=spent)


async def test_casts_and_rests_made_while_the_gm_is_away_settle_in_order(game):
    await game.gm.close()
    await game.alice.until("() => !game.users.activeGM")
    for choice in ("later", "rest", "cancel", "later"):
        if choice == "rest":
            await game.driver.rest(game.alice, game.mira)
        else:
            await game.driver.cast(game.alice, game.mira)
            await game.alice.press(choice)
            await game.finish()
            await game.alice.page.locator(".spellbridge-dialog").wait_for(state="detached")
    assert len(game.spell_cards()) == 2

    game.gm = await game.join("gm")
    await game.settled()
    kinds = [entry["kind"] for entry in (await game.ask("history"))["entries"] if entry["kind"] != "put_caster"]
    assert kinds == ["cast", "rest", "cast"]
    assert await game.mana() == game.driver.pool - 1
    assert await game.sheet() == game.looks(spent=1)


async def test_a_waiting_cast_counts_before_a_rest_from_the_console(game):
    await game.cast()
    caster = (await game.standing())["id"]
    await game.gm.close()
    await game.alice.until("() => !game.users.activeGM")
    await game.cast_late()
    await game.ask("rest", caster=caster)

    game.gm = await game.join("gm")
    await game.settled()
    assert len(await game.entries("cast")) == 2
    assert await game.mana() == game.driver.pool
    assert await game.sheet() == game.looks(spent=0)


@one_system
async def test_an_overdraw_made_while_the_daemon_is_down_penalises_but_leaves_the_damage_to_the_gm(game):
    await game.set_mana(0)
    await game.stop_daemon()
    await light(game.gm, "offline")
    game.wire.dice = [1, 3]
    await game.cast_late()
    await game.start_daemon()
    await game.settled()

    assert await game.sheet() == game.looks(spent=1, penalties=[-1])
    assert len(game.spell_cards()) == 1


@one_system
async def test_a_restored_world_replays_no_damage(game):
    backup = game.world.snapshot()
    await game.overdraw(STRAINED)
    await game.world.restore(backup)
    await game.settled()

    assert await game.sheet() == game.looks(penalties=[-2])
    [notice] = game.notices("older than")
    assert game.driver.spell in notice["content"]
    assert game.cards() == []


@pytest.mark.parametrize("journal", ["restored", "new"])
@one_system
async def test_another_journal_is_noticed_and_its_numbers_are_not_mistaken_for_old_ones(game, journal, tmp_path):
    await game.stop_daemon()
    shutil.copytree(game.folder, tmp_path / "restored")
    await game.start_daemon()
    await game.overdraw(STRAINED)
    [old_card] = game.cards(game.driver.spell)
    await game.stop_daemon()
    game.folder = tmp_path / journal
    await game.start_daemon()
    await game.save_link(game.gm, {"token": game.token})
    await game.settled()

    assert len(game.notices("new or was restored")) == 1
    assert await game.sheet() == game.looks(hp=17, spent=1)
    await game.cast()
    assert await game.sheet() == game.looks(hp=17, spent=2)
    await game.press_on_card(old_card, "[data-sb-undo]")
    await told(game.gm, "before a restore")


@one_system
async def test_a_deleted_actor_is_reported_and_blocks_nothing(game):
    await game.overdraw(STRAINED)
    game.wire.cut()
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.gm.eval("async uuid => { await fromUuidSync(uuid).delete() }", game.mira)
    game.wire.mend()
    await game.settled()

    assert len(game.notices("could not find Mira")) == 1
    assert await game.casters() == {}


async def test_a_penalty_removed_by_hand_comes_back(game):
    await game.set_mana(-3)
    await game.driver.remove_penalty(game.alice, game.mira)

    await told(game.gm, "still in deficit")
    assert await game.sheet() == game.looks(penalties=[-2])


@one_system
async def test_a_write_that_is_always_stopped_is_reported_and_passed_over(game):
    veto = "() => { Hooks.on('preUpdateActor', (_, change) => !change.system) }"
    await game.gm.eval(veto)
    await game.overdraw(STRAINED)

    assert len(game.notices("could not write the hit points")) == 1
    assert await game.sheet() == game.looks(spent=1, penalties=[-2])


@one_system
async def test_a_long_absence_is_caught_up_page_by_page(game):
    caster = (await game.standing())["id"]
    game.wire.cut()
    for n in range(210):
        await game.ask("adjust", caster=caster, set=-(n % 4), reason="Away")
    before = len(game.world.writes)
    game.wire.mend()
    await game.settled()

    assert len(game.cards("Away")) == 210
    assert await game.sheet() == game.looks(penalties=[-1])
    assert len(game.world.writes) - before < 20


@one_system
async def test_a_write_that_is_never_answered_does_not_stop_the_queue(game):
    fault = game.world.fault(1, "unanswered", when=lambda write: write.type == "ChatMessage")
    await game.driver.cast(game.alice, game.mira)
    await fault.reached.wait()
    await game.gm.skip(8000)
    await game.finish()
    await game.settled()

    assert len(game.cards()) == len(game.spell_cards()) == 1
    assert await game.sheet() == game.looks(spent=1)


@one_system
async def test_what_an_unlinked_token_owes_is_settled_for_it_alone(game):
    familiar = await game.world.add_actor(game.driver.npc(), owner="alice")
    token = await game.world.add_token(familiar, linked=False)
    await game.gm.close()
    await game.alice.until("uuid => fromUuidSync(uuid) && !game.users.activeGM", token)
    await game.driver.cast(game.alice, token)
    await game.alice.press("later")
    await game.finish()
    game.gm = await game.join("gm")
    await game.world.until(game.cards)
    await game.settled()

    assert await game.sheet(token) == game.looks(spent=1)
    assert await game.sheet(familiar) == game.looks()


@one_system
async def test_a_cast_that_waits_for_the_gm_goes_on_once_when_she_returns(game):
    await game.set_mana(1)
    await game.gm.close()
    await game.alice.until("() => !game.users.activeGM")
    await game.driver.cast(game.alice, game.mira)
    assert "No GM is connected" in await dialog_text(game.alice)
    game.gm = await game.join("gm")
    await game.finish()
    await game.settled()

    assert (await game.mana(), len(game.cards(game.driver.spell)), len(game.spell_cards())) == (0, 1, 1)
