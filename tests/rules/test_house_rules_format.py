"""Writing house rules: formulas, the keys of presets that they override, and what is refused."""

import ast
import itertools
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellrules import HouseRules, Rest, RuleError, figures, presets, preview, rule_fields
from spellrules.points.formula import BadRule, Formula
from spellrules.points.ranges import RANGES, RangeCheck
from spellrules.roster import restock
from tests.rules.table import Table, caster_of, hedge_wizard, mage, spell, with_slots

FIREBALL = spell("fireball", 3)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"cost": "2 * (level"}, "`cost`: .* cannot be read"),
        ({"threshold": [{"at_most": 1, "condition": "fatiged"}]}, "`threshold 1 > condition`: .* mean `fatigued`"),
        ({"cost": ""}, "`cost`: .* cannot be read"),
        ({"cost": "1; 2"}, "`cost`: .* cannot be read"),
        ({"cost": "levl"}, "`cost`: .*`levl` is unknown here. Did you mean `level`"),
        ({"pool": "level"}, "`pool`: .*`level` is unknown here"),
        ({"cost": "9 ** 9 ** 9"}, "`cost`: .* is not allowed"),
        ({"cost": "1 << 99"}, "`cost`: .* is not allowed"),
        ({"cost": "level.real"}, "`cost`: .* is not allowed"),
        ({"cost": "abs(level)"}, "`cost`: .* is not allowed"),
        ({"cost": "max(level)"}, "`cost`: .* is not allowed"),
        ({"cost": "1.5 * level"}, '`cost`: "1.5" is not allowed'),
        ({"cost": "True"}, "`cost`: .* is unknown here"),
        ({"cost": "level / 2"}, "`cost`: .* Write //"),
        ({"cost": "9 // level"}, "`cost`: .* divides by zero when level is 0"),
        ({"pool": "maximum"}, "`pool`: .* unknown here"),
        ({"pool": "slot_value + 9 // (caster_level - 17)"}, "`pool`: .* divides by zero when caster_level is 17"),
        ({"recovery": {"hour": "mod // (maximum - 377)"}}, "`recovery > hour`: .* when maximum is 377"),
        ({"recovery": {"short": -1}}, "`recovery > short`: .* is negative"),
        ({"cost": "8 - level"}, "`cost`: .* is negative when level is 9"),
        ({"cost": "level + mod"}, "`cost`: .* is negative when level is 0 and mod is -5"),
        ({"cost": [0, -1, 2, 3, 4, 5, 6, 7, 8, 9]}, r"\$.cost\[1\]"),
        ({"cost": [1, 2, 3]}, "`cost`: .* needs 10"),
        ({"cost": "maximum // 9"}, "`cost`: it cannot use `maximum`"),
        ({"cost": "1+" * 100 + "1"}, "`cost`: .* the limit is 200"),
        ({"pool": "99999999"}, "`pool`: .* at most 1,000,000"),
        ({"pool": "9999 * 9999"}, "`pool`: .* is above 1,000,000"),
        ({"pool": "1,000"}, "`pool`: .* no commas inside"),
        ({"pool": [1] * 41}, r"\$.pool"),
        ({"pool": "class"}, r"`pool`: .* no \[\[class\]\]"),
        ({"once_per_rest": "6 to 9"}, "`once_per_rest`"),
        ({"tables": {"surge": ["line"] * 101}}, r"\$.tables"),
        ({"threshold": [{"at_most": "1 // 0", "condition": "x"}]}, "`threshold 1 > at_most`: .* divides by zero"),
        ({"preset": "wild-surges", "surge": {"table": "surges"}}, "`surge > table`: .* Did you mean `surge`"),
        ({"natural_1": {"damage_dice": 2}}, "`natural_1 > damage_die`"),
        ({"check": {"result": [{"missed_by": 1, "outcome": "cast"}] * 2}}, "`check > result 2 > missed_by`"),
        ({"class": [{"names": ["a"]}, {"names": ["A"]}]}, "`class 2 > names`"),
        ({"class": [{"names": [f"c{n}"], "pool": "1+" * 99 + "1"} for n in range(20)]}, "`class 1. > pool`: .* 3,000"),
        ({"preset": "6e"}, r"\$.preset"),
    ],
)
def test_a_bad_rule_is_refused_by_its_key(rules, message):
    with pytest.raises(RuleError, match=message):
        HouseRules.from_dict(rules)


formulas = st.recursive(
    st.sampled_from(["level", "mod", "1", "2", "7"]),
    lambda part: st.builds(
        str.format,
        st.sampled_from(["({}+{})", "({}-{})", "{}*{}", "({}//{})", "min({},{})", "max({},-{})"]),
        part,
        part,
    ),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(formulas)
def test_the_range_check_agrees_with_trying_every_number(text):
    code, is_sound = compile(ast.parse(text, mode="eval"), "formula", "eval"), True
    for level, mod in itertools.product(*(range(RANGES[name][0], RANGES[name][1] + 1) for name in ("level", "mod"))):
        try:
            is_sound &= 0 <= eval(code, {"level": level, "mod": mod}) <= 1_000_000
        except ZeroDivisionError:
            is_sound = False
    try:
        RangeCheck().require(Formula("cost", text, ["level", "mod"]), low=0)
    except BadRule:
        assert not is_sound
    else:
        assert is_sound


def test_a_formula_that_cannot_be_shown_sound_is_refused_with_a_remedy_that_works():
    divisor = "1 + maximum * slot_value - slot_value * maximum"
    with pytest.raises(RuleError, match=r"too involved .* Write max\(1, …\)"):
        HouseRules.from_dict({"recovery": {"hour": f"9 // ({divisor})"}})
    assert HouseRules.from_dict({"recovery": {"hour": f"9 // max(1, {divisor})"}})


@pytest.mark.parametrize("cost", ["2 * level + 1", " 2 × Level − -1\n", "1, 3, 5, 7, 9, 11, 13, 15, 17, 19"])
def test_a_cost_applies_to_cantrips_and_sizes_the_pool_however_it_is_typed(cost):
    table = Table(mage(FIREBALL, book={"prepares_cantrips": False}), cost=cost)
    assert (table["max_mana"], table.cast(spell("light", 0)).cost) == (4 * 1 + 3 * 3 + 2 * 5 + 7, 1)
    assert (table.quote(spell("fly", 3)).cost, table.quote(spell("web", 2)).cost) == (11, 10)
    assert table.quote(spell("fly", 3)).reason == "unprepared: 1.5 × its usual 7, rounded up"


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ({"pool": "slot_value + mod"}, 2 + 4),
        ({"pool": [3, 6, 9]}, 9),
        ({"pool": "mod - 9"}, 0),
        ({"preset": "3.5-spell-points", "pool": "caster_level"}, 5),
        ({"preset": "3.5-spell-points", "bonus_pool": "mod"}, 16 + 4),
        ({"preset": "3.5-spell-points", "class": [{"names": ["witch"], "pool": 1}]}, 16 + 9),
        ({"preset": "3.5-spell-points", "class": [{"names": ["wizard"], "pool": 1}]}, 1 + 1),
        ({"class": [{"names": ["witch"], "pool": 1}]}, 2),
    ],
)
def test_the_gms_pool_overrides_the_presets(rules, points):
    assert Table(caster_of("wizard", 5, 18, slots={1: 2}), **rules)["max_mana"] == points


@pytest.mark.parametrize(
    ("recovery", "rest", "mana", "is_full"),
    [
        ({}, {"length": "short"}, -4, False),
        ({}, {"hours": 8}, -4, False),
        ({"short": "maximum"}, {"length": "short"}, 10, True),
        ({"short": "maximum - 1"}, {"length": "short"}, 5, False),
        ({"hour": 3}, {"hours": 3}, 5, False),
        ({"hour": 3}, {"hours": 4}, 10, True),
        ({"long": 6}, {}, 2, False),
        ({"short": 1}, {"length": "long"}, 10, True),
    ],
)
def test_a_recovery_of_the_maximum_fills_the_pool_and_only_a_long_rest_restores_preparation(
    recovery, rest, mana, is_full
):
    table = Table(mage(FIREBALL), -1, recovery=recovery)
    table.cast(FIREBALL, [20])
    table.play(Rest, **rest)
    assert (table["mana"], "mana" in table.last.delta.refills) == (mana, is_full)
    assert table.copies("fireball", 3) == (rest in ({}, {"length": "long"}))


def test_natural_rolls_add_what_the_gm_says_and_undo_takes_it_all_back():
    natural_1 = {"outcome": "fizzled", "condition": "Sickened", "penalty": 1, "damage": "level"}
    table = Table(
        with_slots(1, 1, 1, saves={"fortitude": 40, "will": 0}), 2, natural_1=natural_1, natural_20={"points": "cost"}
    )
    table.cast(FIREBALL, [20])
    assert (table["mana"], table.lines["Natural 20"]) == (2, "+3 mana")
    assert table.cast(FIREBALL, [1, 1, 1, 1]).outcome == "fizzled"
    assert (table["hp"], table["penalty"], list(table.conditions())) == (24, -2, ["sickened"])
    table.undo()
    assert (table["hp"], table["penalty"], table.conditions()) == (30, 0, {})


@pytest.mark.parametrize(
    ("lacking", "named"),
    [
        (caster_of("witch", 5), "has the `class` witch.*cleric, druid, wizard"),
        (caster_of(None, 5, id="book"), "book of Mira needs a `class`"),
        (caster_of("wizard", None), "wizard of Mira needs a `caster_level`"),
        (caster_of("wizard", 5, ability=None), "needs its casting `ability`"),
        (caster_of("wizard", 5, ability="wis"), "`wis`, so that score is needed"),
    ],
)
def test_a_book_that_lacks_what_the_rule_needs_is_named_and_never_has_a_pool_of_0(lacking, named):
    with pytest.raises(RuleError, match=named):
        Table(lacking, preset="3.5-spell-points")
    table = Table(lacking, pool=9)
    table.rules = HouseRules(preset="3.5-spell-points")
    assert re.search(named, preview(table.rules, [table.caster]).casters[0].fault)
    table.caster = restock(table.caster, table.caster.sheet, table.rules)
    assert (table["pools"], bool(re.search(named, figures(table.caster)[0][1]))) == ([], True)
    with pytest.raises(RuleError, match=named):
        table.cast(FIREBALL)


def test_rules_are_encoded_as_the_keys_that_were_set_and_the_four_first_ones():
    first = {"keep_prepared": False, "stack_penalties": True, "foci": list(HouseRules().foci), "hit_points": "average"}
    assert msgspec.json.decode(msgspec.json.encode(HouseRules())) == first
    own = {"preset": "5e-spell-points", "recovery": {"short": "maximum // 2"}, "class": [{"names": ["a"], "pool": [1]}]}
    rules = HouseRules.from_dict(own)
    assert msgspec.json.decode(msgspec.json.encode(rules)) == first | own | {"keep_prepared": True}
    assert msgspec.json.decode(msgspec.json.encode(rules), type=HouseRules) == rules
    assert (rules.as_written(), rules.in_force()["unprepared"]) == (own, "refuse")


@pytest.mark.parametrize("preset", [preset.id for preset in presets()])
def test_the_plain_fields_show_a_preset_and_can_be_sent_back(preset):
    rules, typed = HouseRules(preset=preset), {"preset": preset}
    for field in rule_fields(rules):
        if (value := field.default) is not None:
            *section, key = field.path
            if field.separator:
                value = [item.strip() for item in value.split(field.separator) if item]
            (typed.setdefault(section[0], {}) if section else typed)[key] = value
    assert preview(HouseRules.from_dict(typed)) == preview(rules)


def test_a_preview_shows_each_pool_with_its_spending_the_costs_and_a_sample_overdraw():
    casters = [Table(mage(), mana=4).caster, Table(hedge_wizard()).caster]
    shown = preview(HouseRules(preset="5e-overcasting"), casters)
    (mira,) = shown.casters
    assert (mira.before[0].text, mira.after[0].text, mira.costs[0][1][:4]) == ("4 / 10", "11 / 17", [0, 2, 3, 5])
    assert shown.overdraw.table.rows[0].cells == ["Fortitude +3", "55.0%", "20.0%", "25.0%"]
    assert preview(HouseRules(preset="5e-spell-points")).overdraw.lines[0][0] == "Refused"
