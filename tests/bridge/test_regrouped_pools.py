"""A change of rules that merges or splits a multiclass caster's pools keeps what she has spent."""

import random

import pytest

from tests.rules.table import mage, spell

SEPARATE, SHARED = {"separate_pools": True}, {"separate_pools": False}


@pytest.fixture
async def table(local):
    """Mira has 20 points as a wizard and 12 as a cleric."""
    slots = {"wizard": {1: 2, 6: 3}, "cleric": {1: 2, 2: 2, 6: 1}}
    books = [{"id": id, "casting": "spontaneous", "slots": slots[id]} for id in slots]
    await local.do(type="put_caster", caster=mage(spellbooks=books))
    return local


def cast(book, level, **more):
    return {"type": "cast", "caster": "mira", "spellbook": book, "spell": spell("any", level)} | more


async def change(table, rules):
    assert (await table.ask(type="set_rules", rules=rules))["type"] == "done"
    return await left(table)


async def left(table):
    return [pool["value"] for pool in (await table.ask(type="state"))["casters"][0]["standing"]["pools"]]


async def undo(table, entry):
    await table.do(type="undo", entry=entry["seq"])
    return await left(table)


async def test_a_merged_pool_has_the_spending_of_both_and_gets_it_back_by_undo(table):
    await change(table, SEPARATE)
    as_wizard, as_cleric = await table.do(cast("wizard", 1)), await table.do(cast("cleric", 2))
    assert await change(table, SHARED) == [29]
    later = await table.do(cast("cleric", 6))
    await table.restart()
    assert [await undo(table, entry) for entry in (as_wizard, as_cleric, later)] == [[24], [26], [32]]


async def test_split_pools_each_have_what_their_book_spent(table):
    as_wizard, as_cleric = await table.do(cast("wizard", 1)), await table.do(cast("cleric", 6))
    assert await change(table, SEPARATE) == [19, 6]
    assert [await undo(table, as_cleric), await undo(table, as_wizard)] == [[19, 12], [20, 12]]


async def test_what_a_split_pool_cannot_hold_comes_from_the_other(table):
    for _ in range(3):
        await table.do(cast("cleric", 6))
    assert await change(table, SEPARATE) == [14, 0]


async def test_undoing_a_rest_brings_back_spending_from_before_the_change(table):
    await change(table, SEPARATE)
    await table.do(cast("cleric", 2))
    earlier = await table.do(type="rest", caster="mira")
    await change(table, SHARED)
    await table.do(cast("cleric", 1))
    later = await table.do(type="rest", caster="mira")
    assert [await undo(table, earlier), await undo(table, later)] == [[32], [29]]


async def test_a_level_that_is_cast_once_a_day_stays_used(table):
    once = {"once_per_rest": [6]}
    await change(table, SEPARATE | once)
    await table.do(cast("cleric", 6))
    await change(table, SHARED | once)
    assert "already cast" in (await table.ask(cast("wizard", 6)))["message"]
    await change(table, SEPARATE | once)
    assert "already cast" in (await table.ask(cast("cleric", 6)))["message"]
    await table.do(cast("wizard", 6))


async def test_secret_spending_stays_secret(table):
    await change(table, SEPARATE)
    await table.do(cast("cleric", 2, secret=True))
    await table.do(cast("cleric", 1))
    for rules, true, public in ((SHARED, [29], [31]), (SEPARATE, [20, 9], [20, 11])):
        assert await change(table, rules) == true
        assert [pool["value"] for pool in table.snapshot()["casters"][0]["pools"]] == public


async def test_spending_outlasts_rules_that_give_her_no_pool(table):
    await change(table, SEPARATE)
    await table.do(cast("cleric", 2))
    assert [await change(table, {"preset": "power-points"}), await change(table, SHARED)] == [[], [30]]


@pytest.mark.parametrize("seed", range(8))
async def test_the_total_is_always_that_of_the_casts_that_stand_since_her_last_rest(table, seed):
    dice, standing = random.Random(seed), []
    for _ in range(50):
        step = dice.choice(["cast", "cast", "cast", "change", "change", "undo", "undo", "rest"])
        if step == "change":
            await change(table, dice.choice([SEPARATE, SHARED]))
        elif step == "undo" and standing:
            await undo(table, standing.pop(dice.randrange(len(standing))))
        elif step == "rest":
            standing.append(await table.do(type="rest", caster="mira"))
        else:
            standing.append(await table.do(cast(dice.choice(["wizard", "cleric"]), 1, dice=[20])))
        spent = 0
        for entry in standing:
            spent = spent + 1 if entry["kind"] == "cast" else 0
        assert sum(await left(table)) == 32 - spent
