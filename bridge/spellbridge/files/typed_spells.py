"""Reads a list of spells as a person types it, and adds them to a spellbook. What is ambiguous is named."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from spellbridge.errors import UserError
from spellbridge.files.statblocks import spell_list
from spellbridge.files.statblocks.metamagic import plain_spell
from spellbridge.files.statblocks.sections import cleaned
from spellbridge.files.text import clipped
from spellrules import Sheet
from spellrules.classes.spell import Spell
from spellrules.mana.slots import daily_slots, find_book
from spellrules.mana.spellbook import Prepared, Spellbook
from spellrules.values import counted

MAX_CHARACTERS = 20_000
_MAX_LINE = 2_000

_ORDINALS = ("zero", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_LEVEL_IN_WORDS = (
    r"(?:(?:spell )?(?:level|lvl|lv|l)\.?:? ?\d|\d(?:st|nd|rd|th)(?:[ -](?:level|lvl))?|\d[ -](?:level|lvl)"
    rf"|(?:{'|'.join(_ORDINALS)})(?:[ -]level|(?= ?[:(-]|$))|cantrips?|orisons?|knacks?)"
)
_LEVEL_FIRST = re.compile(
    rf"(?i)(?:(?P<words>{_LEVEL_IN_WORDS})|(?P<digit>\d)(?! ?[x×] ))(?![\w/])(?: spells)? ?(?:\([^()]*\))?"
    r"(?P<mark>[ :=,;|.)-]*)"
)
_COPIES = r"(?P<copies>(?: ?[x×] ?\d{1,2}| ?\([x×] ?\d{1,2}\))?)"
_LEVEL_LAST = re.compile(
    rf"(?i)[ :=,|(\[-]{{1,4}}(?:(?P<words>{_LEVEL_IN_WORDS})|(?<![x×] )(?P<digit>\d))(?: spell)?[)\]]?{_COPIES}\.?$"
)
_BETWEEN_SPELLS = re.compile(r"(?i)[,;] ?+(?!\d(?![x×])|(?:level|lvl) ?\d|cantrip|mass$|greater$|lesser$)(?![^()]*\))")
_HEADING = re.compile(
    r"(?i)(?:(?:\w+ )?spells )?(?:(?P<prepared>prepared|memori[sz]ed)|known|(?:in (?:her |his )?)?spell ?book)"
    r"(?: spells)?(?: \([^()]*\))?(?::|$) ?"
)
_COLUMN_TITLES = re.compile(r"(?i)(?:(?:spells?|name|level|list)[ ,;|:]*){1,4}")
_NEXT_LEVEL = re.compile(rf"(?i)\n|[.,;] (?=(?:{_LEVEL_IN_WORDS}|\d) ?: ?[^\W\d])")
_BULLET = re.compile(r"^[-*•·#>|\s]+")
_NUMBERING = re.compile(r"^\d{1,2}[.)] ")


class TypedSpell(Struct, frozen=True, kw_only=True):
    name: str
    level: int
    copies: int
    prepared: bool


def read(text: str, *, prepared: bool = True) -> tuple[list[TypedSpell], list[str]]:
    """The spells and the problems. `prepared` holds until a heading such as "Known" says otherwise."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"The list of spells has more than {MAX_CHARACTERS:,} characters.")
    spells: list[TypedSpell] = []
    problems: list[str] = []
    heading: int | None = None
    for line in _lines(text):
        if kind := _HEADING.match(line):
            prepared, heading, line = bool(kind["prepared"]), None, line[kind.end() :]
        if not line or _COLUMN_TITLES.fullmatch(line):
            continue
        if len(line) > _MAX_LINE:
            problems.append(f'"{clipped(line)}" is longer than {_MAX_LINE:,} characters. Break it into several lines.')
            continue
        first = _LEVEL_FIRST.match(line)
        if first and first.end() == len(line):
            heading = _level(first)
            continue
        if first and (first["words"] or ":" in first["mark"]):
            heading = None
        for level, items in _by_level(line, heading):
            if level is None:
                problems.append(
                    f'The level of "{clipped(items)}" is not clear. Write it as in "3rd: fireball, haste x2".'
                )
                continue
            listed, unread = spell_list.read(items)
            problems += [f'"{clipped(item)}" could not be read as one spell.' for item in unread]
            spells += [
                TypedSpell(name=one.name, level=level, copies=one.copies, prepared=prepared)
                for one in listed
                if one.name
            ]
    return spells, problems


def _lines(text: str) -> list[str]:
    """Without bullets or a table's borders. A line that ends in a comma goes on in the next."""
    lines = [_BULLET.sub("", line).replace('"', "").rstrip("| ") for line in _NEXT_LEVEL.split(cleaned(text))]
    joined: list[str] = []
    for line in filter(None, lines):
        if joined and joined[-1].endswith(",") and not _LEVEL_FIRST.match(line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _by_level(line: str, heading: int | None) -> Iterator[tuple[int | None, str]]:
    """The pieces of a line, each with its level, or with None if that is not clear."""
    if heading is not None:
        line = _NUMBERING.sub("", line)
    if first := _LEVEL_FIRST.match(line):
        # "1. Fireball" may be a numbered list, and "2 sleep" under a heading may be two copies.
        is_unclear = first["digit"] and (heading is not None or first["mark"].startswith((".", ")")))
        yield (None, line) if is_unclear else (_level(first), line[first.end() :])
        return
    for item in filter(None, _BETWEEN_SPELLS.split(line)):
        last = _LEVEL_LAST.search(item)
        # Under a heading, "sleep (2)" is two copies, as in a stat block.
        if last and (heading is None or last["words"]):
            yield _level(last), f"{item[: last.start()]} {last['copies']}"
        else:
            yield heading, item


def _level(found: re.Match[str]) -> int:
    words = (found["words"] or found["digit"]).lower()
    if digit := re.search(r"\d", words):
        return int(digit[0])
    return next((level for level, word in enumerate(_ORDINALS) if words.startswith(word)), 0)


def add_to(sheet: Sheet, spellbook: str | None, text: str, *, prepared: bool) -> tuple[Sheet, list[str]]:
    """The sheet with the spells, and the problems. A spell that she has prepared already is left as it is."""
    book = find_book(sheet, spellbook)
    spells, problems = read(text, prepared=prepared)
    known = dict(book.known)
    had = {(row.id, row.level) for row in book.prepared}
    copies: Counter[tuple[str, int]] = Counter()
    names: dict[tuple[str, int], str] = {}
    # A spell that is prepared in a higher slot too is known at its own level, which is the lowest.
    for spell in sorted(spells, key=lambda spell: spell.level):
        name, level = plain_spell(spell.name, spell.level) if book.casting == "prepared" else (spell.name, spell.level)
        id = book.id_of(name)
        known.setdefault(id, Spell(id=id, name=name, level=level))
        names.setdefault((id, spell.level), spell.name)
        needs_row = book.casting != "spontaneous" and not (sheet.fifth_edition and spell.level == 0)
        if spell.prepared and needs_row and (id, spell.level) not in had:
            copies[id, spell.level] = copies[id, spell.level] + spell.copies if book.casting == "prepared" else 1
    rows = tuple(
        Prepared(id=id, name=names[id, level], level=level, count=count, per_day=count)
        for (id, level), count in copies.items()
    )
    changed = replace(
        book,
        spells=tuple(known.values()),
        prepared=book.prepared + rows,
        prepares_cantrips=book.prepares_cantrips or any(row.level == 0 for row in rows),
    )
    problems += _beyond_her_slots(sheet, changed, levels={row.level for row in rows})
    return sheet.with_spellbook(changed), problems


def _beyond_her_slots(sheet: Sheet, book: Spellbook, *, levels: set[int]) -> Iterator[str]:
    if book.slots is None and book.base_slots is None:
        return
    slots = daily_slots(sheet, book)
    for level in sorted(levels):
        wanted = sum(row.per_day or row.count for row in book.prepared if row.level == level)
        has = slots.get(level, 0)
        is_limited = book.casting == "prepared" if has else level > 0
        if is_limited and wanted > has:
            yield (
                f"Level {level} has {counted(wanted, 'spell')} to prepare, and she has {counted(has, 'slot')}. "
                'Put those that she only knows under a line "Known:".'
            )
