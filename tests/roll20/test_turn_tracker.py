"""The turn tracker as the table's clock."""

import json

import pytest


class Tracker:
    def __init__(self, game, entries):
        self.game, self.entries = game, entries

    async def show(self, *, is_open=True, by_script=False):
        values = {"turnorder": json.dumps(self.entries), "initiativepage": is_open}
        await self.game.roll20.change(id="campaign", values=values, by_script=by_script)
        if by_script:
            await self.game.roll20.advance(ms=1000)
        await self.game.settled()

    async def step(self, turns, **options):
        """Returns the daemon's round afterwards."""
        for _ in range(abs(turns)):
            at = 1 if turns > 0 else -1
            self.entries = self.entries[at:] + self.entries[:at]
            await self.show(**options)
        return await self.round()

    async def round(self):
        return (await self.game.console.ask(type="state"))["clock"]["round"]


@pytest.fixture
async def ilka(game):
    return await game.add_ilka()


@pytest.fixture
async def tracker(game, ilka):
    entries = [{"id": ilka, "pr": 18}, {"id": game.token, "pr": "12"}, {"id": "-1", "pr": "3", "custom": "Lair"}]
    tracker = Tracker(game, entries)
    await tracker.show()
    return tracker


async def test_a_spell_of_two_rounds_ends_with_the_second_and_comes_back_with_the_turn(game, ilka, tracker):
    await game.press(await game.stone_skin(), "Pay 2 Magic Power", "bob")
    assert (await tracker.step(8), await game.markers(ilka)) == (3, "aura")
    assert (await tracker.step(1), await game.markers(ilka)) == (4, "")
    assert "Stone Skin" in game.cards("alice")[-1].text
    assert (await tracker.step(-1), await game.markers(ilka)) == (3, "aura")


async def test_the_console_keeps_its_clock_outside_a_fight(game, tracker):
    await game.reported(keeps_time=True)
    await tracker.show(is_open=False)
    await game.reported(keeps_time=False)
    assert await tracker.round() == 0


async def test_rolling_sorting_joining_and_leaving_pass_no_time(game, tracker):
    first, second, lair = tracker.entries
    tracker.entries = [lair, first | {"pr": 19}, second]
    await tracker.show()
    assert await tracker.step(1) == 1  # The same change as sorting it.
    assert await tracker.step(1) == 1
    tracker.entries.insert(1, {"id": "-Wolf", "pr": 5})
    await tracker.show()
    tracker.entries[0] = second | {"pr": 11}
    await tracker.show()

    assert await tracker.step(1) == 1
    tracker.entries.sort(key=lambda entry: -int(entry["pr"]))
    await tracker.show()
    assert await tracker.step(2) == 1
    tracker.entries.pop(0)  # The wolf falls on its own turn.
    await tracker.show()

    assert [await tracker.step(1) for _ in range(4)] == [2, 2, 2, 3]


async def test_turns_that_a_script_moves_or_that_pass_during_a_restart_count(game, tracker):
    assert await tracker.step(5, by_script=True) == 2
    await game.roll20.stop()
    await tracker.step(1)
    await game.roll20.start(script=game.script)
    await game.settled()
    assert await tracker.round() == 3

    await game.say("gm", "!mana round 7")
    assert await tracker.step(3) == 8
    assert "Only the GM" in (await game.say("alice", "!mana round 1")).text


async def test_a_whispered_spell_ends_with_a_word_to_its_caster_and_the_gm_alone(game, ilka, tracker):
    await game.press(await game.stone_skin("--secret"), "Pay 2 Magic Power", "bob")
    assert await game.markers(ilka) == ""
    before = len(game.cards())
    await tracker.step(9)

    assert [(card.to, "Stone Skin" in card.text) for card in game.cards()[before:]] == [("bob", True), ("gm", True)]
    assert game.cards("alice") == []


async def test_a_spell_is_cancelled_only_on_its_casters_turn(game, ilka, tracker):
    card = await game.press(await game.stone_skin(), "Pay 2 Magic Power", "bob")
    await tracker.step(1)
    refusal = await game.press(card, "End the spell", "bob")
    assert "only on its caster's turn" in refusal.text
    await tracker.step(2)
    await game.press(refusal, "Try again", "bob")

    assert await game.markers(ilka) == ""


async def test_resting_the_party_passes_the_night(game, ilka):
    await game.press(await game.stone_skin(), "Pay 2 Magic Power", "bob")
    await game.say("gm", "!mana rest all")

    assert await game.markers(ilka) == ""
