"""New sheets, rests, adjustments and undoing."""

import pytest

from spellrules import Adjust, Rest, RuleError
from tests.rules.table import Table, hedge_wizard, mage, spell

FIREBALL, HASTE = spell("fireball", 3), spell("haste", 3)


@pytest.mark.parametrize(("fields", "mana"), [({"set": -3}, -3), ({"grant": -6}, -2), ({"grant": 99}, 10)])
def test_the_gm_sets_or_grants_up_to_the_maximum(fields, mana):
    table = Table(mage(), mana=4)
    table.play(Adjust, reason="Ley line", **fields)
    assert (table["mana"], table.lines["Reason"]) == (mana, "Ley line")


@pytest.mark.parametrize(
    "fields", [{}, {"set": 1, "grant": 1}, {"set": 4}, {"set": -1}, {"set": 1, "resource": "mana"}]
)
def test_an_impossible_adjustment_is_an_error(fields):
    with pytest.raises(RuleError, match=r"`set`|`resource`"):
        Table(hedge_wizard()).play(Adjust, **fields)


def test_magic_power_is_never_below_0():
    table = Table(hedge_wizard())
    table.play(Adjust, grant=-9)
    assert (table["magic_power"], table.lines["Capped"]) == (0, "It stops at 0.")
    table.put(hedge_wizard(magic_force=1))
    assert table["magic_power"] == 0


def test_undo_works_after_the_tabletop_has_sent_the_changed_sheet():
    table = Table(mage(HASTE, temp_hp=2), mana=0)
    table.cast(FIREBALL, [2, 2, 2, 2])
    table.put(mage(HASTE | {"count": 0}, hp=28))
    assert (table["mana"], table["hp"], table.copies("haste", 3)) == (-5, 28, 0)
    table.undo()
    assert (table["mana"], table["hp"], table["temp_hp"], table.copies("haste", 3)) == (0, 30, 2, 1)


def test_a_discard_that_the_sheet_cannot_count_is_remembered_until_a_rest():
    def sheet(*prepared):
        return mage(*prepared, book={"counts_on_sheet": False})

    table = Table(sheet(HASTE))
    table.cast(FIREBALL)
    table.put(sheet())
    table.put(sheet(HASTE))
    assert table.copies("haste", 3) == 0
    table.put(sheet())
    table.play(Rest)
    table.put(sheet(HASTE))
    assert table.copies("haste", 3) == 1


def test_a_sheet_that_briefly_loses_its_spellbook_does_not_come_back_rested():
    table = Table(mage(), mana=2)
    table.put(mage(spellbooks=[]))
    table.put(mage())
    assert table["mana"] == 2


def test_fewer_copies_on_a_new_sheet_stay_fewer_after_a_rest():
    table = Table(mage(HASTE | {"count": 2}))
    table.put(mage(HASTE | {"count": 1}))
    table.play(Rest)
    assert table.copies("haste", 3) == 1
