"""Undo and amend."""

import random

import pytest

from tests.bridge.requests import (
    AHEAD,
    STRAIN,
    adjust,
    amend,
    card,
    cast,
    decide,
    figures,
    focus_cast,
    mage,
    refusal,
    rest,
    sorcerer,
    undo,
    wizard,
)


@pytest.fixture
async def strained(gm):
    """A cast that left Mira at −1 mana and 27 of 30 hit points."""
    await gm.do(sorcerer(saves={"fortitude": 3, "will": 3}))
    await gm.do(adjust(set=0))
    entry = await gm.do(cast(dice=[STRAIN, 3]))
    assert figures(entry, "mana", "hp") == (-1, 27)
    return entry


@pytest.fixture
async def paid(gm):
    """A lasting spell and its decision, which left Ilka with 0 of 1 Magic Power and 9 of 10 Life Force."""
    await gm.do(mage(magic_force=1))
    pending = await gm.do(focus_cast(lasts={"hours": 1}))
    return pending, await gm.do(decide(pending, use_life_force=True))


def changes(entry):
    return {effect["resource"]: effect["amount"] for effect in entry["effects"] if effect["type"] == "change"}


def ongoing(entry):
    return tuple(len(entry["caster"][kind]) for kind in ("pending", "lasting"))


async def test_an_undo_keeps_all_that_came_after(gm):
    await gm.do(sorcerer())
    first = await gm.do(cast(1))
    await gm.do(cast(3))
    undone = await gm.do(undo(first))
    assert (undone["follows"], *figures(undone, "mana")) == (first["seq"], 3)
    assert (await gm.ask(type="history"))["undone"] == [first["seq"]]


async def test_an_undo_gives_back_the_discarded_spell(gm):
    await gm.do(wizard())
    fireball = await gm.do(cast(3, "Fireball"))
    assert changes(await gm.do(type="undo", request=fireball["id"])) == {"prepared": 1}
    assert (await gm.do(cast(3, "Haste")))["result"]["cost"] == 3


async def test_an_entry_is_undone_once_and_an_undo_never(gm, strained):
    undone = await gm.do(undo(strained))
    assert figures(undone, "mana", "hp", "penalty") == (0, 30, 0)
    for again in (undo(strained), amend(strained, "cast")):
        assert (await refusal(gm, again))["code"] == "already_undone"
    for entry in (undone, {"seq": 1}):
        assert "cannot be undone" in (await refusal(gm, undo(entry)))["message"]


async def test_after_a_rest_only_hit_points_return(gm, strained):
    await gm.do(rest())
    await gm.do(cast(2))
    assert figures(await gm.do(undo(strained)), "mana", "hp") == (4, 30)


async def test_healing_stops_at_the_maximum(gm, strained):
    await gm.do(sorcerer(hp=29))
    undone = await gm.do(undo(strained))
    assert (changes(undone), *figures(undone, "hp")) == ({"hp": 1}, 30)


async def test_temporary_hit_points_return_as_such(gm):
    await gm.do(sorcerer(temp_hp=2))
    await gm.do(adjust(set=0))
    entry = await gm.do(cast(dice=[1, 3]))
    assert changes(await gm.do(undo(entry))) == {"temp_hp": 2, "hp": 1}


async def test_undoing_a_capped_grant_takes_back_only_what_it_gave(gm):
    await gm.do(sorcerer())
    await gm.do(cast(2))
    grant = await gm.do(adjust(grant=50, reason="Ley line"))
    assert "Ley line" in card(grant)["html"]
    assert figures(await gm.do(undo(grant)), "mana") == (4,)


async def test_undoing_a_rest_brings_back_the_day_before(gm):
    await gm.do(sorcerer())
    first, second = await gm.do(cast(1)), await gm.do(cast(2))
    night = await gm.do(rest())
    await gm.do(undo(first))
    assert figures(await gm.do(undo(night)), "mana") == (4,)
    assert figures(await gm.do(undo(second)), "mana") == (6,)


async def test_undoing_two_rests_in_either_order_brings_back_what_was_spent(gm):
    await gm.do(sorcerer())
    await gm.do(cast(2))
    for order in (list, reversed):
        nights = [await gm.do(rest()), await gm.do(rest())]
        assert [await gm.do(undo(night)) for night in order(nights)][-1]["caster"]["mana"] == 4


async def test_the_entries_of_a_removed_caster_do_not_touch_her_successor(gm, strained):
    left = await gm.do(type="remove_caster", caster="mira")
    assert figures(left, "penalty", "statuses") == (0, [])
    assert figures(await gm.do(sorcerer()), "mana") == (6,)
    assert (await refusal(gm, undo(strained)))["code"] == "unknown_caster"


async def test_amendments_move_hit_points_by_difference_and_go_with_their_cast(gm, strained):
    worse = await gm.do(amend(strained, "fizzled", damage=10))
    assert (changes(worse), worse["result"]["works"]) == ({"hp": -7}, False)
    better = await gm.do(amend(worse, "strained", damage=4))
    assert (changes(better), better["follows"]) == ({"hp": 6}, strained["seq"])
    assert figures(await gm.do(undo(strained)), "mana", "hp") == (0, 30)
    assert (await refusal(gm, undo(better)))["code"] == "already_undone"


async def test_an_amendment_can_be_undone_alone(gm, strained):
    spared = await gm.do(amend(strained, "cast"))
    assert figures(spared, "mana", "hp") == (-1, 30)
    assert figures(await gm.do(undo(spared)), "mana", "hp") == (-1, 27)
    assert figures(await gm.do(undo(strained)), "mana", "hp") == (0, 30)


async def test_amending_to_a_failure_rolls_its_backlash(gm):
    await gm.do(sorcerer())
    entry = await gm.do(cast(2))
    assert figures(await gm.do(amend(entry, "strained", dice=[4, 1])), "hp") == (25,)


async def test_only_a_cast_is_amended_and_only_to_one_of_its_outcomes(gm, strained):
    assert "strained, fizzled" in (await refusal(gm, amend(strained, "abandoned")))["message"]
    assert "is no cast" in (await refusal(gm, amend(await gm.do(rest()), "cast")))["message"]


async def test_undoing_a_decision_reopens_the_cast(gm, paid):
    pending, decision = paid
    reopened = await gm.do(undo(decision))
    assert (*figures(reopened, "magic_power", "life_force"), *ongoing(reopened)) == (1, 10, 1, 0)
    assert ongoing(await gm.do(decide(pending, pay=False))) == (0, 0)


async def test_undoing_a_decided_cast_undoes_the_decision_too(gm, paid):
    undone = await gm.do(undo(paid[0]))
    assert (*figures(undone, "magic_power", "life_force"), *ongoing(undone)) == (1, 10, 0, 0)
    assert (await refusal(gm, undo(paid[1])))["code"] == "already_undone"


async def test_after_a_rest_life_force_returns_and_magic_power_does_not(gm, paid):
    await gm.do(rest("ilka"))
    await gm.do(adjust("ilka", set=0))
    assert figures(await gm.do(undo(paid[1])), "magic_power", "life_force") == (0, 10)


async def test_a_decision_is_not_refunded_by_an_amendment_and_again_by_an_undo(gm, paid):
    waived = await gm.do(amend(paid[1], "cast"))
    assert (*figures(waived, "magic_power", "life_force"), *ongoing(waived)) == (1, 10, 0, 1)
    assert f"Entry {waived['seq']} has changed" in (await refusal(gm, undo(paid[1])))["message"]
    assert figures(await gm.do(undo(waived)), "magic_power", "life_force") == (0, 9)
    assert figures(await gm.do(undo(paid[1])), "magic_power", "life_force") == (1, 10)


async def test_undoing_the_end_of_a_spell_puts_it_back_in_force(gm):
    await gm.do(mage())
    entry = await gm.do(focus_cast(AHEAD, lasts={"hours": 1}))
    ended = await gm.do(type="end_spell", spell=entry["id"])
    assert ongoing(ended) == (0, 0)
    assert ongoing(await gm.do(undo(ended))) == (0, 1)


@pytest.mark.parametrize(("taken_back", "left"), [(False, 1), (True, 0)])
async def test_an_amendment_made_after_a_rest_counts_once_the_rest_is_undone(gm, paid, taken_back, left):
    night = await gm.do(rest("ilka"))
    waived = await gm.do(amend(paid[1], "cast"))
    if taken_back:
        assert figures(await gm.do(undo(waived)), "magic_power", "life_force") == (1, 9)
    assert figures(await gm.do(undo(night)), "magic_power", "life_force") == (left, 9 + left)


async def test_a_cast_is_refunded_once_both_rests_since_are_undone(gm):
    await gm.do(sorcerer())
    first, second = await gm.do(cast(1)), await gm.do(cast(2))
    nights = [await gm.do(rest()), await gm.do(rest())]
    mana = [(await gm.do(undo(entry)))["caster"]["mana"] for entry in (first, *nights, second)]
    assert mana == [6, 6, 4, 6]


@pytest.mark.parametrize("seed", range(8))
async def test_in_any_order_a_pool_lacks_what_stands_since_the_last_rest_that_stands(gm, seed):
    await gm.do(mage(magic_force=1000))
    dice, standing = random.Random(seed), {}

    def amendments(of):
        return [seq for seq, (kind, paid) in standing.items() if kind == "amend" and paid == of]

    for _ in range(120):
        kind, recent = dice.choice(["pay", "pay", "rest", "amend", "undo", "undo", "undo"]), list(standing)[-6:]
        if kind == "pay":
            entry = await gm.do(decide(await gm.do(focus_cast())))
            standing[entry["seq"]] = kind, entry["follows"]
        elif kind == "rest" or not recent:
            entry = await gm.do(rest("ilka"))
            standing[entry["seq"]] = "rest", None
        elif kind == "amend" and standing[seq := dice.choice(recent)][0] == "pay":
            entry = await gm.do(amend({"seq": seq}, "cast"))
            standing[entry["seq"]] = kind, seq
        else:
            kind, other = standing[seq := dice.choice(recent)]
            seq = amendments(other)[-1] if kind == "amend" else seq
            entry = await gm.do(undo({"seq": other if kind == "pay" else seq}))
            for gone in (seq, *amendments(seq)):
                del standing[gone]
        dawn = max((seq for seq, (kind, _) in standing.items() if kind == "rest"), default=0)
        owed = [seq for seq, (kind, _) in standing.items() if kind == "pay" and seq > dawn and not amendments(seq)]
        assert figures(entry, "magic_power") == (1000 - 2 * len(owed),)


async def test_a_gain_that_a_cap_swallowed_counts_once_there_is_room_for_it(local):
    await local.do(sorcerer())
    await local.do(cast(3))
    first, second = await local.do(adjust(grant=3)), await local.do(adjust(grant=2))
    assert [figures(await local.do(undo(entry)), "mana") for entry in (first, second)] == [(5,), (3,)]


async def test_an_undo_reads_only_her_entries_since_her_last_full_rest(local):
    for request in (sorcerer(), mage(), *[cast(0)] * 20):
        await local.do(request)
    night, spark = await local.do(rest()), await local.do(cast(1))
    others = [(await local.do(rest("ilka")))["seq"] for _ in range(20)]
    with local.counting_reads() as read:
        await local.do(undo(spark))
    assert min(read) >= night["seq"] - 1
    assert not set(read) & set(others)


async def test_an_undo_and_an_amendment_name_the_cards_that_they_outdate(gm, strained):
    amended = await gm.do(type="amend", entry=strained["seq"], damage=1)
    assert (amended["amends"], amended["result"]["outcome"]) == ([strained["seq"]], "strained")
    assert (card(amended)["amend"]["title"], card(amended)["amend"]["damage"]) == ("Mira: Spark", 1)
    assert (await gm.ask(type="history"))["amended"] == [strained["seq"]]
    undone = await gm.do(undo(strained))
    assert undone["undoes"] == [strained["seq"], amended["seq"]]
    assert (card(undone)["title"], card(undone)["headline"]) == ("Spark", "This is undone")


async def test_a_caster_who_is_kept_resumes_her_deficit_and_her_entries(gm, strained):
    await gm.do(type="remove_caster", caster="mira", keep=True)
    assert (await gm.ask(type="state"))["casters"] == []
    assert figures(await gm.do(sorcerer(hp=27)), "mana") == (-1,)
    assert figures(await gm.do(undo(strained)), "mana", "hp") == (0, 30)


async def test_copies_that_sheets_counted_as_spent_on_two_days_stop_at_none_when_the_rest_is_undone(local):
    def with_haste(count):
        sheet = wizard()
        sheet["caster"]["spellbooks"][0]["prepared"][0] |= {"count": count, "per_day": 1}
        return sheet

    *_, rested, _, _ = [await local.do(r) for r in (with_haste(1), with_haste(0), rest(), with_haste(1), with_haste(0))]
    undone = await local.do(undo(rested))
    stock = (await local.ask(type="state"))["casters"][0]["stock"]
    assert [each["left"] for each in stock if each["resource"] == "prepared"] == [0]
    assert [effect["type"] for effect in undone["effects"]] == ["card"]


async def test_a_caster_who_is_kept_comes_back_to_her_old_place(local):
    for request in (wizard(), mage(), {"type": "remove_caster", "caster": "mira", "keep": True}, wizard()):
        await local.do(request)
    assert [caster["id"] for caster in local.snapshot()["casters"]] == ["mira", "ilka"]


async def test_preparing_fewer_copies_than_were_spent_leaves_none_and_not_fewer(local):
    sheet = wizard()
    book = sheet["caster"]["spellbooks"][0]
    book["slots"]["3"], book["prepared"][0]["count"] = 2, 2
    _, first, _ = [await local.do(request) for request in (sheet, cast(3, "Haste"), cast(3, "Haste"))]
    await local.do(type="prepare", caster="mira", prepared=[{"name": "Haste", "level": 3}])
    stock = (await local.ask(type="state"))["casters"][0]["stock"]
    assert [each["left"] for each in stock if each["resource"] == "prepared"] == [0]
    assert [effect["type"] for effect in (await local.do(undo(first)))["effects"]] == ["card"]
