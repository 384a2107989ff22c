"""Sheets made from class tables. The expected figures are worked out from each game's rules."""

import pytest
from msgspec.structs import replace

from spellbridge.class_tables.catalogue import class_table, class_tables
from spellbridge.class_tables.levels import new_sheet, with_level_changed
from spellbridge.errors import UserError
from spellbridge.files.typed_spells import add_to
from spellrules import HouseRules, enlist, presets, standing
from spellrules.classes import figures
from spellrules.classes.sheet import Saves
from spellrules.mana.slots import daily_slots
from tests.bridge.requests import refusal

SCORES = {"dex": 12, "con": 14, "int": 18, "wis": 16, "cha": 14}


def made(id, level, max_hp=None, extra_slot=False):
    return new_sheet(class_table(id), name="Ash", level=level, abilities=SCORES, max_hp=max_hp, extra_slot=extra_slot)


def numbers(sheet):
    """Slots, caster level, hit points, and Fortitude, Reflex and Will."""
    (book,) = sheet.spellbooks
    saves = tuple(sum(figures.save(sheet, save).values()) for save in figures.SAVE_ABILITY)
    return daily_slots(sheet, book), book.caster_level, standing(enlist(sheet))["max_hp"], saves


@pytest.mark.parametrize(
    ("id", "level", "expected"),
    [
        ("pathfinder-wizard", 5, ({0: 4, 1: 4, 2: 3, 3: 2}, 5, 32, (3, 2, 7))),
        ("pathfinder-cleric", 3, ({0: 4, 1: 4, 2: 3}, 3, 24, (5, 2, 6))),
        ("pathfinder-paladin", 7, ({1: 2, 2: 1}, 4, 60, (9, 5, 10))),
        ("pathfinder-ranger", 3, ({}, 0, 28, (5, 4, 4))),
        ("3.5-sorcerer", 4, ({0: 6, 1: 7, 2: 4}, 4, 21, (3, 2, 7))),
        ("3.5-paladin", 8, ({1: 2, 2: 1}, 4, 68, (10, 5, 7))),
        ("5e-2014-sorcerer", 5, ({1: 4, 2: 3, 3: 2}, 5, 32, (5, 1, 3))),
        ("5e-2014-paladin", 6, ({1: 4, 2: 2}, 3, 52, (4, 3, 8))),
        ("5e-2014-ranger", 1, ({}, 0, 12, (2, 3, 3))),
        ("5e-2024-ranger", 1, ({1: 2}, 1, 12, (2, 3, 3))),
    ],
)
def test_a_class_and_a_level_give_her_figures(id, level, expected):
    assert numbers(made(id, level)) == expected


def test_only_a_class_with_that_choice_gets_the_extra_slot():
    assert numbers(made("pathfinder-wizard", 1, extra_slot=True))[0] == {0: 3, 1: 3}
    assert made("pathfinder-sorcerer", 1, extra_slot=True) == made("pathfinder-sorcerer", 1)


@pytest.mark.parametrize("id", class_tables())
def test_each_change_of_level_gives_the_sheet_of_that_level(id):
    for level in range(1, 20):
        assert with_level_changed(made(id, level), id, 1, "average") == made(id, level + 1)
        assert with_level_changed(made(id, level + 1), id, -1, "average") == made(id, level)
    with pytest.raises(UserError, match="from 1 to 20"):
        with_level_changed(made(id, 20), id, 1, "average")


def test_a_level_up_keeps_what_the_gm_edited():
    sheet = made("pathfinder-wizard", 4, max_hp=40)
    book = replace(sheet.spellbooks[0], base_slots={0: 4, 1: 6, 2: 2}, caster_level=5)
    edited = replace(sheet, spellbooks=(book,), saves=Saves(will=12))
    raised = with_level_changed(edited, book.id, 1, "average")
    assert numbers(raised) == ({0: 4, 1: 7, 2: 3, 3: 2}, 6, 46, (3, 2, 12))


@pytest.mark.parametrize("preset", [preset.id for preset in presets() if preset.id != "power-points"])
def test_every_class_plays_under_every_preset_for_spellcasters(preset):
    rules = HouseRules.from_dict({"preset": preset})
    for id in class_tables():
        enlist(made(id, 1), rules)
        assert (id, standing(enlist(made(id, 9), rules))["max_mana"] > 0) == (id, preset != "roll-to-cast")


@pytest.mark.parametrize(
    ("preset", "id", "level", "pool"),
    [
        ("deficit", "pathfinder-wizard", 5, 16),
        ("3.5-spell-points", "3.5-wizard", 5, 16 + 9),
        ("3.5-spell-points", "3.5-paladin", 10, 4 + 4),
        ("5e-spell-points", "5e-2014-wizard", 5, 27),
        ("5e-spell-points", "5e-2014-paladin", 5, 14),
    ],
)
def test_the_pool_is_that_of_the_preset(preset, id, level, pool):
    assert standing(enlist(made(id, level), HouseRules.from_dict({"preset": preset})))["max_mana"] == pool


def spells_of(id, text, prepared=True):
    sheet, problems = add_to(made(id, 1), None, text, prepared=prepared)
    (book,) = sheet.spellbooks
    return [(row.name, row.per_day) for row in book.prepared], [spell.name for spell in book.spells], problems


def test_listed_spells_are_prepared_as_her_class_prepares():
    text, known = "0: light\n1: shield x2", ["Light", "Shield"]
    assert spells_of("pathfinder-wizard", text) == ([("Light", 1), ("Shield", 2)], known, [])
    assert spells_of("pathfinder-wizard", text, prepared=False) == ([], known, [])
    assert spells_of("pathfinder-sorcerer", text) == ([], known, [])
    assert spells_of("pathfinder-wizard", "1: extended daze") == ([("Extended Daze", 1)], ["Daze"], [])
    assert spells_of("5e-2014-wizard", text) == ([("Shield", 1)], known, [])


@pytest.mark.parametrize(
    ("id", "text", "named"),
    [
        ("pathfinder-wizard", "1: shield x3", "3 spells to prepare, and she has 2 slots"),
        ("5e-2014-wizard", "2: web", "0 slots"),
    ],
)
def test_more_spells_than_she_can_prepare_are_asked_about(id, text, named):
    assert named in spells_of(id, text)[2][0]


async def test_a_draft_saves_nothing_and_names_what_the_tables_rules_would_refuse(gm):
    await gm.ask(type="set_rules", rules={"preset": "power-points"})
    query = {"type": "class_sheet", "class_table": "3.5-wizard", "name": "Ash", "level": 5, "abilities": SCORES}
    (draft,) = (await gm.ask(**query))["drafts"]
    assert "give points only to these: psion" in draft["problems"][0]
    (weak,) = (await gm.ask(**query | {"abilities": {"int": 4}}))["drafts"]
    assert (draft["notes"], "asks for Int 13" in weak["notes"][0]) == ([], True)
    assert (await gm.ask(type="state"))["casters"] == []
    assert "no class table" in (await refusal(gm, query | {"class_table": "3.5-baker"}))["message"]
