"""Turns a stat block's sections into spellbooks and spell-like abilities, as a sheet has them."""

import re
from typing import Any

from msgspec import Struct

from spellbridge.files.statblocks import spell_list
from spellbridge.files.statblocks.metamagic import plain_spell
from spellbridge.files.statblocks.sections import ListRow, Section
from spellbridge.files.text import clipped
from spellrules.values import counted, id_from

_SCHOOLS = "abjurer conjurer diviner enchanter evoker illusionist necromancer transmuter universalist"
_CASTING: dict[tuple[str | None, str], str] = {
    ("arcane", "int"): "wizard witch magus arcanist",
    ("arcane", "cha"): "sorcerer bard summoner skald bloodrager",
    ("divine", "wis"): "cleric druid ranger inquisitor shaman warpriest hunter adept",
    ("divine", "cha"): "paladin antipaladin oracle",
    (None, "int"): "alchemist investigator psychic occultist",
    (None, "wis"): "spiritualist",
    (None, "cha"): "mesmerist medium",
}
_CLASSES = {name: facts for facts, names in _CASTING.items() for name in names.split()}
# Their caster level is below their class level, and some house rules read a table by the class level.
_LATE_CASTERS = ("paladin", "antipaladin", "ranger")


class Remarks(Struct):
    notes: list[str] = []
    """What was left out or taken in a certain way. The sheet is usable as it is."""
    problems: list[str] = []
    """What must be answered before the sheet is right."""


def spellbook(section: Section, classes: dict[str, int], remarks: Remarks) -> dict[str, Any]:
    """`classes` has the level of each casting class that the stat block names."""
    only_class = next(iter(classes)) if len(classes) == 1 else None
    class_name = _class_in(section.label) if section.label else only_class
    name = spell_list.title(section.label or class_name or "Spells")
    has_daily_slots = any(_per_day(row) is not None for row in section.rows if row.level)
    casting = "hybrid" if "prepared" in section.kind and has_daily_slots else "prepared"
    if "known" in section.kind or ("prepared" not in section.kind and has_daily_slots):
        casting = "spontaneous"
    book: dict[str, Any] = {"name": name, "casting": casting, "slots": {}, "prepared": [], "spells": []}
    book["prepares_cantrips"] = casting != "spontaneous" and any(row.level == 0 for row in section.rows)
    if class_name:
        book["class"], (book["tradition"], book["ability"]) = class_name, _CLASSES[class_name]
    else:
        remarks.notes.append(
            f"{name}: the class is not known, so the tradition and casting ability are left empty. "
            'To give them, put a class before the heading, as in "Sorcerer Spells Known".'
        )
    if class_name in _LATE_CASTERS and class_name in classes:
        book["class_level"] = classes[class_name]
    if level := re.search(r"(?i)(?:CL|caster\slevel):?\s*(\d{1,2})", section.facts):
        book["caster_level"] = int(level[1])
    if concentration := re.search(r"(?i)concentration:?\s*([+-]?\d{1,3})", section.facts):
        book["concentration"] = int(concentration[1])

    if section.leftover or not section.rows:
        remarks.problems.append(f'{name}: "{clipped(section.leftover)}" is not a spell level with its spells.')
    for row in section.rows:
        if row.level is None or str(row.level) in book["slots"]:
            remarks.problems.append(f'{name}: "{clipped(row.items)}" has no spell level of its own.')
        else:
            _add_level(book, row, remarks)
    levels = sorted(int(level) for level in book["slots"] if level != "0")
    if missing := [str(level) for level in range(1, max(levels, default=0)) if level not in levels]:
        remarks.problems.append(f"{name}: there is no line for spell level {' or '.join(missing)}.")
    return book


def _add_level(book: dict[str, Any], row: ListRow, remarks: Remarks) -> None:
    where = f"{book['name']}, level {row.level}"
    listed, unread = spell_list.read(row.items)
    remarks.problems += [f'{where}: "{clipped(item)}" could not be read as one spell.' for item in unread]
    slots = sum(spell.copies for spell in listed) if book["casting"] == "prepared" else _per_day(row)
    if slots is None and row.level:
        remarks.problems.append(f'{where}: the spells per day are missing. Write them as in "3rd (4/day)".')
    elif "remaining" in row.slots:
        remarks.notes.append(f"{where}: some slots are already spent, but the pool starts full.")
    book["slots"][str(row.level)] = slots or 0
    ids = {known["id"] for known in book["spells"]}
    for spell in listed:
        if not spell.name:
            remarks.notes.append(f"{where}: {counted(spell.copies, 'slot')} with no spell named.")
            continue
        name, level = spell.name, row.level or 0
        if book["casting"] == "prepared":
            name, level = plain_spell(name, level)
        known = {"id": id_from(name), "name": name, "level": level}
        if known["id"] not in ids:
            ids.add(known["id"])
            book["spells"].append(known)
        if book["casting"] != "spontaneous":
            copies = {"count": spell.copies - spell.cast, "per_day": spell.copies}
            book["prepared"].append({"id": known["id"], "name": spell.name, "level": row.level} | copies)
        if spell.cast:
            remarks.notes.append(f"{where}: {spell.name} is already cast. Its copy is spent, but the pool starts full.")


def abilities(section: Section, remarks: Remarks) -> list[dict[str, Any]]:
    found = []
    if section.leftover:
        remarks.notes.append(f'Spell-like abilities: "{clipped(section.leftover)}" is left out.')
    for row in section.rows:
        listed, unread = spell_list.read(row.items)
        remarks.notes += [f'Spell-like abilities: "{clipped(item)}" is left out.' for item in unread]
        count, _, period = row.frequency.partition("/")
        if not row.frequency:
            remarks.notes.append(f'Spell-like abilities: "{clipped(row.items)}" has no uses a day, and is left out.')
            continue
        uses: dict[str, Any] = {"passive": row.frequency == "constant"}
        if period:
            uses |= {"per_day": int(count)} if period == "day" and count.isdigit() else {"uses_note": row.frequency}
        found += [
            {"name": one.name, "category": "spell_like", "save_dc": one.save_dc} | uses for one in listed if one.name
        ]
    return found


def _per_day(row: ListRow) -> int | None:
    found = re.search(r"(?i)^(\d{1,2})$|(\d{1,2}) ?(?:/ ?|per )day", row.slots)
    return int(found[1] or found[2]) if found else None


def _class_in(words: str) -> str | None:
    for word in re.findall("[a-z]+", words.lower()):
        if word in _CLASSES or word in _SCHOOLS.split():
            return word if word in _CLASSES else "wizard"
    return None


def class_levels(preamble: str) -> dict[str, int]:
    """The casting classes in the text above the hit points, as in "cleric of the sun 5/witch (hedge witch) 2"."""
    found = re.findall(r"(?i)\b([a-z]+)(?: of(?: [a-z'-]+){1,4})?(?: \([^()]*\))? (\d{1,2})\b", preamble)
    return {name: int(level) for word, level in found if (name := _class_in(word))}
