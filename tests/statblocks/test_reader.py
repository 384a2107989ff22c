"""One stat block in the shapes in which it arrives from pages and PDFs."""

import re
import textwrap

import pytest

from spellbridge.bundled import FIXTURES
from spellbridge.errors import UserError
from spellbridge.files.statblocks import reader, spell_list
from spellrules import enlist, standing

BLOCK = (FIXTURES / "stat-block.txt").read_text(encoding="utf-8")


def read_one(text):
    (block,) = reader.read(text)
    return block


def wrapped(width):
    return lambda text: "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines())


def test_a_stat_block_gives_a_hidden_caster_with_her_books_and_abilities():
    block = read_one(BLOCK)
    sheet, (cleric, sorcerer) = block.sheet, block.sheet.spellbooks
    assert (sheet.name, sheet.hidden, sheet.hp, sheet.level) == ("Marsh Oracle", True, 58, 8)
    assert (sheet.saves.fortitude, sheet.saves.reflex, sheet.saves.will, sheet.abilities["wis"]) == (7, -1, 10, 17)
    assert (cleric.casting, cleric.slots, cleric.caster_level) == ("prepared", {0: 3, 1: 5, 2: 4, 3: 3}, 5)
    assert (cleric.tradition, cleric.ability, cleric.concentration) == ("divine", "wis", 8)
    assert [(row.name, row.count, row.per_day) for row in cleric.prepared if row.level == 2] == [
        ("Fog Cloud", 1, 1),
        ("Hold Person", 2, 2),
        ("Extended Bless", 0, 1),
    ]
    assert (sorcerer.casting, sorcerer.slots[1], len(sorcerer.spells)) == ("spontaneous", 6, 5)
    assert [(a.name, a.per_day, a.passive, a.uses_note) for a in sheet.special_abilities] == [
        ("Detect Poison", None, True, None),
        ("Icicle", 6, False, None),
        ("Augury", None, False, "1/week"),
    ]
    assert standing(enlist(sheet))["max_mana"] == 28
    assert (block.problems, ["Extended Bless" in note for note in block.notes]) == ([], [True])


SHAPES = {
    "wide PDF column": wrapped(60),
    "narrow PDF column": wrapped(28),
    "empty lines": lambda text: text.replace("\n", "\r\n\r\n"),
    "one line": lambda text: text.replace("\n", " "),
    "capital headings": lambda text: re.sub(
        r"(?m)^(Marsh Oracle|Defense|Offense|Tactics|Statistics|.* (Prepared|Known|Abilities))",
        lambda m: m[0].upper(),
        text,
    ),
    "hyphens": lambda text: re.sub("[—–]", "-", text),
    "spaced dashes": lambda text: text.replace("—", " – ").replace(" –1", " −1"),
    "double hyphens": lambda text: text.replace("—", "--"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "broken words": lambda text: text.replace("enfeeblement", "enfee-\nblement").replace("2nd—", "2nd—\n"),
    "ligatures and superscripts": lambda text: text.replace("mistD", "mistᴰ").replace("3rd", "3ʳᵈ"),
    "source marks": lambda text: (
        text.replace("push", "pushAPG")
        .replace("III", "IIIUM")
        .replace("cloudD", "cloud APG, D")
        .replace("wounds", "wounds*")
    ),
    "flavour first": lambda text: "She smells of peat, and waits.\nThe title is below.\n" + text,
    "an unknown part": lambda text: text.replace("Bloodline aquatic", "Favoured Terrain marsh, river"),
    "tab before CR": lambda text: text.replace(" CR", "\tCR"),
    "CR on its own line": lambda text: text.replace(" CR", "\nCR"),
    "a title in small letters": lambda text: text.replace(" CR 7", " Cr 7"),
    "a title run together": lambda text: text.replace(" CR 7", "CR7"),
    "a mythic title": lambda text: text.replace("CR 7", "CR 7/MR 2").replace("missile", "missileM"),
    "a source line": lambda text: text.replace("XP", "Source Book of Fens pg. 12\nXP"),
    "an archetype in a heading": lambda text: text.replace("Cleric Spells", "Cleric (Fen Warden) Spells"),
    "short headings": lambda text: text.replace("Spells Prepared", "Spells").replace("Spells Known", "Spells"),
    "a heading's words in a sentence": lambda text: text.replace("+10", "+10; +2 vs. spell-like abilities"),
    "a heading's words in a feat": lambda text: text + "Feats Empower Spell-Like Ability (cloudkill), Dodge",
    "scores run together": lambda text: text.replace(", Wis", ",Wis"),
    "a character builder's": lambda text: (
        text.replace("+7, Ref –1, Will +10", "7, Ref -1, Will 10")
        .replace("Spells Known (CL 3rd", "spells known (CL 3")
        .replace("0 (at will)—daze (DC 11), mage hand", "0th (at will)- Daze (DC 11); Mage Hand;")
    ),
    "bold labels": lambda text: re.sub(r"(?m)^(hp|Fort|Cleric Spells Prepared)", r"**\1**", text),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_it_reads_the_same_in_any_shape(shape):
    assert read_one(SHAPES[shape](BLOCK)) == read_one(BLOCK)


def test_several_stat_blocks_give_several_casters():
    names = [block.sheet.name for block in reader.read(BLOCK + BLOCK.replace("Marsh Oracle", "Fen Witch"))]
    assert names == ["Marsh Oracle", "Fen Witch"]


def test_a_book_without_a_label_takes_the_only_class_and_otherwise_none():
    one = read_one("Ghost CR 3\nElf necromancer 3\nhp 9\nFort +0, Will +1\nSpells Prepared (CL 3rd)\n1st—shield")
    assert (one.sheet.spellbooks[0].name, one.sheet.spellbooks[0].ability) == ("Wizard", "int")
    dragon = read_one("Dragon CR 9\nhp 99\nFort +9, Will +9\nSpells Known (CL 3rd)\n1st (6/day)—shield")
    assert (dragon.sheet.spellbooks[0].ability, "class is not known" in dragon.notes[-1]) == (None, True)


@pytest.mark.parametrize(
    ("classes", "heading", "expected"),
    [
        ("paladin of the dawn 8", "Spells Prepared", ("paladin", "divine", "cha", 8)),
        ("alchemist (mixer) 5", "Alchemist Extracts Prepared", ("alchemist", None, "int", None)),
        ("fighter 2/witch 5", "Spells Prepared", ("witch", "arcane", "int", None)),
    ],
)
def test_a_book_takes_its_facts_from_its_class(classes, heading, expected):
    text = f"Ash CR 4\nElf {classes}\nhp 9\nFort +0, Will +1\n{heading} (CL 5th)\n1st—bless"
    (book,) = read_one(text).sheet.spellbooks
    assert (book.class_name, book.tradition, book.ability, book.class_level) == expected


def test_abilities_that_are_at_will_or_counted_in_rounds_keep_their_own_rows():
    block = read_one(BLOCK.replace("Constant", "At-will").replace("1/week", "5 rounds/day"))
    assert [(one.per_day, one.uses_note) for one in block.sheet.special_abilities] == [
        (None, None),
        (6, None),
        (None, "5 rounds/day"),
    ]


def test_a_run_of_capitals_that_could_be_cut_into_source_marks_in_countless_ways_is_read_all_the_same():
    listed, unread = spell_list.read("a" + "S" * 55 + "1")
    assert (listed, len(unread)) == ([], 1)


@pytest.mark.parametrize(
    ("listed", "known"),
    [
        ("maximized fireball", ("Fireball", 3)),
        ("quickened silent sleep", ("Sleep", 1)),
        ("extended silent image", ("Silent Image", 5)),
        ("heightened web", ("Heightened Web", 6)),
    ],
)
def test_a_spell_with_metamagic_fills_its_slot_and_is_known_at_its_own_level(listed, known):
    (book,) = read_one(f"Ash CR 4\nhp 9\nSpells Prepared (CL 11th)\n6th—{listed}").sheet.spellbooks
    (row,), (spell,) = book.prepared, book.spells
    assert (row.id, row.name, row.level, (spell.name, spell.level)) == (spell.id, listed.title(), 6, known)


def test_prepared_spells_with_slots_a_day_are_a_hybrid_book():
    book = read_one(BLOCK.replace("Sorcerer Spells Known", "Arcanist Spells Prepared")).sheet.spellbooks[1]
    assert (book.casting, book.slots[1], len(book.prepared)) == ("hybrid", 6, 5)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("1st (6/day)", "1st", "spells per day are missing"),
        ("1st (6/day)", "1st (2 remaining)", "spells per day are missing"),
        ("dispel magic", "dispel magic or prayer", "dispel magic or prayer"),
        ("(2, DC 15)", "(2, DC 15", "could not be read"),
        ("2nd—fog", "3rd—fog", "no spell level of its own"),
        ("2nd—fog", "fog", "no line for spell level 2"),
        ("(2, DC 15),", "(2, DC 15)", "could not be read"),
        ("Cleric Spells Prepared (CL 5th; concentration +8)", "Special Attacks none", "no heading above it"),
        ("Sorcerer Spells", "hp 12\nSorcerer Spells", "two casters"),
        ("hp 58", "", "hit points are missing"),
        (", Will +10", "", "saves are missing"),
    ],
)
def test_what_is_ambiguous_or_missing_is_named(old, new, named):
    assert named in " ".join(read_one(BLOCK.replace(old, new)).problems)


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("death war dD, slay living D (2, DC 21)", [("Death Ward", 1, 0), ("Slay Living", 2, 0)]),
        ("summon monster IVD, beast shape I", [("Summon Monster IV", 1, 0), ("Beast Shape I", 1, 0)]),
        ("bear’s endurance ×2, shield (3; 1 already cast)", [("Bear’s Endurance", 2, 0), ("Shield", 3, 1)]),
        ("cure light wounds, mass (DC 19), 2 open slots", [("Mass Cure Light Wounds", 1, 0), ("", 2, 0)]),
        ("beast shape II ID, ego whip IOA", [("Beast Shape III", 1, 0), ("Ego Whip I", 1, 0)]),
        ("repel metal or stone, confusion4th", [("Repel Metal or Stone", 1, 0), ("Confusion", 1, 0)]),
        ("burning hands (cold; DC 15 [DC 17 in fog])", [("Burning Hands", 1, 0)]),
    ],
)
def test_a_list_gives_each_spell_with_its_copies(items, expected):
    listed, unread = spell_list.read(items)
    assert ([(spell.name, spell.copies, spell.cast) for spell in listed], unread) == (expected, [])


@pytest.mark.parametrize(("text", "named"), [("Dear diary", "no Pathfinder stat block"), ("hp 1 " * 20_000, "50,000")])
def test_other_text_is_refused(text, named):
    with pytest.raises(UserError, match=named):
        reader.read(text)
