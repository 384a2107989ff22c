"""One table's part of the journal. Reads include what is not yet committed or indexed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from spellbridge.journal.database import ENTRY_COLUMNS, IF_NEWER, TAIL
from spellbridge.journal.sieve import CAPACITY, Sieve
from spellbridge.journal.writer import Batch, Writer

_AT = f"SELECT {ENTRY_COLUMNS} FROM entries WHERE position IN (SELECT position FROM places {{}}) ORDER BY position"
_BETWEEN = _AT.format("WHERE table_id = ? AND seq > ? AND seq <= ?")
# Left to itself, SQLite would rather walk the table's whole history.
_FOLLOWERS = _AT.format("INDEXED BY followers WHERE table_id = ? AND follows BETWEEN ? AND ? AND seq > ?")


class Row(NamedTuple):
    table_id: int
    seq: int
    id: str
    follows: int | None
    at: int
    public_seq: int
    caster: str | None
    state: bytes | None
    record: bytes
    event: bytes | None
    body: bytes


class History:
    def __init__(self, writer: Writer, table_id: int) -> None:
        self.table_id = table_id
        self._writer = writer
        self._batch: Batch | None = None
        # The tail is read first: a commit under way may index it, but cannot add to this table.
        tail = writer.reader.execute(f"SELECT {ENTRY_COLUMNS} {TAIL} AND table_id = ?", (table_id,)).fetchall()
        self._recent = {row.id: row for row in map(Row._make, tail)}
        writer.in_tail.add(self)
        self.applied: int
        self.table_state: bytes | None
        self.applied, self.table_state, indexed = writer.reader.execute(
            "SELECT applied, stage, (SELECT max(seq) FROM places WHERE table_id = ?1) FROM tables WHERE id = ?1",
            (table_id,),
        ).fetchone()
        self.seq: int = max((row.seq for row in self._recent.values()), default=indexed or 0)
        self.saved_seq = self.seq
        """The last entry that is on disk."""
        head = self.by_seq(self.seq)
        self.public_seq = head.public_seq if head else 0
        self._ids = Sieve(self._all_ids() if self.seq <= CAPACITY else None)

    def by_id(self, id: str) -> Row | None:
        if not self._ids.may_hold(id):
            return None
        if row := self._recent.get(id):
            return row
        query = "SELECT seq FROM places WHERE table_id = ? AND id = ?"
        found = self._writer.reader.execute(query, (self.table_id, id)).fetchone()
        return self.by_seq(found[0]) if found else None

    def by_seq(self, seq: int) -> Row | None:
        return next(iter(self.between(seq - 1, seq)), None)

    def between(self, after: int, last: int) -> list[Row]:
        """The entries from `after` + 1 to `last`, oldest first."""
        indexed = self.seq - len(self._recent)
        older = self._select(_BETWEEN, after, min(last, indexed)) if after < indexed else []
        return older + list(self._recent.values())[max(after - indexed, 0) : max(last - indexed, 0)]

    def followers(self, seq: int) -> list[Row]:
        """The entries that undo, amend or continue one, oldest first."""
        return self._following(seq, seq)

    def reaching_back(self, seq: int) -> list[Row]:
        """The entries after one that follow it or an earlier entry, oldest first."""
        return self._following(1, seq)

    def casters(self) -> Iterator[tuple[bytes, bytes]]:
        """Each caster's sheet and state. For a table that has just been loaded."""
        recent = {row.caster: row for row in self._recent.values()}
        query = (
            "SELECT caster, sheet, seq, state FROM sheets LEFT JOIN seats USING (table_id, caster) WHERE table_id = ?"
        )
        for caster, sheet, seq, state in self._writer.reader.execute(query, (self.table_id,)).fetchall():
            row = recent.get(caster)
            yield sheet, row.state if row and row.state and row.seq > (seq or 0) else state

    def append(self, row: Row) -> None:
        self._recent[row.id] = row
        self._ids.add(row.id)
        self.seq, self.public_seq = row.seq, row.public_seq
        self._open_batch().rows.append(row)

    def save_caster(self, caster: str, state: bytes) -> None:
        """For a caster whom the last entry changed besides its own."""
        self._execute(f"INSERT INTO seats VALUES (?, ?, ?, ?) {IF_NEWER}", caster, self.seq, state)

    def save_sheet(self, caster: str, sheet: bytes) -> None:
        self._execute("REPLACE INTO sheets VALUES (?, ?, ?)", caster, sheet)

    def remove_sheet(self, caster: str) -> None:
        self._execute("DELETE FROM sheets WHERE table_id = ? AND caster = ?", caster)

    def save_table_state(self, stage: bytes) -> None:
        self._execute("UPDATE tables SET stage = ?2 WHERE id = ?1", stage)

    def save_applied(self, seq: int) -> None:
        self.applied = seq
        self._execute("UPDATE tables SET applied = ?2 WHERE id = ?1", seq)

    def when_saved(self, call: Callable[..., object], *arguments: Any) -> None:
        """Make the call once all of this table's changes so far are on disk. Calls keep their order."""
        if self._batch is None:
            call(*arguments)
        else:
            self._batch.waiting.append((call, arguments))

    def committed(self, batch: Batch, seq: int) -> None:
        self.saved_seq = seq
        if self._batch is batch:
            self._batch = None

    def indexed(self, seq: int) -> None:
        self._recent = {id: row for id, row in self._recent.items() if row.seq > seq}

    def _following(self, first: int, last: int) -> list[Row]:
        older = [row for row in self._select(_FOLLOWERS, first, last, last) if row.id not in self._recent]
        return older + [row for row in self._recent.values() if row.follows and first <= row.follows <= last < row.seq]

    def _all_ids(self) -> list[str]:
        indexed = self._writer.reader.execute("SELECT id FROM places WHERE table_id = ?", (self.table_id,))
        return [*self._recent, *(id for (id,) in indexed)]

    def _open_batch(self) -> Batch:
        self._batch = batch = self._writer.batch()
        batch.histories[self] = self.seq
        return batch

    def _execute(self, statement: str, *values: object) -> None:
        self._open_batch().statements.append((statement, (self.table_id, *values)))

    def _select(self, query: str, *values: int) -> list[Row]:
        rows = self._writer.reader.execute(query, (self.table_id, *values))
        return list(map(Row._make, rows))
