"""Writes a format 1 journal, backup or export out again in today's format. The old file is only read."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

import msgspec

from spellbridge.journal.database import damaged, new_journal, read_only
from spellbridge.journal.schema import ADD_ENTRY, SAVE_CASTER, SAVE_SHEET, update_index
from spellbridge.migration.format1 import TableConversion
from spellbridge.migration.old_table import OldTable
from spellbridge.progress import Progress

# The ways in which a stored value with changed bytes fails to convert.
_UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, LookupError, AttributeError, sqlite3.IntegrityError)


def convert_journal(source: Path, draft: Path, rules: dict[int, bytes | None], progress: Progress) -> None:
    """`rules` has each table's house-rules file, by the table's id."""
    with closing(read_only(source)) as old, closing(new_journal(draft)) as new, new:
        old.execute("BEGIN")
        new.execute("BEGIN")
        (total,) = old.execute("SELECT ifnull(max(position), 0) + 1 FROM entries").fetchone()
        positions = count(1)

        def next_position() -> int:
            if (position := next(positions)) % 1000 == 1:
                progress("Upgrading", position / total)
            return position

        try:
            tokens = old.execute("SELECT digest, table_id, role, token FROM tokens")
            new.executemany("INSERT INTO tokens VALUES (?, ?, ?, ?)", tokens)
            for id, name, applied, state in old.execute("SELECT id, name, applied, stage FROM tables").fetchall():
                state = _convert_table(OldTable(old, id), new, state, rules.get(id), next_position)
                new.execute("INSERT INTO tables VALUES (?, ?, ?, ?)", (id, name, applied, state))
            update_index(new)
        except _UNREADABLE as fault:
            raise damaged(source, f"a stored value cannot be read: {fault}") from fault


def _convert_table(
    old: OldTable,
    new: sqlite3.Connection,
    table_state: bytes | None,
    rules_toml: bytes | None,
    next_position: Callable[[], int],
) -> bytes | None:
    """Returns the table's new state."""
    sheets, states = old.casters()
    conversion = TableConversion(sheets, states, table_state, rules_toml)
    last_seq = 0
    for row in old.rows():
        new.execute(ADD_ENTRY, (next_position(), *row._replace(state=None, record=conversion.record(row))))
        last_seq = row.seq
    new_states, new_table_state = conversion.finish()
    new.executemany(SAVE_SHEET, ((old.id, caster, sheet) for caster, sheet in sheets.items()))
    new.executemany(SAVE_CASTER, ((old.id, caster, last_seq, state) for caster, state in new_states.items()))
    return new_table_state
