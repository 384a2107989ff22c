"""Copies one table from one journal to another, in slices so short that a daemon on the target is not held up."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from spellbridge.journal.history import Row
from spellbridge.journal.schema import ADD_ENTRY, ENTRY_COLUMNS, SAVE_CASTER, SAVE_SHEET, UNINDEXED

Parameters = tuple[Any, ...]
Slice = dict[str, list[Parameters]]
"""The statements of one transaction, each with its rows."""

_SLICE_BYTES = 256 << 10
# A row is counted as at least this large, so that a slice of small rows is short too.
_ROW_BYTES = 256
_ADD_ID = "INSERT INTO entries_by_id VALUES (?, ?, ?)"
# Roughly how the time is shared, for reporting progress.
_WORK = {ADD_ENTRY: 7, _ADD_ID: 1}


def slices(source: sqlite3.Connection, old_id: int, new_id: int) -> Iterator[tuple[Slice, float]]:
    """Everything of a table but its own row and its tokens. Each slice comes with the part that is then done."""
    (count,) = source.execute(
        f"SELECT (SELECT count(*) FROM entries_by_seq WHERE table_id = ?1) + count(*) {UNINDEXED} AND table_id = ?1",
        (old_id,),
    ).fetchone()
    batch: Slice = {}
    size = done = 0
    for statement, values in _writes(source, old_id, new_id):
        batch.setdefault(statement, []).append(values)
        size += _ROW_BYTES + sum(len(value) for value in values if isinstance(value, bytes))
        done += _WORK.get(statement, 0)
        if size >= _SLICE_BYTES:
            yield batch, done / (sum(_WORK.values()) * count + 1)
            batch, size = {}, 0
    yield batch, 1


def write(target: sqlite3.Connection, batch: Slice) -> None:
    for statement, rows in batch.items():
        target.executemany(statement, rows)


def deletions(table_id: int) -> Iterator[tuple[str, Parameters]]:
    """Statements that each delete a slice of a copied table. Repeat each until it changes nothing."""
    first = _position(table_id, 0)
    some = "SELECT position FROM entries WHERE position BETWEEN ? AND ? LIMIT 100"
    yield f"DELETE FROM entries WHERE position IN ({some})", (first, _position(table_id + 1, 0))
    for part, key, limit in (
        ("entries_by_seq", "seq", 1000),
        ("entries_by_id", "id", 1000),
        ("caster_states", "caster", 100),
        ("sheets", "caster", 1),
        ("documents", "name", 1),
    ):
        some = f"SELECT {key} FROM {part} WHERE table_id = ?1 LIMIT {limit}"
        yield f"DELETE FROM {part} WHERE table_id = ?1 AND {key} IN ({some})", (table_id,)


def _position(table_id: int, seq: int) -> int:
    """Copied entries are indexed as they are written. A negative position keeps them out of the daemon's way."""
    return -(1 << 62) + (table_id << 32) + seq


def _writes(source: sqlite3.Connection, old_id: int, new_id: int) -> Iterator[tuple[str, Parameters]]:
    def select(query: str) -> Iterable[Parameters]:
        return source.execute(query, (old_id,))

    for caster, sheet in select("SELECT caster, sheet FROM sheets WHERE table_id = ?"):
        yield SAVE_SHEET, (new_id, caster, sheet)
    for document in select("SELECT kind, name, body FROM documents WHERE table_id = ?"):
        yield "INSERT INTO documents VALUES (?, ?, ?, ?)", (new_id, *document)
    for state in select("SELECT caster, seq, state FROM caster_states WHERE table_id = ?"):
        yield SAVE_CASTER, (new_id, *state)
    for state in select(f"SELECT caster, seq, state {UNINDEXED} AND table_id = ? AND state NOT NULL"):
        yield SAVE_CASTER, (new_id, *state)
    for row in map(Row._make, select(f"SELECT {ENTRY_COLUMNS} FROM entries WHERE table_id = ? ORDER BY position")):
        position = _position(new_id, row.seq)
        yield ADD_ENTRY, (position, new_id, *row[1:])
        yield "INSERT INTO entries_by_seq VALUES (?, ?, ?, ?)", (new_id, row.seq, row.follows, position)
    # In the order of their index, a slice of ids fills one page instead of touching a thousand.
    for id, seq in select("SELECT id, seq FROM entries WHERE table_id = ? ORDER BY id"):
        yield _ADD_ID, (new_id, id, _position(new_id, seq))
