"""Each preset, against the numbers and worked examples of its source."""

import tomllib
from importlib.resources import files

import pytest

from spellrules import Adjust, HouseRules, Recall, Refusal, Rest, RuleError, figures, presets
from tests.rules.table import Table, caster_of, mage, spell, with_slots

FIREBALL = spell("fireball", 3)
WIZARD_9, WIZARD_13 = (4, 3, 3, 3, 1), (4, 3, 3, 3, 2, 1, 1)


def test_every_packaged_preset_is_listed_and_is_a_valid_file_of_house_rules():
    packaged = {file.name for file in (files("spellrules.points") / "presets").iterdir()}
    assert {f"{preset.id}.toml" for preset in presets()} == packaged
    for preset in presets():
        sheet = caster_of("psion" if preset.id == "power-points" else "wizard", 5, 16, slots={1: 2})
        as_own_file, by_name = Table(sheet, **tomllib.loads(preset.text)), Table(sheet, preset=preset.id)
        assert figures(as_own_file.caster) == figures(by_name.caster)
        assert preset.summary.endswith(".")


@pytest.mark.parametrize(
    ("slots", "points"), [((2,), 4), ((4, 2), 14), (WIZARD_9, 57), (WIZARD_13, 83), ((4, 3, 3, 3, 3, 2, 2, 1, 1), 133)]
)
def test_5e_pools(slots, points):
    (pool,) = Table(with_slots(*slots), preset="5e-spell-points")["pools"]
    assert (pool.id, pool.name, pool.max) == ("mana", "Spell points", points)


def test_5e_pays_for_the_slot_and_refuses_a_level_or_a_price_beyond_her():
    table = Table(with_slots(*WIZARD_9), preset="5e-spell-points")
    assert [table.cast(FIREBALL, metamagic=n).cost for n in (0, 2)] == [5, 7]
    with pytest.raises(Refusal, match="no level 6 slots"):
        table.cast(FIREBALL, metamagic=3)
    table.play(Adjust, set=4)
    with pytest.raises(Refusal, match="costs 5 spell points, and Mira has 4"):
        table.cast(FIREBALL)
    assert (table.cast(FIREBALL, waive=True).save, table["mana"], table["penalty"]) == (None, 0, 0)


def test_5e_allows_each_high_level_once_between_long_rests():
    table = Table(with_slots(*WIZARD_13), preset="5e-spell-points")
    table.cast(spell("disintegrate", 6))
    table.undo()
    table.cast(spell("disintegrate", 6))
    table.play(Rest, length="short")
    with pytest.raises(Refusal, match="already cast a level 6 spell"):
        table.cast(spell("sunbeam", 6))
    table.cast(spell("disintegrate", 6), metamagic=1)
    assert table["mana"] == 64
    table.play(Rest)
    assert table.cast(spell("sunbeam", 6)).cost == 9


@pytest.mark.parametrize(
    ("preset", "class_name", "level", "score", "points"),
    [
        ("3.5-spell-points", "wizard", 4, 16, 15),
        ("3.5-spell-points", "Wizard", 5, 16, 25),
        ("3.5-spell-points", "cleric", 9, 18, 72),
        ("3.5-spell-points", "druid", 20, 33, 232 + 136),
        ("3.5-spell-points", "sorcerer", 5, 16, 19 + 4),
        ("3.5-spell-points", "bard", 1, 18, 0),
        ("3.5-spell-points", "paladin", 4, 14, 1),
        ("3.5-spell-points", "wizard", 25, 8, 232),
        ("power-points", "psion", 5, 17, 32),
        ("power-points", "psychicWarrior", 1, 14, 1),
        ("power-points", "Psychic Warrior", 1, 12, 0),
        ("power-points", "wilder", 7, 18, 60),
        ("power-points", "wilder", 7, 8, 46),
    ],
)
def test_pools_by_class(preset, class_name, level, score, points):
    assert Table(caster_of(class_name, level, score), preset=preset)["max_mana"] == points


def test_a_class_level_picks_the_row_where_the_caster_level_differs():
    assert Table(caster_of("paladin", 6, class_level=12), preset="3.5-spell-points")["max_mana"] == 9


def test_3_5_keeps_prepared_spells_raises_them_when_cast_and_refuses_others():
    missile = spell("missile", 1)
    table = Table(caster_of("wizard", 7, casting="prepared", prepared=[missile]), preset="3.5-spell-points")
    assert [table.cast(missile).cost, table.cast(missile, metamagic=2, extra=6).cost] == [1, 11]
    with pytest.raises(Refusal, match="has not prepared Fireball"):
        table.cast(FIREBALL)
    with pytest.raises(Refusal, match="cannot yet cast level 5"):
        table.cast(missile, metamagic=4)


@pytest.mark.parametrize(
    ("preset", "class_name", "level", "cast", "most"),
    [
        ("3.5-spell-points", "wizard", 7, 3, 2),
        ("3.5-spell-points", "sorcerer", 7, 3, 1),
        ("power-points", "psion", 5, 1, 4),
    ],
)
def test_extra_points_stop_at_the_casters_level(preset, class_name, level, cast, most):
    table = Table(caster_of(class_name, level, 17), preset=preset)
    quote = table.quote(spell("bolt", cast))
    assert (quote.confirm, quote.view.choices[0].options[-1].set) == (True, {"extra": most})
    assert table.cast(spell("bolt", cast), extra=most, only_plain=True).cost == quote.cost + most
    with pytest.raises(Refusal, match=f"at most {most} on top"):
        table.cast(spell("bolt", cast), extra=most + 1)


def test_extra_points_are_an_error_where_the_rules_have_none():
    with pytest.raises(RuleError, match="`extra`"):
        Table(mage()).cast(FIREBALL, extra=1)


def test_3_5_limits_cantrips_by_class():
    table = Table(caster_of("bard", 3), preset="3.5-spell-points")
    assert [table.cast(spell("light", 0), only_plain=True).cost for _ in range(3)] == [0, 0, 0]
    with pytest.raises(Refusal, match="all the day's wizard cantrips"):
        table.cast(spell("light", 0))


def two_classes(first, second):
    books = [caster_of(name, level, id=name)["spellbooks"][0] for name, level in (first, second)]
    return mage(spellbooks=books, abilities={"int": 11})


def test_3_5_gives_each_class_its_own_pool():
    table = Table(two_classes(("cleric", 5), ("sorcerer", 1)), preset="3.5-spell-points")
    for _ in range(3):
        table.cast(spell("sleep", 1), spellbook="sorcerer")
    with pytest.raises(Refusal, match="has 0"):
        table.cast(spell("sleep", 1), spellbook="sorcerer")
    assert [(pool.name, pool.text) for pool in table["pools"]] == [
        ("Spell points (cleric)", "16 / 16"),
        ("Spell points (sorcerer)", "0 / 3"),
    ]
    assert (table["mana"], table["max_mana"]) == (16, 19)
    table.play(Rest)
    assert table["mana"] == 19


def test_power_points_share_one_pool_with_each_class_its_own_cap_and_need_the_score():
    table = Table(two_classes(("psion", 5), ("wilder", 2)), preset="power-points")
    assert [pool.max for pool in table["pools"]] == [31]
    assert table.cast(spell("thrust", 1), spellbook="psion", extra=4).cost == 5
    with pytest.raises(Refusal, match="at most 1 on top"):
        table.cast(spell("thrust", 1), spellbook="wilder", extra=4)
    with pytest.raises(Refusal, match="needs Int 12"):
        table.cast(spell("crush", 2), spellbook="psion")


@pytest.mark.parametrize(
    ("left", "conditions"), [(8, []), (7, ["fatigued"]), (4, ["fatigued"]), (3, ["exhausted"]), (0, ["exhausted"])]
)
def test_vitalizing_gives_only_the_lowest_threshold_reached(left, conditions):
    assert list(Table(caster_of("wizard", 4, 16), left, preset="vitalizing").conditions()) == conditions


def test_vitalizing_leaves_alone_a_caster_who_has_no_points_yet():
    assert Table(caster_of("bard", 1), preset="vitalizing").conditions() == {}


def test_vitalizing_warns_of_a_threshold_and_undo_lifts_its_condition():
    table = Table(caster_of("wizard", 4, 16), 8, preset="vitalizing")
    assert table.cast(spell("sleep", 1), extra=0, only_plain=True).confirm
    table.cast(spell("sleep", 1))
    assert (table.lines["Condition"], list(table.conditions())) == ("Fatigued, while low on spell points", ["fatigued"])
    table.undo()
    assert table.conditions() == {}


def test_vitalizing_recovers_by_the_hours_rested_since_her_last_cast():
    table, seen = Table(caster_of("wizard", 4, 16), 0, preset="vitalizing"), []
    for hours in (1, 1, 5, 1):
        table.play(Rest, hours=hours)
        seen.append(table["mana"])
    assert seen == [5, 10, 10, 15]
    table.cast(spell("web", 2))
    table.play(Rest, hours=2)
    assert table["mana"] == 12


def test_linear_points_give_half_back_on_a_short_rest():
    table = Table(mage(FIREBALL), 4, preset="linear-points")
    table.cast(FIREBALL)
    table.play(Rest, length="short")
    assert (table["mana"], table.copies("fireball", 3), table.last.delta.refills) == (6, 1, ())


@pytest.mark.parametrize(
    ("rules", "hp"), [({"preset": "hit-points"}, 26), ({"preset": "5e-spell-points", "when_short": "hit_points"}, 28)]
)
def test_hit_points_pay_for_what_is_missing(rules, hp):
    table = Table(with_slots(*WIZARD_9, temp_hp=5), 3, **rules)
    quote = table.quote(FIREBALL)
    assert (quote.hit_points, quote.mana_after, quote.confirm, quote.dc) == (30 - hp, 0, True, None)
    table.cast(FIREBALL)
    assert (table["mana"], table["hp"], table["temp_hp"], table["penalty"]) == (0, hp, 5, 0)
    table.amend("lost")
    assert table["hp"] == hp
    table.undo()
    assert (table["mana"], table["hp"]) == (3, 30)


@pytest.mark.parametrize(
    ("die", "outcome", "levels"), [(10, "cast", 2), (9, "strained", 3), (6, "strained", 3), (5, "fizzled", 3)]
)
def test_overcasting_gives_exhaustion_by_the_margin(die, outcome, levels):
    table = Table(with_slots(*WIZARD_9, fifth_edition=True), 2, preset="5e-overcasting")
    result = table.cast(FIREBALL, [die])
    assert (result.outcome, result.save.name, table["mana"], table["hp"]) == (outcome, "Constitution", 0, 30)
    assert table.conditions() == {"exhaustion": levels}
    table.undo()
    assert (table.conditions(), table["mana"]) == ({}, 2)


def test_exhaustion_follows_amendments_stops_at_6_and_ends_a_level_with_each_long_rest():
    table = Table(with_slots(*WIZARD_9), 0, preset="5e-overcasting")
    table.cast(FIREBALL, [2])
    table.amend("cast")
    assert table.conditions() == {"exhaustion": 2}
    table.cast(spell("cloudkill", 5), [2])
    assert table.conditions() == {"exhaustion": 6}
    table.play(Rest)
    assert (table.conditions(), table["mana"]) == ({"exhaustion": 5}, 57)
    table.play(Adjust, resource="exhaustion", path=["levels"], grant=1)
    assert table.conditions() == {"exhaustion": 4}


def test_roll_to_cast_loses_only_the_spell_that_missed_until_a_long_rest():
    table, web = Table(caster_of("wizard", 3, 16), preset="roll-to-cast"), spell("web", 2)
    assert (table["pools"], table.quote(web).chances.cast) == ([], 0.6)
    assert [table.cast(web, [die]).outcome for die in (9, 8)] == ["cast", "fizzled"]
    with pytest.raises(Refusal, match="lost Web"):
        table.cast(web)
    assert table.cast(spell("sleep", 1), [10]).works
    table.play(Rest)
    assert table.cast(web, [10]).works


@pytest.mark.parametrize(
    "mend", [Table.undo, lambda t: t.amend("cast"), lambda t: t.play(Recall, spell=spell("web", 2))]
)
def test_a_lost_spell_comes_back_by_undo_amendment_or_recall(mend):
    table = Table(caster_of("wizard", 3, 16), preset="roll-to-cast")
    table.cast(spell("web", 2), [2])
    mend(table)
    assert table.cast(spell("web", 2), [10]).works


def test_a_natural_1_is_a_mishap_from_the_gms_table_whatever_the_bonus():
    table = Table(caster_of("wizard", 3, 40), preset="roll-to-cast", tables={"mishap": ["Smoke", "Frogs", "Hail"]})
    assert table.cast(spell("web", 2), [1, 2]).outcome == "fizzled"
    assert table.lines["Mishap table"] == "Frogs (2 on the d3)"


def test_the_chance_of_a_surge_grows_with_each_cast_and_starts_again():
    table, bolt = Table(with_slots(9), preset="wild-surges"), spell("bolt", 1)

    def chance():
        return {risk.id: risk.chance for risk in table.quote(bolt).risks}["surge"]

    seen = []
    for die in (20, 20, 3, 20):
        seen.append(chance())
        table.cast(bolt, [die])
        table.cast(spell("light", 0))
    assert seen == [0.05, 0.1, 0.15, 0.05]
    table.cast(bolt, [2])
    assert table.lines["Surge table"] == "The GM says what happens"
    table.undo()
    assert chance() == 0.1


def test_a_surge_die_may_shrink_and_be_for_one_class():
    surge = {"at_most": 1, "die": [20, 12, 4], "classes": ["Sorcerer"]}
    table = Table(caster_of("sorcerer", 5, slots={1: 9}), surge=surge)
    assert [table.cast(spell("bolt", 1), [2]).surge.sides for _ in range(4)] == [20, 12, 4, 4]
    assert Table(caster_of("wizard", 5, slots={1: 9}), surge=surge).cast(spell("bolt", 1)).surge is None


def test_presets_combine():
    rules = HouseRules.from_dict({"preset": "linear-points", "also": ["5e-overcasting", "wild-surges"]}).points
    assert (rules.cost.text, rules.when_short, rules.check.roll, rules.surge.from_level) == (
        "level",
        "overcast",
        ("fortitude",),
        1,
    )
