"""A quote's chances, against every throw of the dice put through the real cast."""

from collections import Counter

import icepool
import pytest

from spellrules import Cast, Dice, Scene, standing
from tests.rules.table import Table, caster_of, mage, spell


class NextDie(Exception):
    pass


def ask_for(sides):
    raise NextDie(sides)


def every_throw(table, cast, faces=(), chance=1.0):
    try:
        yield chance, cast.resolve(table.caster, Scene(table.rules, Dice(ask_for, faces)))
    except NextDie as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1):
            yield from every_throw(table, cast, (*faces, face), chance / sides)


@pytest.mark.parametrize(
    ("level", "mana", "sheet", "fields"),
    [
        (3, 10, {}, {}),
        (3, 0, {"hp": 8}, {}),
        (3, 0, {"hp": 5, "temp_hp": 4}, {"save": "fortitude"}),
        (0, -4, {"hp": 1}, {}),
        (0, -4, {"hp": 2}, {}),
        (1, -40, {"hp": -2, "temp_hp": 5}, {}),
        (2, 1, {"hp": 3, "saves": {"fortitude": 30, "will": 0}}, {}),
        (1, 0, {"hp": 4}, {"metamagic": 1, "situation": {"defensive": True}}),
        (1, 10, {}, {"situation": {"damage": 4, "motion": "violent"}}),
        (0, -1, {"armor_check_penalty": -3}, {"situation": {"grappler_cmb": 2}}),
        (3, -5, {}, {"free": True, "situation": {"motion": "vigorous"}}),
    ],
)
def test_the_quote_matches_brute_force(level, mana, sheet, fields):
    table = Table(mage(book={"tradition": "arcane", "concentration": 9}, **sheet), mana)
    fields = fields | {"spell": spell("bolt", level, components=["somatic"])}
    quote, found = table.quote(**fields), Counter()
    for chance, resolution in every_throw(table, Cast.from_dict({"id": "r"} | fields)):
        result, (after, _) = resolution.result, table.caster.after(resolution.delta)
        found[result.outcome] += chance
        found["down"] += chance * (result.damage > 0 and after.left(("hp",)) <= 0)
        assert (quote.cost, quote.mana_after, quote.penalty) == (result.cost, after.left(("mana",)), after.penalty)
        assert (quote.dc, quote.spell_penalty) == (result.save and result.save.dc, result.spell_penalty)
    for outcome in ("cast", "strained", "fizzled", "lost", "down"):
        assert getattr(quote.chances, outcome) == pytest.approx(found[outcome], abs=1e-12), outcome


NATURALS = {
    "natural_1": {"outcome": "fizzled", "damage_dice": 1, "damage_die": 3, "condition": "sickened", "penalty": 2},
    "natural_20": {"points": "cost"},
}
SURGES = {"surge": {"at_most": 2, "die": 6, "damage": 1, "exhaustion": 1, "table": "t"}, "tables": {"t": ["a", "b"]}}


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "5e-overcasting"},
        {"preset": "hit-points"},
        {"preset": "hit-points", "hit_point_cost": "missing"} | SURGES,
        {"preset": "roll-to-cast", "tables": {"mishap": ["a", "b"]}},
        {"preset": "5e-overcasting"} | NATURALS | SURGES,
        {"preset": "3.5-spell-points", "when_short": "overcast", "check": {"roll": ["concentration"], "dc": 20}},
        NATURALS | SURGES,
    ],
)
def test_each_outcome_and_consequence_of_other_rules_matches_brute_force(rules):
    table = Table(caster_of("wizard", 5, 16, slots={2: 2}) | {"hp": 4}, 0, **rules)
    fields = {"spell": spell("web", 2)}
    quote, found = table.quote(**fields), Counter()
    for chance, resolution in every_throw(table, Cast.from_dict({"id": "r"} | fields)):
        result, (after, _) = resolution.result, table.caster.after(resolution.delta)
        conditions = [status for status in standing(after)["statuses"] if status.kind == "condition"]
        happened = {
            result.outcome: True,
            "down": after.left(("hp",)) <= 0,
            "damage": result.damage,
            "lost_spell": ("lost", "wizard", "web") in after.spent,
            "surge": result.surge and result.surge.die <= 2,
            f"natural_{result.save and result.save.die}": any("natural" in one.source for one in result.consequences),
            f"points:{resolution.delta.amounts['mana',] + quote.mana - quote.mana_after}": any(
                one.points for one in result.consequences
            ),
            "penalty:2": after.spent.get(("strain", "penalty")),
            **{f"table:{one.table}": one.table_line for one in result.consequences},
            **{f"exhaustion:{one.level}" if one.level else f"condition:{one.id}": True for one in conditions},
        }
        found.update({name: chance for name, is_so in happened.items() if is_so})
    promised = {name: getattr(quote.chances, name) for name in ("cast", "strained", "fizzled", "lost", "down")}
    promised |= {risk.id: risk.chance for risk in quote.risks}
    assert {name: chance for name, chance in promised.items() if chance} == pytest.approx(found, abs=1e-12)


@pytest.mark.parametrize("hp", [20, 60, 110, 177, 178])
def test_the_chance_of_going_down_under_many_dice_matches_icepool(hp):
    result = {"missed_by": 0, "outcome": "cast", "damage_dice": "4 * level", "damage_die": 12, "damage": 3}
    surge = {"at_most": 5, "damage_dice": 5, "damage_die": 6}
    table = Table(mage(hp=hp), 0, check={"result": [result]}, surge=surge)
    damage = 12 @ icepool.d12 + 3 + (icepool.d20 <= 5).if_else(5 @ icepool.d6, 0)
    assert table.quote(spell("bolt", 3)).chances.down == pytest.approx(
        float(damage.probability(">=", hp)), rel=1e-12, abs=0
    )


def test_the_view_lays_out_the_choices_the_pool_and_the_odds():
    table = Table(mage(spell("haste", 3), spell("slow", 3)), mana=2)
    view = table.quote(spell("fireball", 3)).view
    assert (view.title, view.ready, view.pools[0].text, view.pools[0].fill) == ("Fireball", False, "−3 / 10", 0.3)
    assert view.warning == "This leaves a deficit of 3, with −2 on every d20 roll."
    assert view.table.columns == ["Save", "Cast", "Strained", "Fizzled"]
    assert [(row.cells, row.selected) for row in view.table.rows][1] == (["Will +6", "55.0%", "25.0%", "20.0%"], True)
    chosen = table.quote(spell("fireball", 3), **view.choices[0].options[1].set, **view.table.rows[0].set).view
    assert (chosen.ready, dict(chosen.lines)["Discards"], chosen.table.rows[0].selected) == (True, "Slow", True)
    assert [option.selected for option in chosen.choices[0].options] == [False, True]


def test_a_quote_shows_both_saves_and_changes_nothing():
    table = Table(mage(spell("haste", 3), hp=12), mana=2)
    quote = table.quote(spell("fireball", 3))
    assert (quote.discard.name, quote.save, quote.confirm, table["mana"]) == ("Haste", "will", True, 2)
    assert quote.table()[1:] == [
        ["5", "-3", "Fortitude +3, DC 13", "40.0%", "25.0%", "35.0%", "0.0%", "0.9%"],
        ["5", "-3", "Will +6, DC 13", "55.0%", "25.0%", "20.0%", "0.0%", "0.7%"],
    ]
