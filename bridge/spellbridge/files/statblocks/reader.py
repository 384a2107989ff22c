"""From pasted text to sheets, each with what was not understood."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from spellbridge.errors import UserError
from spellbridge.files.statblocks import books, sections, spell_list
from spellbridge.files.statblocks.books import Remarks
from spellbridge.files.statblocks.sections import Section
from spellbridge.files.text import clipped
from spellrules import RuleError, Sheet
from spellrules.values import id_from

MAX_CHARACTERS = 50_000
MAX_BLOCKS = 200

_HP = re.compile(r"(?i)\b(?:hp|hit points):?\s?(\d{1,4})\b")
_SAVES = {
    save: re.compile(rf"(?i)\b(?:{words}):?\s?([+-]\s?\d{{1,2}})\b")
    for save, words in (("fortitude", "fort|fortitude"), ("reflex", "ref|reflex"), ("will", "will"))
}
# Character builders leave the plus signs out. Only all three saves in a row are then safe to take.
_UNSIGNED_SAVES = re.compile(r"(?i)\bfort:? (-?\d{1,2})[,;]?\sref:? (-?\d{1,2})[,;]?\swill:? (-?\d{1,2})\b")
_SCORE_NAMES = ("str", "dex", "con", "int", "wis", "cha")
_SCORES = re.compile(
    r"[,;]?\s?".join(rf"{name}:?\s?(\d{{1,3}}|-+)\**(?:\s?\([^()]*\))?" for name in _SCORE_NAMES), re.IGNORECASE
)
_HP_LINE = re.compile(r"(?im)^hp:? ?\d")
_AFTER_THE_SPELLS = re.compile(r"(?im)^(?:tactics|statistics|str \d)")
_TACTICS = re.compile(r"(?i)\b(?:before combat|during combat|base statistics)\b")


class StatBlock(Struct):
    sheet: Sheet
    """All that was understood. The caster is hidden, as a stat block is usually the GM's own."""
    notes: list[str]
    """What was left out or taken in a certain way."""
    problems: list[str]
    """What must be answered before the sheet is right."""


def read(text: str) -> list[StatBlock]:
    """Raises `UserError` if the text holds no stat block of a caster."""
    # Cleaning may make a text longer, since it spells ligatures out.
    if len(text) > MAX_CHARACTERS or len(text := sections.cleaned(text)) > MAX_CHARACTERS:
        raise UserError(f"The text has more than {MAX_CHARACTERS:,} characters. Give fewer stat blocks at a time.")
    if not _HP.search(text) and not any(sections.sections(text)):
        raise UserError('This is no Pathfinder stat block: it has no hit points, as in "hp 37", and no list of spells.')
    blocks = list(sections.blocks(text))
    if len(blocks) > MAX_BLOCKS:
        raise UserError(f"The text has more than {MAX_BLOCKS} stat blocks. Give fewer at a time.")
    return [_read_block(name, block) for name, block in blocks]


def _read_block(name: str | None, block: str) -> StatBlock:
    remarks = Remarks()
    if name is None:
        name = block.partition("\n")[0][:60]
        if not name or re.search(r"\d", name):
            name = "Unnamed caster"
        remarks.notes.append(f'There is no title such as "Lich CR 12", so the name is taken to be "{clipped(name)}".')
    sheet: dict[str, Any] = {"name": spell_list.title(name) if name.isupper() else name, "hidden": True}
    sheet |= _figures(block, remarks)

    levels, found = books.class_levels(_HP.split(block, 1)[0]), list(sections.sections(block))
    remarks.problems += _out_of_place(block, found)
    spellbooks, abilities = [], []
    for section in found:
        if section.kind == "psychic magic":
            remarks.notes.append("Psychic Magic has no spell slots, and is left out.")
        elif "like" in section.kind:
            abilities += books.abilities(section, remarks)
        else:
            spellbooks.append(books.spellbook(section, levels, remarks))
    if not (spellbooks or abilities or remarks.problems):
        remarks.problems.append('There is no heading such as "Spells Prepared (CL 7th)" or "Spells Known (CL 7th)".')
    sheet |= {"spellbooks": _with_own_ids(spellbooks), "special_abilities": _with_own_ids(abilities)}
    try:
        return StatBlock(Sheet.from_dict(sheet), remarks.notes, remarks.problems)
    except RuleError as error:
        raise UserError(f"The stat block of {clipped(name)} has a figure that is out of range: {error}") from None


def _out_of_place(block: str, found: list[Section]) -> Iterator[str]:
    """The problems of spells that would otherwise be dropped, or be given to the wrong caster."""
    _, *after_each_hp = _HP_LINE.split(block, 2)
    if len(after_each_hp) > 1 and any(sections.sections(after_each_hp[1])):
        yield 'There are hit points twice. If these are two casters, give each a title such as "Lich CR 12".'
    lines = sections.lines_of_spells(_AFTER_THE_SPELLS.split(block, 1)[0])
    if len(lines) > sum(1 for section in found for row in section.rows if row.level):
        yield 'A line of spells has no heading above it, such as "Wizard Spells Prepared (CL 7th)".'


def _figures(block: str, remarks: Remarks) -> dict[str, Any]:
    """The figures under Defense. Those under Tactics are without the spells that are already running."""
    defense = _TACTICS.split(block, 1)[0]
    figures: dict[str, Any] = {}
    if hp := _HP.search(defense):
        figures |= {"hp": int(hp[1]), "max_hp": int(hp[1])}
    else:
        remarks.problems.append('The hit points are missing. Write them as in "hp 37".')
    saves = {
        save: int("".join(found[1].split())) for save, pattern in _SAVES.items() if (found := pattern.search(defense))
    }
    if unsigned := _UNSIGNED_SAVES.search(defense):
        saves = dict(zip(_SAVES, map(int, unsigned.groups()), strict=True))
    if {"fortitude", "will"} <= saves.keys():
        figures["saves"] = saves
    else:
        remarks.problems.append('The saves are missing. Write them as in "Fort +5, Ref +7, Will +10".')
    if all_scores := _SCORES.findall(block):
        scores = zip(_SCORE_NAMES, all_scores[-1], strict=True)
        figures["abilities"] = {name: int(score) for name, score in scores if score.isdigit()}
    else:
        remarks.notes.append("There are no ability scores, so save DCs on cards count each as 10.")
    if dice := re.search(r"\(([^()]*\dd\d[^()]*)\)", defense[hp.end() :][:80] if hp else ""):
        hit_dice = re.search(r"(\d+) HD", dice[1])
        figures["level"] = int(hit_dice[1]) if hit_dice else sum(map(int, re.findall(r"(\d+)d\d", dice[1])))
    return figures


def _with_own_ids(things: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Two books, or two abilities, may have one name."""
    taken: dict[str, int] = {}
    for thing in things:
        id = id_from(thing["name"])
        taken[id] = taken.get(id, 0) + 1
        thing["id"] = id if taken[id] == 1 else f"{id}-{taken[id]}"
    return things
