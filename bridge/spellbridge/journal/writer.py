"""Group commit: every table's changes share one flush, and whatever rests on them waits for it."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

from spellbridge.journal.database import open_journal, read_only
from spellbridge.journal.file_watch import FileWatch, JournalLost
from spellbridge.journal.schema import LAST_POSITION, UNINDEXED, append_entries, update_index

T = TypeVar("T")

# Handing a commit to a thread costs more than a quick disk's flush, and far less than a slow one's.
QUICK_COMMIT_SECONDS = 0.001
# Entries stay in memory until they are indexed. These limits keep indexing, and loading a table, short.
MAX_UNINDEXED_ENTRIES = 1000
MAX_UNINDEXED_BYTES = 4 << 20
# While another program, such as an import, is writing, a commit is tried again this often, and for this long.
RETRY_SECONDS = 0.001
MAX_LOCKED_SECONDS = 10


class Contributor(Protocol):
    """One table's history, as the writer sees it."""

    seq: int

    def committed(self, batch: "Batch", seq: int) -> None: ...

    def indexed(self, seq: int) -> None: ...


class Batch:
    """The writes of one transaction, and the calls that wait for it."""

    __slots__ = ("contributors", "indexed", "rows", "size", "statements", "waiting")

    def __init__(self) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.size = 0
        """The bytes of the rows' bodies."""
        self.statements: list[tuple[str, list[tuple[Any, ...]]]] = []
        """Each with the values of every time that it is run."""
        self.contributors: dict[Contributor, int] = {}
        """Each table that the batch changes, with the number of its last entry."""
        self.indexed: list[tuple[Contributor, int]] = []
        self.waiting: list[tuple[Callable[..., object], tuple[Any, ...]]] = []


class Writer:
    """After a failed commit, `on_failure` must discard everything that was read from the journal."""

    def __init__(self, path: Path, on_failure: Callable[[Exception], None]) -> None:
        with ExitStack() as stack:
            self._database = stack.enter_context(closing(open_journal(path)))
            # The loop never waits for a lock. The cache holds the unindexed entries, so that indexing reads none.
            self._database.executescript("PRAGMA busy_timeout = 0; PRAGMA cache_size = -6000")
            self._cursor = self._database.cursor()
            self.reader = stack.enter_context(closing(read_only(path)))
            """Sees all that is committed, by other processes too."""
            self._position: int | None = self.reader.execute(LAST_POSITION).fetchone()[0]
            self._unindexed: int = self.reader.execute(f"SELECT count(*) {UNINDEXED}").fetchone()[0]
            self.file_watch = FileWatch(path)
            stack.pop_all()
        self.awaiting_index: set[Contributor] = set()
        self.failures = 0
        self.lost: JournalLost | None = None
        """Once this is set, nothing more is written."""
        self._path = path
        self._on_failure = on_failure
        self._batch: Batch | None = None
        self._flushing: asyncio.Future[None] | None = None
        self._unindexed_bytes = 0
        self._pauses = 0
        self._locked_since: float | None = None
        self._quick_disk = False
        self._loop = asyncio.get_running_loop()

    @property
    def backlog(self) -> int:
        """How many answers wait for a commit that has not begun."""
        return len(self._batch.waiting) if self._batch else 0

    def batch(self) -> Batch:
        """The next transaction. It begins once the requests that have already arrived are in it."""
        if self._batch is None:
            self._batch = Batch()
            self._loop.call_soon(self._gather)
        return self._batch

    def look_up(self, query: str, values: tuple[object, ...]) -> Any:
        """One committed row, or None. Each commit empties the reader's cache, so the writer's serves if it is free."""
        if self._flushing:
            return self.reader.execute(query, values).fetchone()
        self._end_shared_read()
        return self._cursor.execute(query, values).fetchone()

    def look_up_own(self, query: str, values: tuple[object, ...]) -> Any:
        """As `look_up`, for a row that only this daemon writes. The requests of one batch share one read lock."""
        if self._flushing or self._pauses or self._batch is None:
            return self.look_up(query, values)
        if not self._database.in_transaction:
            self._cursor.execute("BEGIN")
        return self._cursor.execute(query, values).fetchone()

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """For the rare writes that are no entry. `work` runs in a thread, and is on disk when this returns."""

        def run() -> T:
            with closing(open_journal(self._path)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                return work(database)

        async with self.paused():
            self.check_file()
            return await asyncio.to_thread(run)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Holds commits back for a moment. Under steady traffic, another connection would never get the lock."""
        self._pauses += 1
        try:
            await self.wait_for_commit()
            yield
        finally:
            self._pauses -= 1
            self._loop.call_soon(self._commit)

    async def wait_for_commit(self) -> None:
        """Wait for the commit that is under way, if any."""
        if self._flushing:
            await asyncio.wait([self._flushing])
        else:
            await asyncio.sleep(RETRY_SECONDS if self._pauses or self._locked_since else 0)

    def check_file(self) -> None:
        """Raises `JournalLost` if the file that is open is no longer the folder's journal."""
        if self.lost:
            raise self.lost
        try:
            self.file_watch.check(self._position or 0)
        except JournalLost as fault:
            self.lost = fault
            raise

    async def finish(self) -> None:
        """Commit whatever is still waiting."""
        while self._batch or self._flushing:
            await self.wait_for_commit()

    def close(self) -> None:
        # The last connection to close copies the log into the main file, unless it is read-only. A file that
        # is no longer ours must not get our log.
        for connection in (self._database, self.reader) if self.lost else (self.reader, self._database):
            connection.close()

    def _gather(self) -> None:
        """With several tables busy, more requests have arrived by now. One more turn lets them share the flush."""
        if self._batch and len(self._batch.contributors) > 1:
            self._loop.call_soon(self._commit)
        else:
            self._commit()

    def _commit(self) -> None:
        batch = self._batch
        if batch is None or self._flushing:
            return
        try:
            self._end_shared_read()
            if self._pauses:
                return
            if not self._begin():
                self._loop.call_later(RETRY_SECONDS, self._commit)
                return
            self._batch = None
            self._write(batch)
            if batch.indexed or not self._quick_disk:
                self._flushing = self._loop.run_in_executor(None, self._flush, batch)
                self._flushing.add_done_callback(lambda flushed: self._flushed(batch, flushed))
                return
            self._flush(batch)
            self.check_file()
        except (sqlite3.Error, OSError, JournalLost) as fault:
            self._fail(fault)
        else:
            _release(batch)

    def _end_shared_read(self) -> None:
        if self._database.in_transaction:
            self._database.rollback()

    def _begin(self) -> bool:
        """False while another program holds the lock."""
        if self.lost:
            raise self.lost
        try:
            self._database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as fault:
            self._locked_since = self._locked_since or time.monotonic()
            is_locked = fault.sqlite_errorname.startswith("SQLITE_BUSY")
            if is_locked and time.monotonic() - self._locked_since < MAX_LOCKED_SECONDS:
                return False
            raise
        self._locked_since = None
        return True

    def _write(self, batch: Batch) -> None:
        database = self._database
        # Each entry claims the next position. If a second daemon has written meanwhile, that position is taken, so
        # the commit fails and the tables are read again. Two entries can therefore never get one number.
        last = database.execute(LAST_POSITION).fetchone()[0] if self._position is None else self._position
        append_entries(database, batch.rows, last + 1)
        self._position = last + len(batch.rows)
        for statement in batch.statements:
            database.executemany(*statement)
        self._unindexed += len(batch.rows)
        self._unindexed_bytes += batch.size
        self.awaiting_index.update(batch.contributors)
        if self._unindexed >= MAX_UNINDEXED_ENTRIES or self._unindexed_bytes >= MAX_UNINDEXED_BYTES:
            batch.indexed = [(history, history.seq) for history in self.awaiting_index]
            self._unindexed = self._unindexed_bytes = 0
            self.awaiting_index.clear()

    def _flush(self, batch: Batch) -> None:
        if batch.indexed:
            update_index(self._database)
            self._database.execute("COMMIT")
            return
        began = time.perf_counter()
        self._database.execute("COMMIT")
        self._quick_disk = time.perf_counter() - began < QUICK_COMMIT_SECONDS

    def _flushed(self, batch: Batch, flushed: asyncio.Future[None]) -> None:
        self._flushing = None
        try:
            flushed.result()
            self.check_file()
        except (sqlite3.Error, OSError, JournalLost) as fault:
            self._fail(fault)
        else:
            _release(batch)
            self._loop.call_soon(self._commit)

    def _fail(self, fault: Exception) -> None:
        """The outcome is unknown, so nobody is answered, and the next batch, which rests on this one, goes too."""
        self.failures += 1
        self._batch = self._locked_since = None
        self._unindexed = MAX_UNINDEXED_ENTRIES
        self.awaiting_index.clear()
        self._position = None
        with suppress(sqlite3.Error):
            self._database.rollback()
            # Read before any table is loaded again, so that a second daemon's later entries are noticed.
            self._position = self._database.execute(LAST_POSITION).fetchone()[0]
        self._on_failure(fault)


def _release(batch: Batch) -> None:
    for history, seq in batch.contributors.items():
        history.committed(batch, seq)
    for history, seq in batch.indexed:
        history.indexed(seq)
    for call, arguments in batch.waiting:
        call(*arguments)
