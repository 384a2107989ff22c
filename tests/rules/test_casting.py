"""Terms, late casts, running spells, features and items, amendments, and what viewers are shown."""

import msgspec
import pytest

from spellrules import (
    Adjust,
    Cast,
    ContinueSpell,
    EndSpell,
    Quote,
    Recall,
    Refusal,
    Regain,
    Rest,
    RuleError,
    UseAbility,
)
from spellrules.mana.result import ManaResult
from tests.rules.table import Table, mage, spell, with_slots

FIREBALL, HASTE, SLOW = spell("fireball", 3), spell("haste", 3), spell("slow", 3)
LIGHTNING = spell("lightning", 3, repeatable=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.play(Adjust, grant=-1),
        lambda table: table.play(Adjust, resource="hp", set=5),
        lambda table: table.put(mage(SLOW)),
        lambda table: table.put(mage(FIREBALL)),
        lambda table: table.put(mage(HASTE, saves={"fortitude": 3, "will": 2})),
    ],
)
@pytest.mark.parametrize("named", [{}, {"discard": "haste"}])
def test_a_cast_whose_terms_have_changed_gets_the_fresh_quote(change, named):
    table = Table(mage(HASTE), mana=3)
    terms = table.quote(FIREBALL, **named).terms
    change(table)
    fresh = table.cast(FIREBALL, terms=terms, **named)
    assert isinstance(fresh, Quote)
    assert table.cast(FIREBALL, [20] * bool(fresh.deficit), terms=fresh.terms).cost == fresh.cost


def test_terms_outlast_a_change_that_is_no_part_of_them_and_leave_open_choices_open():
    table = Table(mage(HASTE, SLOW))
    terms = table.quote(FIREBALL).terms
    table.play(Adjust, grant=-1)
    assert table.cast(FIREBALL, terms=terms, discard="slow").discarded == "slow"


@pytest.mark.parametrize(
    ("late", "cost", "discarded", "hastes"),
    [
        ({"prepared": True}, 3, None, 1),
        ({}, 6, None, 1),
        ({"discard": {"id": "haste", "name": "Haste"}}, 5, "haste", 0),
        ({"discard": {"name": "Gone"}}, 5, "gone", 1),
    ],
)
def test_a_late_cast_is_priced_as_things_stood(late, cost, discarded, hastes):
    table = Table(mage(HASTE, SLOW))
    result = table.cast(FIREBALL, settle=True, late=late, situation={"antimagic": True})
    assert (result.cost, result.discarded, table.copies("haste", 3)) == (cost, discarded, hastes)
    assert "Waved through" not in table.lines


def test_a_late_ability_claims_no_ruling():
    table = Table(mage(special_abilities=[{"name": "Breath", "per_day": 0}]))
    assert table.play(UseAbility, ability="breath", settle=True).works
    assert "Waved through" not in table.lines


def test_a_running_spell_is_used_again_for_nothing_with_the_penalty_of_its_cast():
    table = Table(with_slots(1, 1, 1), mana=0)
    table.cast(LIGHTNING, [20], use="call")
    table.play(Adjust, set=6)
    assert [(one.id, one.spell, one.use) for one in table["running"]] == [("r", "lightning", "call")]
    assert table.play(ContinueSpell, cast=table.offers()["Lightning"].request["cast"]).spell_penalty == -5
    assert (table["mana"], len(table["running"])) == (6, 1)


@pytest.mark.parametrize(
    "end",
    [
        Table.undo,
        lambda table: table.play(Rest),
        lambda table: table.play(EndSpell, spell="r"),
        lambda table: table.tick(seconds=60),
        lambda table: table.amend("lost"),
        lambda table: table.play(Cast, id="again", spell=spell("lightning", 3)),
    ],
)
def test_a_running_spell_ends(end):
    table = Table(with_slots(1, 1, 1))
    table.cast(LIGHTNING | {"seconds": 60})
    end(table)
    assert table["running"] == []
    with pytest.raises(RuleError, match="no longer running"):
        table.play(ContinueSpell, cast="r")


@pytest.mark.parametrize(("cast", "afterwards"), [(FIREBALL, []), (LIGHTNING, [False])])
def test_a_fizzle_amended_to_a_cast_may_be_played_without_paying_again(cast, afterwards):
    table = Table(with_slots(1, 1, 1), mana=0)
    table.cast(cast, [2, 1, 1, 1])
    assert table["running"] == []
    table.amend("cast")
    assert [one.unplayed for one in table["running"]] == [True]
    table.play(ContinueSpell, cast="r")
    assert ([one.unplayed for one in table["running"]], table["mana"]) == (afterwards, -3)


def test_a_feature_spends_a_slot_with_no_preparation_components_or_spell_rolls():
    table, smite = Table(mage(HASTE), preset="wild-surges"), spell("smite", 3, feature=True)
    assert (table.cast(smite, situation={"silenced": True}).cost, table.copies("haste", 3)) == (3, 1)
    with pytest.raises(Refusal, match="no level 4 slots"):
        table.cast(smite | {"level": 4})


ITEMS = [
    {"name": "Pearl", "per_day": 1, "gives": "recall", "spell_level": 2},
    {"name": "Ring", "per_day": 1, "gives": "free_cast"},
    {"name": "Recovery", "per_day": 1, "gives": "slots", "amount": 3, "spell_level": 2},
    {"name": "Potion", "per_day": 1, "gives": "points", "amount": 5},
]


@pytest.mark.parametrize(("offer", "mana"), [("Pearl: recall Web", 3), ("Recovery", 6), ("Potion", 5)])
def test_an_item_gives_points_back_as_offered_and_once_a_day(offer, mana):
    table = Table(mage(spell("web", 2), special_abilities=ITEMS), 3, preset="5e-spell-points", keep_prepared=False)
    table.cast(spell("web", 2))
    request = dict(table.offers()[offer].request)
    action = {"recall": Recall, "regain": Regain}[request.pop("type")]
    table.play(action, **request)
    assert table["mana"] == mana
    with pytest.raises(RuleError, match="no uses left"):
        table.play(action, **request)
    table.undo()
    assert (table["mana"], table.offers()[offer].available) == (0, True)


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        (Recall, {"spell": FIREBALL, "ability": "pearl"}, "as high as level 2"),
        (Regain, {"name": "R", "levels": [2, 2], "ability": "recovery"}, "at most 3 levels"),
        (Regain, {"name": "R", "levels": [2, 0, 0], "ability": "recovery"}, "at most 3 levels"),
        (Regain, {"name": "R", "levels": [1, 1], "ability": "pearl"}, "cannot do that"),
        (Regain, {"name": "R", "points": 6, "ability": "potion"}, "at most 5 mana"),
        (Regain, {"name": "R", "points": 1, "levels": [3], "ability": "potion"}, "cannot do that"),
        (Regain, {"name": "R", "levels": [4]}, "no level 4 slots"),
        (Regain, {"name": "R"}, "`levels`"),
        (Cast, {"spell": FIREBALL, "ability": "pearl"}, "cannot do that"),
    ],
)
def test_an_item_is_held_to_what_it_gives(action, fields, message):
    with pytest.raises(RuleError, match=message):
        Table(mage(special_abilities=ITEMS), mana=0).play(action, **fields)


def test_a_bonded_item_makes_one_cast_free():
    table = Table(mage(HASTE, special_abilities=ITEMS), mana=-2)
    result = table.cast(FIREBALL, ability="ring")
    assert (result.cost, result.save, table.copies("haste", 3), table.lines["Ring"]) == (
        0,
        None,
        1,
        "0 of 1 left today",
    )
    with pytest.raises(Refusal, match="no uses left"):
        table.cast(FIREBALL, ability="ring")


def test_an_amendment_changes_only_what_is_given():
    table = Table(with_slots(1, 1, 1), mana=0)
    table.cast(FIREBALL, [2, 2, 2, 2])
    assert (table.amend(damage=1).outcome, table["hp"]) == ("fizzled", 29)
    assert (table.amend("strained").damage, table["hp"]) == (1, 29)
    assert (table.amend(dice=[4, 4, 3]).outcome, table["hp"]) == ("strained", 19)
    assert (table.amend("lost").damage_dice, table["hp"]) == ([4, 4, 3], 19)
    assert (table.amend(dice=[1, 1, 1]).outcome, table["hp"]) == ("lost", 27)


def test_a_result_that_was_stored_with_its_damage_alone_can_be_amended():
    table = Table(with_slots(1, 1, 1), mana=0)
    stored = msgspec.to_builtins(table.cast(FIREBALL, [2, 2, 2, 2]))
    first_fields = {key: stored[key] for key in list(stored)[: list(stored).index("settled") + 1]}
    table.last.result = msgspec.convert(first_fields, ManaResult)
    assert (table.amend("strained").damage_dice, table["hp"]) == ([2, 2, 2], 24)
    assert (table.amend("cast").damage, table["hp"]) == (0, 30)


def test_fifth_edition_hit_points_stop_at_0_so_corrections_give_back_only_what_was_lost():
    table = Table(with_slots(1, 1, 1, hp=2, max_hp=20, fifth_edition=True), mana=0)
    table.cast(FIREBALL, [2, 4, 2, 2])
    assert (table["hp"], table.amend(damage=5).damage, table["hp"]) == (0, 5, 0)
    table.put(with_slots(1, 1, 1, hp=5, max_hp=20, fifth_edition=True))
    table.undo()
    assert table["hp"] == 7


def as_viewers_see(table, as_seen, action, dice=(), **fields):
    request = action.from_dict({"id": "r"} | fields)
    return request.for_viewers(request.resolve(table.caster, table.scene(dice)), as_seen.caster, table.scene())


@pytest.mark.parametrize("rules", [{}, {"preset": "5e-overcasting"}, {"preset": "hit-points"}])
def test_viewers_are_shown_the_cast_that_they_would_expect(rules):
    true, seen = (
        Table(mage(FIREBALL | {"count": 0}, HASTE), 0, unprepared="surcharge", **rules),
        Table(mage(FIREBALL, HASTE), unprepared="surcharge", **rules),
    )
    shown = as_viewers_see(true, seen, Cast, [20], spell=FIREBALL)
    seen.cast(FIREBALL)
    assert shown == seen.last


@pytest.mark.parametrize(("known", "outcome", "damage"), [(6, "lost", None), (2, "fizzled", 3)])
def test_viewers_hear_of_backlash_only_in_a_deficit_that_they_know_of(known, outcome, damage):
    shown = as_viewers_see(
        Table(with_slots(1, 1, 1), -9), Table(with_slots(1, 1, 1), known), Cast, [2, 1, 1, 1], spell=FIREBALL
    )
    assert (shown.alert.outcome, shown.alert.damage, shown.alert.save) == (outcome, damage, None)
    assert "12" not in str(shown.report)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        (Adjust, {"set": 9}),
        (Adjust, {"grant": 5}),
        (Rest, {}),
        (Rest, {"length": "short"}),
        (Recall, {"spell": FIREBALL}),
        (Regain, {"name": "Potion", "points": 5, "ability": "potion"}),
        (UseAbility, {"ability": "ring"}),
    ],
)
def test_viewers_are_shown_other_actions_as_they_would_expect(action, fields):
    true, seen = (Table(mage(special_abilities=ITEMS), mana, recovery={"short": 6}) for mana in (-5, 8))
    shown = as_viewers_see(true, seen, action, **fields)
    seen.play(action, **fields)
    assert (shown.delta, shown.report) == (seen.last.delta, seen.last.report)
