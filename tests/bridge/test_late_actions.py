"""Casts and rests that waited in a tabletop while others were booked from the console or a phone."""

import pytest

from tests.bridge.requests import PASS, STRAIN, amend, card, cast, figures, rest, sorcerer, spell, undo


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


async def test_a_late_rest_gives_back_only_what_was_spent_before_it(local):
    await local.do(cast(3))
    late = waiting(local, rest())
    from_phone = await local.do(cast(spell=spell("Call Lightning", 2) | {"repeatable": True}))
    entry = await local.do(late)
    assert figures(entry, "mana") == (4,)
    assert [running["id"] for running in entry["caster"]["running"]] == [from_phone["id"]]
    assert figures(await local.do(undo(await local.do(cast(1)))), "mana") == (4,)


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


async def test_the_card_does_not_betray_a_secret_rest(local):
    late = waiting(local, cast(3))
    await local.do(rest() | {"secret": True})
    entry = await local.do(late)
    assert (entry["caster"]["mana"], entry["caster"]["public"]["pools"][0]["value"]) == (6, 3)
    assert "Rested since" not in card(entry)["html"]
