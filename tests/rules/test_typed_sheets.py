"""Sheets and dice as people type them."""

import pytest

from spellrules import Adjust, Dice, Refusal, RuleError, Sheet, check_typed
from tests.rules.table import Table, mage, no_more_dice, spell, with_slots

FIREBALL = spell("fireball", 3)


def test_a_spell_prepared_in_a_higher_slot_keeps_its_own_save_dc():
    table = Table(
        mage(spell("sleep", 3), book={"spells": [spell("sleep", 1)], "ability": "int"}, abilities={"int": 18})
    )
    assert table.cast(spell("sleep", 3)).cost == 3
    assert "save DC 15" in table.lines["Casting"]


@pytest.mark.parametrize("flag", ["silenced", "bound"])
def test_a_spell_that_lists_no_components_is_taken_to_need_words_and_gestures(flag):
    table = Table(with_slots(1, 1, 1))
    with pytest.raises(Refusal, match=f"lists no components.* is {flag}"):
        table.cast(FIREBALL, situation={flag: True})
    assert table.cast(FIREBALL | {"components": []}, situation={flag: True}).works


@pytest.mark.parametrize(
    ("tradition", "components", "missing"),
    [
        (None, ["somatic"], "is arcane"),
        ("arcane", None, "has a somatic component"),
        ("divine", None, ""),
        (None, [], ""),
    ],
)
def test_the_quote_says_what_is_missing_before_armour_can_count(tradition, components, missing):
    table = Table(mage(FIREBALL, book={"tradition": tradition}, armor_check_penalty=-2))
    warning = table.quote(FIREBALL | {"components": components}).view.warning
    assert (missing in warning, bool(warning)) == (True, bool(missing))


def test_temporary_hit_points_can_be_granted_and_show_on_the_card():
    table = Table(with_slots(1, 1, 1), mana=0)
    table.play(Adjust, resource="temp_hp", set=4)
    table.play(Adjust, resource="temp_hp", grant=1)
    table.cast(FIREBALL, [9, 2, 2, 3])
    assert (table["hp"], table["temp_hp"], table.lines["Temporary hit points"]) == (28, 0, "They take 5 of the damage")
    table.undo()
    assert (table["hp"], table["temp_hp"]) == (30, 5)


def test_a_class_fills_in_the_save_that_is_left_out():
    cleric = {"name": "Cleric", "level": 4, "hit_die": 8, "attack": "medium", "good_saves": ["fortitude"]}
    table = Table(with_slots(1, 1, 1, saves={"will": 1}, classes=[cleric]), mana=0)
    assert [(save.name, save.bonus) for save in table.quote(FIREBALL).saves] == [("Fortitude", 4), ("Will", 1)]
    with pytest.raises(RuleError, match="`fortitude`"):
        Table(mage(saves={"will": 1}))


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        (mage(hp=50, max_hp=20), "`hp` is 50"),
        (mage(book={"slots": None, "base_slots": {1: 3}}), "its casting `ability`"),
        (mage(book={"slots": None, "base_slots": {1: 3}, "ability": "wis"}), "a score for `wis`"),
    ],
)
def test_a_likely_slip_is_named_where_a_person_typed_it_and_accepted_from_a_tabletop(sheet, named):
    assert Table(sheet)["max_mana"] > 0
    with pytest.raises(RuleError, match=named):
        check_typed(Sheet.from_dict(sheet))


def test_0_is_the_highest_face_of_a_d10_or_d100_and_spare_dice_are_mentioned():
    dice = Dice(no_more_dice, [0, 0, 4, 2])
    assert (dice.roll(10), dice.roll(100)) == (10, 100)
    assert dice.note() == "2 rolls entered from real dice; 2 spare rolls not needed (4, 2)"
