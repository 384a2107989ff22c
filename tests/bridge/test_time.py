"""The clock, and what corrections do to lasting spells."""

import itertools

import pytest

from tests.bridge.requests import AHEAD, amend, card, cast, decide, focus_cast, mage, rest, sorcerer, undo

DAY = 86_400


@pytest.fixture
async def spell(local):
    """Two rounds, cast in round 20."""
    await local.do(mage())
    await local.do(type="clock", round=20)
    return await local.do(focus_cast(AHEAD, lasts={"rounds": 2}))


async def seconds_left(local, caster="ilka"):
    standing = (await local.ask(type="state", caster=caster))["casters"][0]["standing"]
    return [spell["seconds"] for spell in standing["lasting"]]


async def a_day_passes(local):
    await local.do(type="clock", round=0, seconds=DAY)


async def test_undoing_its_end_gives_a_spell_only_the_time_that_it_would_have_left(local, spell):
    ended = await local.do(type="end_spell", spell=spell["id"])
    await local.do(type="clock", round=21)
    await local.do(undo(ended))
    assert await seconds_left(local) == [12]
    ended = await local.do(type="end_spell", spell=spell["id"])
    await a_day_passes(local)
    await local.do(undo(ended))
    assert await seconds_left(local) == []


@pytest.mark.parametrize("outcomes", [["cast"], ["abandoned", "cast"]])
async def test_an_amendment_a_day_later_brings_no_spell_back(local, spell, outcomes):
    await a_day_passes(local)
    for outcome in outcomes:
        await local.do(amend(spell, outcome))
    assert await seconds_left(local) == []


async def test_a_spell_that_was_given_up_has_aged_when_it_is_amended_to_a_cast(local):
    await local.do(mage())
    given_up = await local.do(decide(await local.do(focus_cast(lasts={"hours": 2})), pay=False))
    await local.do(type="clock", seconds=3600)
    await local.do(amend(given_up, "cast"))
    assert await seconds_left(local) == [3600]


async def test_a_decision_that_is_made_again_starts_its_spell_then(local):
    await local.do(mage())
    pending = await local.do(focus_cast(lasts={"hours": 1}))
    await local.do(undo(await local.do(decide(pending))))
    await a_day_passes(local)
    await local.do(decide(pending))
    assert await seconds_left(local) == [3600]


async def test_a_clock_set_to_before_the_cast_lengthens_nothing(local, spell):
    await local.do(type="clock", round=21)
    await local.do(type="clock", round=1)
    assert await seconds_left(local) == [12]


async def test_taking_a_round_back_brings_back_what_it_ended_but_not_what_was_undone(local, spell):
    other = await local.do(focus_cast(AHEAD, name="Haze", lasts={"rounds": 2}))
    await local.do(type="clock", round=23)
    await local.do(undo(other))
    back = await local.do(type="clock", round=22, seconds=-6)
    assert (back["summary"], card(back)["lines"]) == ("Back to round 22.", [["Ilka", "Stone Skin"]])
    assert await seconds_left(local) == [6]


@pytest.mark.parametrize("moves", [({"seconds": DAY}, {"seconds": -DAY}), ({"time": DAY}, {"time": 0})])
async def test_taking_a_day_back_brings_back_what_it_ended(local, moves):
    for request in (mage(), {"type": "clock", "time": 0}, focus_cast(AHEAD, lasts={"hours": 1})):
        await local.do(request)
    summaries = [(await local.do(move, type="clock"))["summary"] for move in moves]
    assert summaries == ["Time passes: 1 day.", "Time goes back by 1 day."]
    assert await seconds_left(local) == [3600]


async def test_next_round_pressed_in_two_tabs_counts_once(local, spell):
    answers = [await local.ask(type="clock", round=21, seconds=6, from_round=20) for _ in range(2)]
    assert [answer["type"] for answer in answers] == ["entry", "done"]
    assert await seconds_left(local) == [12]


async def test_a_spell_of_rounds_does_not_outlast_a_long_rest(local, spell):
    night = await local.do(rest("ilka"))
    assert await seconds_left(local) == []
    await local.do(undo(night))
    assert await seconds_left(local) == [18]


async def test_rounds_follow_her_own_fight(local):
    for id, round in (("ilka", 1), ("brann", 7)):
        await local.do(mage(id=id))
        await local.do(type="clock", round=round, casters=[id])
        await local.do(focus_cast(AHEAD, lasts={"rounds": 2}, caster=id))
    await local.do(type="clock", round=8, casters=["brann"])
    assert [await seconds_left(local, id) for id in ("ilka", "brann")] == [[18], [12]]
    assert (await local.ask(type="clock", round=8, casters=["brann"]))["type"] == "done"


async def test_no_correction_brings_back_a_spell_that_a_standing_rest_would_have_ended(local, spell):
    ended = await local.do(type="end_spell", spell=spell["id"])
    rests = [await local.do(rest("ilka")) for _ in range(2)]
    for request in (undo(ended), amend(spell, "abandoned"), amend(spell, "cast"), undo(rests[0])):
        await local.do(request)
        assert await seconds_left(local) == []
    await local.do(undo(rests[1]))
    assert await seconds_left(local) == [18]


async def test_a_spell_stays_ended_while_anything_that_ended_it_stands(local, spell):
    rested = await local.do(rest("ilka"))
    given_up = await local.do(amend(spell, "abandoned"))
    await local.do(undo(rested))
    assert await seconds_left(local) == []
    await local.do(undo(given_up))
    await local.do(type="end_spell", spell=spell["id"])
    for outcome in ("abandoned", "cast"):
        await local.do(amend(spell, outcome))
    assert await seconds_left(local) == []


def running_cast(**fields):
    request = cast()
    return request | {"spell": request["spell"] | {"repeatable": True} | fields}


async def test_undoing_the_end_of_a_running_spell_gives_it_only_the_time_that_it_would_have_left(local):
    await local.do(sorcerer())
    began = await local.do(running_cast(seconds=60))
    for seconds, left in ((20, [40]), (DAY, [])):
        ended = await local.do(type="end_spell", spell=began["id"])
        await local.do(type="clock", seconds=seconds)
        assert [spell["seconds"] for spell in (await local.do(undo(ended)))["caster"]["running"]] == left


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
async def test_the_latest_cast_that_stands_is_running_unless_a_rest_stands(local, order):
    await local.do(sorcerer())
    first, *later = [await local.do(request) for request in (running_cast(), running_cast(), running_cast(), rest())]
    standing = [first, *later]
    for index in order:
        standing.remove(later[index])
        running = (await local.do(undo(later[index])))["caster"]["running"]
        assert [spell["id"] for spell in running] == [last["id"] for last in standing[-1:] if last["kind"] == "cast"]


async def test_taking_the_night_back_revives_no_spell_that_was_given_up_meanwhile(local, spell):
    rested = await local.do(rest("ilka"))
    await a_day_passes(local)
    for request in (amend(spell, "abandoned"), undo(rested), {"type": "clock", "seconds": -DAY}):
        await local.do(request)
    assert await seconds_left(local) == []
