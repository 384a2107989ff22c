"""One table of a format 1 journal, read in order and with doubled entry numbers mended.

If `daemon.lock` was deleted, 0.1.0 let a command write beside the daemon, and both used the same numbers. The entry
that was written last keeps its number, since later entries refer to it. The other moves to the end of the history.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any

import msgspec

from spellbridge.journal.history import Row

_COLUMNS = "table_id, seq, id, follows, at, public_seq, caster, state, memo, event, body"
_UNINDEXED = "FROM entries WHERE position > (SELECT up_to FROM indexed) AND table_id = ? ORDER BY position"
_BUTTON = rb"data-sb-%s=\"%d\""


class OldTable:
    def __init__(self, database: sqlite3.Connection, table_id: int) -> None:
        self._database, self.id = database, table_id
        self._unindexed = list(map(Row._make, database.execute(f"SELECT {_COLUMNS} {_UNINDEXED}", (table_id,))))

    def casters(self) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The sheets and the newest states of the casters who are at the table, each by her id."""
        recent = {row.caster: row for row in self._unindexed if row.state}
        sheets, states = {}, {}
        for caster, sheet, seq, state in self._database.execute(
            "SELECT caster, sheet, seq, state FROM sheets LEFT JOIN seats USING (table_id, caster) WHERE table_id = ?",
            (self.id,),
        ):
            row = recent.get(caster)
            sheets[caster], states[caster] = sheet, row.state if row and row.state and row.seq > (seq or 0) else state
        return sheets, states

    def rows(self) -> Iterator[Row]:
        """Every entry, oldest first. Each has a number and an id of its own."""
        keeps_number = {row.seq: row for row in self._unindexed}
        displaced, seq, public_seq = [], 0, 0
        for row in self._with_unique_ids():
            if keeps_number.get(row.seq, row).body != row.body or row.seq != seq + 1:
                displaced.append(row)
                continue
            seq, public_seq = row.seq, max(row.public_seq, public_seq)
            yield row._replace(public_seq=public_seq)
        new_numbers: dict[int | None, int] = {}
        for row in displaced:
            seq, public_seq = seq + 1, public_seq + bool(row.event)
            follows = new_numbers.get(row.follows, row.follows)
            new_numbers[row.seq] = seq
            body = _changed(row.body, seq=seq, **({"follows": follows} if follows else {}))
            # A card's buttons name its entry.
            for button in (b"undo", b"amend"):
                body = body.replace(_BUTTON % (button, row.seq), _BUTTON % (button, seq))
            event = row.event and _changed(row.event, seq=public_seq)
            yield row._replace(seq=seq, follows=follows, public_seq=public_seq, event=event, body=body)

    def _with_unique_ids(self) -> Iterator[Row]:
        """The indexed entries, which cannot clash with each other, and then the rest."""
        indexed = "SELECT position FROM places WHERE table_id = ?"
        query = f"SELECT {_COLUMNS} FROM entries WHERE position IN ({indexed}) ORDER BY position"
        yield from map(Row._make, self._database.execute(query, (self.id,)))
        seen: set[str] = set()
        # Two programs' entries may alternate. The sort is stable, so entries with one number keep their order.
        for index, row in enumerate(sorted(self._unindexed, key=lambda row: row.seq)):
            is_taken = row.id in seen or self._database.execute(f"{indexed} AND id = ?", (self.id, row.id)).fetchone()
            seen.add(row.id)
            yield row._replace(id=f"{row.id}~{index}") if is_taken else row


def _changed(message: bytes, **fields: Any) -> bytes:
    return msgspec.json.encode(msgspec.json.decode(message) | fields)
