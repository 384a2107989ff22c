"""Loading a party file again: what changed in the file applies, and nothing else does."""

import pytest

from spellbridge.files import typed_toml
from spellbridge.files.party_file import Party
from spellbridge.files.party_merge import Remaining, merged
from spellrules import Delta, HouseRules, enlist

RULES = HouseRules()
FILE = """[[caster]]
name = "Mira"
hp = 32
temp_hp = 5
saves = { fortitude = 3, will = 6 }
gear = { materials = { Diamond = 3 } }
special_abilities = [{ name = "Ray", per_day = 4, left = 4 }]
metatholm = { magic_force = 4, life_force = 10, foci = { Body = 4 } }
[[caster.spellbooks]]
name = "Wizard"
casting = "prepared"
slots = { 1 = 4 }
prepared = [{ name = "Sleep", level = 1, count = 2 }, { name = "Shield", level = 1 }, { name = "Shield", level = 1 }]
spells = [{ name = "Light", level = 0 }]
"""
HP, LIFE, DIAMOND, RAY = ("hp",), ("life_force",), ("materials", "diamond"), ("uses", "ray")
SLEEP, SHIELD = (("prepared", "wizard", spell, "1") for spell in ("sleep", "shield"))
SPENT = {HP: -12, ("temp_hp",): -5, LIFE: -10, DIAMOND: -2, RAY: -3, SLEEP: -2, SHIELD: -1, ("mana",): -3}


def sheet(*edit):
    return typed_toml.parse(FILE.replace(*edit) if edit else FILE, Party, "party.toml").caster[0]


def counts(caster):
    return {key: Remaining(caster.left(key), caster.maximum(key)) for key in caster.stock}


def reloaded(caster, in_file, last_loaded):
    return enlist(merged(in_file, last_loaded, caster.sheet, counts(caster), RULES), RULES, caster)


@pytest.fixture
def worn():
    return enlist(sheet()).after(Delta(SPENT))[0]


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ('{ name = "Light"', '{ name = "Daze", level = 0 }, { name = "Light"', {}),
        ("hp = 32", "hp = 38", {HP: (26, 38)}),
        ("hp = 32", "hp = 10", {HP: (1, 10)}),
        ("hp = 32", "hp = 7\nmax_hp = 32", {HP: (7, 32)}),
        ("hp = 32", "hp = 32\nmax_hp = 40", {HP: (20, 40)}),
        ("life_force = 10", "life_force = 12", {LIFE: (0, 12)}),
        ("count = 2", "count = 3", {SLEEP: (1, 3)}),
        ("count = 2", "count = 1", {SLEEP: (0, 1)}),
        ("Diamond = 3", "Diamond = 5", {DIAMOND: (5, 5)}),
        ("per_day = 4", "per_day = 6", {RAY: (1, 6)}),
        ("{ 1 = 4 }", "{ 1 = 5 }", {("mana",): (2, 5)}),
    ],
)
def test_only_the_count_that_changed_in_the_file_moves(worn, old, new, changes, is_known):
    assert counts(reloaded(worn, sheet(old, new), sheet() if is_known else None)) == counts(worn) | changes


def test_a_change_is_taken_back_by_changing_the_file_back(worn):
    mistyped = sheet("hp = 32", "hp = 320")
    assert counts(reloaded(reloaded(worn, mistyped, sheet()), sheet(), mistyped)) == counts(worn)


def test_edits_at_the_table_stay_beside_those_in_the_file():
    edited = FILE.replace("will = 6", "will = 9").replace('"Light", level = 0', '"Fly", level = 3')
    at_table = enlist(typed_toml.parse(edited, Party, "the table").caster[0])
    in_file = sheet("fortitude = 3", "fortitude = 4")
    assert reloaded(at_table, in_file, sheet()).sheet.saves == sheet("= 3, will = 6", "= 4, will = 9").saves
    in_file = sheet('{ name = "Light"', '{ name = "Daze", level = 0 }, { name = "Light"')
    assert [spell.id for spell in reloaded(at_table, in_file, sheet()).sheet.spellbooks[0].spells] == ["daze", "fly"]
