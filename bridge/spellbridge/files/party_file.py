"""Reads a party file, which has a `[[caster]]` table for each sheet, or a text file of stat blocks."""

import re
import sys
from pathlib import Path
from typing import Annotated

from spellbridge.errors import UserError
from spellbridge.files import text, typed_toml
from spellbridge.files.statblocks import reader
from spellbridge.files.text import clipped, printable
from spellrules import HouseRules, RuleError, Sheet, check_typed, enlist
from spellrules.roster import DEFAULT_RULES
from spellrules.values import SHORT_LIST, Strict

_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[|\S+[ \t]*=)", re.MULTILINE)


class Party(Strict, frozen=True):
    caster: Annotated[tuple[Sheet, ...], SHORT_LIST] = ()


def read(path: Path, rules: HouseRules = DEFAULT_RULES) -> list[Sheet]:
    """The file's sheets, each of which a table with these rules would accept. Raises `UserError`.

    Whatever was left out, or looks like a slip, is printed on stderr.
    """
    source = text.read(path, typed_toml.MAX_MEGABYTES)
    if not source.strip():
        raise UserError(f"{path} is empty, so it has no casters.")
    # Notepad may save a party file as party.toml.txt.
    if path.suffix.lower() == ".txt" and not _TOML_LINE.search(source):
        found = _stat_blocks(path, source)
    else:
        found = typed_toml.parse(source, Party, str(path)).caster
    sheets: dict[str, Sheet] = {}
    for sheet in found:
        where = _place(path, sheet)
        if twin := sheets.get(sheet.id):
            raise UserError(
                f'{where}: "{clipped(twin.name)}" already has the id `{clipped(sheet.id)}`. Give each its own `id`.'
            )
        try:
            enlist(sheet, rules)
        except RuleError as error:
            raise UserError(f"{where}: {printable(str(error))}") from None
        try:
            check_typed(sheet)
        except RuleError as doubt:
            _note(f"{where}: {doubt}")
        sheets[sheet.id] = sheet
    if not sheets:
        raise UserError(f"{path} has no casters. Begin each one with a line [[caster]].")
    return list(sheets.values())


def _stat_blocks(path: Path, source: str) -> tuple[Sheet, ...]:
    try:
        blocks = reader.read(source)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    for block in blocks:
        if block.problems:
            raise UserError(printable(f"{_place(path, block.sheet)}: {' '.join(block.problems)}"))
        for note in block.notes:
            _note(f"{_place(path, block.sheet)}: {note}")
    return tuple(block.sheet for block in blocks)


def _place(path: Path, sheet: Sheet) -> str:
    return f'{path} > caster "{clipped(sheet.name)}"'


def _note(words: str) -> None:
    print(printable(f"Note: {words}"), file=sys.stderr)
