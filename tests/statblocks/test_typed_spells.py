"""Lists of spells as people type them."""

import pytest

from spellbridge.errors import UserError
from spellbridge.files import typed_spells

SPELLS = {("Light", 0, 1), ("Magic Missile", 1, 2), ("Shield", 1, 1), ("Summon Monster III", 3, 1)}
LISTS = [
    "0: light\n1: magic missile x2, shield\n3: summon monster III",
    "Cantrips (at will): Light\n1st level (4 slots): Magic Missile (2), Shield\n3rd-level spells: summon monster iii",
    "3rd—summon monster III\n1st—magic missile (2, DC 14),\nshield\n0 (at will)—light",
    "Level 0 - light\r\n\r\nLvl 1 = 2x magic missile; shield.\r\nL3 summon monster III",
    "Spells prepared\nCANTRIPS\n• Light\nFirst:\n- Magic Missile (2)\n- Shield\n## Level 3\n1. Summon Monster III",
    "Light 0\nMagic Missile 1 x2\nShield - 1st\nSummon Monster III, level 3",
    "Light (cantrip), Magic Missile (1), Magic Missile (1), Shield (1st level), Summon Monster III [3]",
    "\ufeffSpell\tLevel\nLight\t0\nMagic Missile\t1\nMagic Missile\t1\nShield\t1\nSummon Monster III\t3\n",
    'Name,Level\n"Light",0\nMagic Missile,1\nMagic Missile,1\nShield,1\nSummon Monster III,3',
    "0 light\n1 magic missile×2\n1\tshield\n3, summon monster III",
    "| Spell | Level |\n|---|---|\n| Light | 0 |\n| Magic Missile x2 | 1 |\n| Shield | 1 |\n| Summon Monster III | 3 |",
    "0: light; 1: magic missile x2, shield; 3: summon monster III",
    "Cantrips: light. 1st: magic missile x2, and shield. Level 3: summon monster III",
]


@pytest.mark.parametrize("text", LISTS)
def test_a_list_reads_the_same_however_it_is_typed(text):
    spells, problems = typed_spells.read(text)
    copies = {(one.name, one.level, sum(s.copies for s in spells if s.name == one.name)) for one in spells}
    assert (copies, problems) == (SPELLS, [])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("fireball", "fireball"),
        ("1. Fireball\n2. Shield", "1. Fireball"),
        ("Fireball 3\nShield", "Shield"),
        ("1st: magic\nmissile", "missile"),
        ("Level 1\n2 sleep", "2 sleep"),
        ("Level 12: wish", "wish"),
        ("Fireball, Haste 3", "Fireball"),
        ("1: sleep or shield", "sleep or shield"),
    ],
)
def test_what_is_unclear_is_named(text, named):
    assert named in typed_spells.read(text)[1][0]


def test_headings_say_which_spells_are_prepared():
    spells, _ = typed_spells.read("1: shield\nSpellbook:\n1: sleep\nPrepared: 2nd: web")
    assert [(one.name, one.prepared) for one in spells] == [("Shield", True), ("Sleep", False), ("Web", True)]


def test_a_name_that_begins_like_a_level_is_a_name():
    spells, _ = typed_spells.read("Second Wind 2\nFirst World Revisions 5")
    assert [(one.name, one.level) for one in spells] == [("Second Wind", 2), ("First World Revisions", 5)]


def test_too_long_a_list_is_refused():
    with pytest.raises(UserError, match="20,000"):
        typed_spells.read("1: shield\n" * 2001)
