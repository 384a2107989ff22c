"""The opposed roll, the choice to pay, and lasting spells."""

import pytest

from spellrules import Adjust, Decide, EndSpell, FocusCast, FocusQuote, Refusal, Rest, RuleError
from spellrules.errors import Outdated
from tests.rules.table import Table, hedge_wizard

STONE_SKIN = {"name": "Stone Skin", "focus": "body", "level": 2}
WIN, COSTS_2 = [9, 9, 1], [8, 9, 10, 10, 7]


def cast(table, dice=(), spell=None, **fields):
    return table.play(FocusCast, dice, **{"id": "m", "spell": STONE_SKIN | (spell or {}), "strength": 1} | fields)


def decide(table, pay=True, **fields):
    return table.play(Decide, cast="m", pay=pay, **fields)


def test_rank_4_opens_level_3_but_not_4_even_slowly():
    table = Table(hedge_wizard())
    assert cast(table, [9, 1], {"level": 3}).outcome == "cast"
    with pytest.raises(RuleError, match="focus above 4"):
        cast(table, spell={"level": 4}, speed="slow")


@pytest.mark.parametrize(("speed", "count"), [("snap", 1), ("normal", 2), ("slow", 3)])
def test_rank_4_rolls_two_dice_for_level_2_and_speed_moves_that_by_one(speed, count):
    result = cast(Table(hedge_wizard()), [9] * count + [1, 1, 1], speed=speed, strength=3)
    assert (result.caster_dice, result.opposing_dice) == ([[9]] * count, [[1]] * 3)


def test_a_snap_cast_needs_a_die_left():
    with pytest.raises(RuleError, match="no die"):
        cast(Table(hedge_wizard()), spell={"level": 3}, speed="snap")


def test_each_die_finishes_exploding_before_the_next():
    result = cast(Table(hedge_wizard()), [10, 10, 3, 4, 10, 1, 2], strength=2)
    assert (result.caster_dice, result.opposing_dice) == ([[10, 10, 3], [4]], [[10, 1], [2]])


@pytest.mark.parametrize(
    ("opposing", "cost"),
    [([8, 8], 0), ([8, 9], 1), ([10, 1, 9], 1), ([10, 8, 8], 1), ([10, 9, 8], 2), ([10, 10, 9, 8], 3)],
    ids=["16", "17", "20", "26", "27", "37"],
)
def test_the_cost_of_17_against(opposing, cost):
    table = Table(hedge_wizard())
    result = cast(table, [8, 9, *opposing], strength=2)
    assert (result.cost, result.outcome, table["magic_power"]) == (cost, "pending" if cost else "cast", 3)


@pytest.mark.parametrize(("pay", "outcome", "left"), [(True, "cast", 1), (False, "abandoned", 3)])
def test_the_caster_pays_or_gives_up_once(pay, outcome, left):
    table = Table(hedge_wizard())
    cast(table, COSTS_2)
    table.put(hedge_wizard())
    assert (decide(table, pay).outcome, table["magic_power"], table["pending"]) == (outcome, left, [])
    with pytest.raises(RuleError, match="no such cast"):
        decide(table)


def test_life_force_covers_the_rest_only_with_consent_and_no_rest_heals_it():
    table = Table(hedge_wizard(magic_force=1))
    cast(table, COSTS_2)
    with pytest.raises(RuleError, match="`use_life_force`"):
        decide(table)
    assert (decide(table, use_life_force=True).life_force_paid, table["magic_power"]) == (1, 0)
    table.play(Rest)
    assert (table["magic_power"], table["life_force"]) == (1, 9)
    table.play(Adjust, resource="life_force", grant=5)
    assert table["life_force"] == 10


def test_the_question_warns_of_death_and_the_dead_cast_nothing():
    table = Table(hedge_wizard(magic_force=1, life_force=1))
    cast(table, COSTS_2)
    assert table["pending"][0].question.endswith("That leaves 0 Life Force, which is death.")
    decide(table, use_life_force=True)
    assert "Death" in table.lines
    with pytest.raises(RuleError, match="no Life Force left"):
        cast(table)


def test_what_cannot_be_paid_can_only_be_given_up():
    table = Table(hedge_wizard(magic_force=0, life_force=1))
    cast(table, COSTS_2)
    assert [choice.label for choice in table["pending"][0].choices] == ["Give up"]
    with pytest.raises(RuleError, match="more than all"):
        decide(table, use_life_force=True)


@pytest.mark.parametrize(("known_power", "seen"), [(1, [-1, -1]), (3, [-2, 0])])
def test_onlookers_see_the_cost_paid_from_the_pools_as_they_know_them(known_power, seen):
    table = Table(hedge_wizard(magic_force=1))
    cast(table, COSTS_2)
    decide(table, use_life_force=True)
    as_seen = Table(hedge_wizard(magic_force=known_power)).caster
    assert list(Decide("d", "m", True).for_viewers(table.last, as_seen, table.scene()).delta.amounts.values()) == seen


def test_a_table_may_name_its_own_foci():
    with pytest.raises(RuleError, match="no focus 'Dream'"):
        cast(Table(hedge_wizard()), spell={"focus": "Dream"})
    with pytest.raises(RuleError, match="no focus 'dream'"):
        Table(hedge_wizard(foci={"dream": 4}))
    assert cast(Table(hedge_wizard(foci={"dream": 4}), foci=["Dream"]), WIN, {"focus": "DREAM"}).works


@pytest.mark.parametrize("strength", [0, 1_000_000])
def test_an_impossible_strength_is_named(strength):
    with pytest.raises(RuleError, match="strength"):
        cast(Table(hedge_wizard()), strength=strength)


def test_dice_that_explode_for_ever_are_stopped():
    with pytest.raises(RuleError, match="at most 1000 dice"):
        cast(Table(hedge_wizard()), [10] * 1000)


@pytest.mark.parametrize("seconds_a_round", [0, 6])
def test_one_round_lasts_to_the_end_of_the_next_and_slow_casting_only_its_own(seconds_a_round):
    table = Table(hedge_wizard())
    table.tick(3)
    cast(table, [9, *WIN], {"duration": {"rounds": 1}}, speed="slow")
    assert [status.kind for status in table["statuses"]] == ["lasting", "slow"]
    assert [table.tick(round, seconds_a_round) for round in (4, 5)] == [["Slow casting"], ["Stone Skin"]]


@pytest.mark.parametrize(("unit", "seconds"), [("rounds", 12), ("hours", 7200), ("days", 172_800)])
def test_outside_combat_spells_end_by_the_worlds_time(unit, seconds):
    table = Table(hedge_wizard())
    cast(table, [9, *WIN], {"duration": {unit: 2}}, speed="slow")
    assert [table.tick(seconds=seconds - 1), table.tick(seconds=1)] == [[], ["Stone Skin"]]


def test_an_instant_spell_leaves_nothing_and_a_pending_one_outlasts_the_clock():
    table = Table(hedge_wizard())
    cast(table, WIN)
    cast(table, COSTS_2, {"duration": {"rounds": 1}})
    assert (table.tick(seconds=9999), table["lasting"], len(table["pending"])) == ([], [], 1)


def test_in_combat_a_spell_is_cancelled_on_its_casters_turn_or_by_its_trigger():
    table = Table(hedge_wizard())
    table.tick(1)
    cast(table, WIN, {"duration": {"hours": 1}})
    cast(table, WIN, {"duration": {"hours": 1}}, id="wall", trigger="an ally comes near")
    with pytest.raises(Refusal, match="caster's turn"):
        table.play(EndSpell, spell="m", on_turn=False)
    with pytest.raises(Refusal, match="No trigger"):
        table.play(EndSpell, spell="m", reason="trigger")
    table.play(EndSpell, spell="wall", reason="trigger", on_turn=False)
    table.play(EndSpell, spell="m")
    assert (table["lasting"], table["magic_power"]) == ([], 3)


def test_outside_combat_a_secret_spell_has_no_status_and_is_cancelled_at_any_time():
    table = Table(hedge_wizard())
    cast(table, WIN, {"duration": {"days": 1}}, secret=True)
    assert (len(table["lasting"]), table["statuses"]) == (1, [])
    table.play(EndSpell, spell="m", on_turn=False)
    assert table["lasting"] == []


def test_amending_a_paid_spell_refunds_it():
    table = Table(hedge_wizard())
    cast(table, COSTS_2, {"duration": {"days": 1}})
    decide(table)
    assert (table.amend("cast").cost, table["magic_power"], len(table["lasting"])) == (0, 3, 1)
    assert (table.amend("abandoned").works, table["magic_power"], table["lasting"]) == (False, 3, [])


def test_a_choice_whose_terms_have_changed_asks_again_with_choices_that_work():
    table = Table(hedge_wizard(magic_force=0, life_force=12))
    table.play(FocusCast, [1, 9, 9], spell={"name": "Ward", "focus": "body", "level": 3}, strength=2)
    shown = table["pending"][0].choices[0]
    table.play(Adjust, resource="life_force", set=2)
    with pytest.raises(Outdated, match="which is death") as outdated:
        table.play(Decide, **shown.request)
    fresh = outdated.value.choices[0]
    assert (shown.label, fresh.label) == ("Pay with 2 Life Force", "Pay with 2 Life Force and die")
    table.play(Decide, **fresh.request)
    assert (table["life_force"], table.last.alert.cost, table.last.alert.life_force) == (0, 0, 2)


@pytest.mark.parametrize(
    ("more", "rounds"), [({}, 2), ({"improves": "Its duration"}, 6), ({"longer_by": {"rounds": 1}}, 4)]
)
def test_strength_lengthens_a_spell_that_says_so(more, rounds):
    table = Table(hedge_wizard())
    ward = {"name": "Ward", "focus": "body", "level": 3, "duration": {"rounds": 2}} | more
    table.play(FocusCast, [9, 1, 1, 1], spell=ward, strength=3)
    assert table["lasting"][0].seconds == 6 * rounds


def test_a_slow_cast_fills_her_round_unless_the_gm_waves_it_through():
    table, ward = Table(hedge_wizard()), {"spell": {"name": "Ward", "focus": "body", "level": 3}, "strength": 1}
    table.tick(round=1)
    table.play(FocusCast, [9, 9, 1], **ward, speed="slow")
    for action in (FocusCast, FocusQuote):
        with pytest.raises(Refusal, match="filled this round"):
            table.play(action, **ward, speed="normal")
    assert table.play(FocusCast, [9, 1], **ward, waive=True).works
    table.tick(round=2)
    assert table.play(FocusCast, [9, 1], **ward).works


def test_the_view_of_a_quote_shows_one_speed_and_the_strengths_around_the_chosen_one():
    table = Table(hedge_wizard())
    quote = table.play(FocusQuote, spell={"name": "Ward", "focus": "body", "level": 1}, strength=6, speed="snap")
    rows, (odds,) = quote.view.table.rows, [row for row in quote.rows if (row.speed, row.strength) == ("snap", 6)]
    assert [(row.set["strength"], row.selected) for row in rows] == [(n, n == 6) for n in range(3, 8)]
    assert (rows[3].cells[2], quote.terms) == (f"{odds.expected_cost:.2f}", "")
