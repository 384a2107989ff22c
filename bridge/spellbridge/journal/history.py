"""One table's part of the journal. Reads include what is not yet committed or indexed."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, NamedTuple

from spellbridge.errors import UserError
from spellbridge.journal import documents
from spellbridge.journal.schema import ENTRY_COLUMNS, SAVE_CASTER, SAVE_SHEET, UNINDEXED
from spellbridge.journal.writer import Batch, Writer
from spellbridge.slices import give_way

# One slice of a long read. Other tables are served between slices.
SLICE_ROWS = 200
SLICE_BYTES = 256 << 10

_SELECT = f"SELECT {ENTRY_COLUMNS} FROM entries WHERE position"
_POSITION_OF_ID = "SELECT position FROM entries_by_id WHERE table_id = ? AND id = ?"
_BY_ID = f"{_SELECT} = ({_POSITION_OF_ID})"
_BY_SEQ = f"{_SELECT} = (SELECT position FROM entries_by_seq WHERE table_id = ? AND seq = ?)"
_BETWEEN = f"{_SELECT} IN (SELECT position FROM entries_by_seq WHERE table_id = ? AND seq > ? AND seq <= ?)"
# Left to itself, SQLite would rather walk the table's whole history.
_FOLLOWERS = (
    f"{_SELECT} IN (SELECT position FROM entries_by_seq INDEXED BY followers "
    "WHERE table_id = ? AND follows = ?) ORDER BY position"
)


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
        self._failures = writer.failures
        # The unindexed entries are read first: a commit under way may index them, but cannot add to this table.
        self._recent = self._select(f"SELECT {ENTRY_COLUMNS} {UNINDEXED} AND table_id = ? ORDER BY position")
        self._recent_by_id = {row.id: row for row in self._recent}
        self._recent_followers = [row for row in self._recent if row.follows]
        writer.awaiting_index.add(self)
        self.applied: int
        self.table_state: bytes | None
        self.applied, self.table_state, last_indexed = writer.reader.execute(
            "SELECT applied, state, (SELECT max(seq) FROM entries_by_seq WHERE table_id = ?1) "
            "FROM tables WHERE id = ?1",
            (table_id,),
        ).fetchone()
        self.seq: int = self._recent[-1].seq if self._recent else last_indexed or 0
        self.saved_seq = self.seq
        """The last entry that is on disk."""
        head = self.by_seq(self.seq)
        self.public_seq = head.public_seq if head else 0

    def by_id(self, id: str) -> Row | None:
        row = self._recent_by_id.get(id)
        # Nearly every id is new, and a query for one column costs far less than one for a whole row.
        if row or self.seq == len(self._recent) or not self._writer.look_up_own(_POSITION_OF_ID, (self.table_id, id)):
            return row
        return self._look_up(_BY_ID, id)

    def by_seq(self, seq: int) -> Row | None:
        if not 0 < seq <= self.seq:
            return None
        from_end = self.seq - seq + 1
        return self._recent[-from_end] if from_end <= len(self._recent) else self._look_up(_BY_SEQ, seq)

    def between(self, after: int, last: int) -> list[Row]:
        """The entries from `after` + 1 to `last`, oldest first. For more than a page of them, use `pages`."""
        return list(self._between(after, last))

    async def pages(self, after: int, last: int) -> AsyncIterator[list[Row]]:
        """The same entries as `between`, in slices. Other tables are served between one slice and the next."""
        after, last = max(after, 0), min(last, self.seq)
        while after < last:
            page, size = [], 0
            for row in self._between(after, min(after + SLICE_ROWS, last)):
                page.append(row)
                if (size := size + len(row.body)) > SLICE_BYTES:
                    break
            yield page
            after = page[-1].seq
            await give_way()

    def followers(self, seq: int) -> list[Row]:
        """The entries that undo, amend or continue one, oldest first."""
        older = [row for row in self._select(_FOLLOWERS, seq) if row.id not in self._recent_by_id]
        return older + [row for row in self._recent_followers if row.follows == seq]

    def casters(self) -> Iterator[tuple[bytes, bytes]]:
        """Each caster's sheet and state, for a table that has just been loaded. The caller may pause between them."""
        recent = {row.caster: row for row in self._recent if row.state}
        query = (
            "SELECT caster, sheet, seq, state FROM sheets LEFT JOIN caster_states USING (table_id, caster) "
            "WHERE table_id = ? AND caster > ? ORDER BY caster LIMIT 1"
        )
        caster = ""
        while found := self._writer.look_up(query, (self.table_id, caster)):
            caster, sheet, seq, state = found
            row = recent.get(caster)
            yield sheet, row.state if row and row.state and row.seq > (seq or 0) else state

    def append(self, row: Row) -> None:
        self._recent.append(row)
        self._recent_by_id[row.id] = row
        if row.follows:
            self._recent_followers.append(row)
        self.seq, self.public_seq = row.seq, row.public_seq
        batch = self._open_batch()
        batch.rows.append(row)
        batch.size += len(row.body)

    def save_casters(self, states: dict[str, bytes]) -> None:
        """For the casters whom the last entry changed besides its own."""
        rows = [(self.table_id, caster, self.seq, bytearray(state)) for caster, state in states.items()]
        self._open_batch().statements.append((SAVE_CASTER, rows))

    def save_sheet(self, caster: str, sheet: bytes) -> None:
        self._execute(SAVE_SHEET, caster, sheet)

    def remove_sheet(self, caster: str) -> None:
        self._execute("DELETE FROM sheets WHERE table_id = ? AND caster = ?", caster)

    def save_table_state(self, state: bytes) -> None:
        self._execute("UPDATE tables SET state = ?2 WHERE id = ?1", state)

    def save_applied(self, seq: int) -> None:
        self.applied = seq
        self._execute("UPDATE tables SET applied = ?2 WHERE id = ?1", seq)

    def document(self, kind: str, name: str) -> bytes | None:
        """As it was last committed."""
        return documents.get(self._writer.reader, self.table_id, kind, name)

    def save_document(self, kind: str, name: str, body: bytes) -> None:
        self._execute(documents.PUT, kind, name, body)

    def remove_document(self, kind: str, name: str) -> None:
        self._execute(documents.REMOVE, kind, name)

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
        self._recent = [row for row in self._recent if row.seq > seq]
        self._recent_by_id = {row.id: row for row in self._recent}
        self._recent_followers = [row for row in self._recent if row.follows]

    def _between(self, after: int, last: int) -> Iterator[Row]:
        indexed = self.seq - len(self._recent)
        if after < indexed:
            values = (self.table_id, after, min(last, indexed))
            yield from map(Row._make, self._writer.reader.execute(f"{_BETWEEN} ORDER BY position", values))
        yield from self._recent[max(after - indexed, 0) : max(last - indexed, 0)]

    def _open_batch(self) -> Batch:
        # A long request may outlast a failed commit, and the table that was read again may have used its number.
        if self._failures != self._writer.failures:
            raise UserError("The journal could not be written a moment ago. Send the request again.")
        self._batch = batch = self._writer.batch()
        batch.contributors[self] = self.seq
        return batch

    def _execute(self, statement: str, *values: object) -> None:
        self._open_batch().statements.append((statement, [(self.table_id, *values)]))

    def _look_up(self, query: str, key: object) -> Row | None:
        found = self._writer.look_up(query, (self.table_id, key))
        return Row._make(found) if found else None

    def _select(self, query: str, *values: int) -> list[Row]:
        return list(map(Row._make, self._writer.reader.execute(query, (self.table_id, *values))))
