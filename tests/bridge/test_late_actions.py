"""Casts and rests that waited in a tabletop while others were booked from the console or a phone."""

import pytest

from tests.bridge.requests import (
    PASS,
    STRAIN,
    adjust,
    amend,
    card,
    cast,
    figures,
    rest,
    show,
    sorcerer,
    spell,
    undo,
    wizard,
)


@pytest.fixture(autouse=True)
async def mira(local):
    await local.do(sorcerer())


def waiting(local, request):
    """The request as a tabletop would send it later, had it been made now. A minute then passes."""
    made = {"at": local.now, "after": local.history.seq}
    local.now += 60_000
    return request | {"made": made} | ({"settle": True} if request["type"] == "cast" else {})


async def test_a_cast_from_before_a_rest_takes_nothing_from_the_new_day(local):
    late = waiting(local, cast(3))
    await local.do(rest())
    await local.do(cast(1))
    entry = await local.do(late)
    assert (entry["result"]["cost"], *figures(entry, "mana")) == (3, 5)
    assert "Rested since" in dict(card(entry)["lines"])


async def test_a_cast_from_after_the_rest_is_paid_from_the_new_day(local):
    made_after = local.history.seq
    await local.do(rest())
    local.now += 1
    entry = await local.do(cast(3, settle=True, made={"at": local.now, "after": made_after}))
    assert figures(entry, "mana") == (3,)
    assert "Rested since" not in dict(card(entry)["lines"])


async def test_a_slow_clock_moves_no_cast_before_a_rest_that_the_tabletop_had_seen(local):
    rested = await local.do(rest())
    assert figures(await local.do(cast(3, settle=True, made={"at": 0, "after": rested["seq"]})), "mana") == (3,)


async def test_late_casts_overdraw_the_pool_that_she_had_then(local):
    await local.do(cast(2))
    late = [waiting(local, cast(3, dice=[STRAIN, 1, 1, 1])) for _ in range(2)]
    rested = await local.do(rest())
    first, second = [await local.do(request) for request in late]
    assert [entry["result"]["deficit"] for entry in (first, second)] == [0, 2]
    assert figures(second, "mana", "penalty", "hp") == (6, 0, 30)
    assert figures(await local.do(undo(rested)), "mana") == (-2,)
    assert figures(await local.do(undo(first)), "mana") == (1,)


async def test_with_no_rest_between_a_late_cast_pays_for_what_is_missing_now(local):
    await local.do(cast(3))
    late = waiting(local, cast(3, dice=[PASS]))
    await local.do(cast(3))
    assert (await local.do(late))["result"]["deficit"] == 3


async def test_a_late_rest_from_before_the_new_day_gives_none_of_it_back(local):
    late = [waiting(local, request) for request in (cast(3), cast(3), rest(), cast(3))]
    await local.do(rest())
    from_phone = await local.do(cast(spell=spell("Call Lightning", 2) | {"repeatable": True}))
    *_, entry = [await local.do(request) for request in late]
    assert (entry["result"]["deficit"], *figures(entry, "mana")) == (0, 4)
    assert [running["id"] for running in entry["caster"]["running"]] == [from_phone["id"]]
    assert figures(await local.do(undo(await local.do(cast(1)))), "mana") == (4,)


async def test_the_first_rest_after_her_pools_were_split_counts_too(local):
    books = [{"id": id, "casting": "spontaneous", "slots": {"3": 2}} for id in ("blood", "song")]
    await local.do(wizard(spellbooks=books))
    for separate in (False, True):
        await local.ask(type="set_rules", rules={"separate_pools": separate})
    late = waiting(local, cast(3, spellbook="song"))
    await local.do(rest())
    assert [pool["value"] for pool in (await local.do(late))["caster"]["pools"]] == [6, 6]


async def test_no_spell_from_before_a_long_rest_is_left_running(local):
    late = waiting(local, cast(spell=spell("Call Lightning", 3) | {"repeatable": True}))
    await local.do(rest())
    assert (await local.do(late))["caster"]["running"] == []


async def test_an_amendment_of_such_a_cast_counts_before_the_rest_too(local):
    failure = {"missed_by": 1, "outcome": "fizzled", "points": "-1"}
    check = {"when": "always", "dc": "10", "roll": ["will"], "result": [failure]}
    await local.ask(type="set_rules", rules={"check": check})
    late = waiting(local, cast(1, dice=[PASS]))
    rested = await local.do(rest())
    amended = await local.do(amend(await local.do(late), "fizzled"))
    assert figures(amended, "mana") == (6,)
    assert figures(await local.do(undo(rested)), "mana") == (4,)


async def test_the_recap_charts_it_before_the_rest(local):
    await local.do(cast(1))
    late = waiting(local, cast(3))
    await local.do(rest())
    await local.do(late)
    (series,) = (await local.recap(spoilers=True))["series"]
    assert [value for _, value in series["points"]] == [6, 2, 6]


async def test_its_public_card_does_not_betray_a_secret_cast_of_the_new_day(local):
    late = waiting(local, cast(1))
    await local.do(rest())
    await local.do(cast(3, secret=True))
    shown = card(await local.do(late))
    assert "6 / 6" in shown["html"] and "3 / 6" in shown["private"]["html"]
    assert "Rested since" in shown["html"]


async def test_viewers_do_not_see_a_new_disguise_overdraw_her_old_pool(local):
    await local.do(adjust(set=0))
    late = waiting(local, cast(3, dice=[STRAIN, 1, 1, 1]))
    await local.do(rest())
    await local.do(show(alias="A beggar"))
    local.take_aired()
    await local.do(late)
    assert local.take_aired() == []
