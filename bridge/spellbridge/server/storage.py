"""The data folder while a daemon serves it: locked, upgraded, watched, checkpointed and backed up."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress

import structlog

from spellbridge.backups import access, automatic, contents
from spellbridge.backups.backup import write_backup
from spellbridge.backups.upgrade import upgrade
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal.checkpoints import Checkpoints
from spellbridge.journal.file_watch import JournalLost
from spellbridge.journal.writer import Writer
from spellbridge.progress import unreported

WATCH_SECONDS = 0.25
BACKUP_SECONDS = 300
# A very large journal is backed up less often: for each of these, one more second passes.
_BYTES_A_SECOND = 1 << 18
# Windows allows five seconds after the window is closed, so a larger journal is not backed up when stopping.
_MAX_BYTES_AT_STOP = 100 << 20

log = structlog.get_logger()


@asynccontextmanager
async def open_storage(folder: DataFolder, on_failure: Callable[[Exception], None]) -> AsyncIterator[Writer]:
    """If the journal is lost meanwhile, the task that entered this is cancelled, and it raises `UserError`."""
    with folder.exclusive():
        upgrade(folder)
        folder.ensure_table()
        with folder.transaction() as database:
            # The GM may have copied a backup into the journal's place.
            contents.remove(database)
        with folder.explaining_faults():
            writer = Writer(folder.journal, on_failure)
        with closing(writer), closing(Checkpoints(folder.journal, writer)) as checkpoints:
            maintenance = _Maintenance(folder, writer, checkpoints)
            try:
                yield writer
            except asyncio.CancelledError:
                if not maintenance.took_back_cancellation():
                    raise
            finally:
                await maintenance.finish()
        if writer.lost:
            # SQLite would play these into whatever file has the journal's name now.
            for side_file in ("wal", "shm"):
                folder.journal.with_name(f"{folder.journal.name}-{side_file}").unlink(missing_ok=True)
            raise folder.refusal(writer.lost)


class _Stopping(Exception):
    """Ends a backup that is under way."""


class _Maintenance:
    """The work beside the commits. All that takes time runs in threads."""

    def __init__(self, folder: DataFolder, writer: Writer, checkpoints: Checkpoints) -> None:
        self._folder, self._writer, self._checkpoints = folder, writer, checkpoints
        self._owner = asyncio.current_task()
        self._cancelled_owner = False
        self._stopping = asyncio.Event()
        self._revoked_count = 0
        self._last_fault = ""
        self._tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self._back_up_regularly())]

    def took_back_cancellation(self) -> bool:
        """Whether the owner was cancelled only because the journal was lost."""
        return self._cancelled_owner and self._owner is not None and not self._owner.uncancel()

    async def finish(self) -> None:
        self._stopping.set()
        await self._writer.finish()
        await asyncio.wait(self._tasks)
        with suppress(JournalLost), self._logging_faults("stopping failed"):
            self._writer.check_file()
            await self._note_revoked()
            await self._checkpoints.run()
            if self._folder.journal.stat().st_size <= _MAX_BYTES_AT_STOP:
                await asyncio.to_thread(automatic.back_up_if_changed, self._folder)
        if self._writer.lost and self._writer.lost.can_rescue:
            with self._logging_faults("rescue failed"):
                await asyncio.to_thread(self._rescue)

    async def _watch(self) -> None:
        try:
            while await self._wait(WATCH_SECONDS):
                with self._logging_faults("checkpoint failed"):
                    self._writer.check_file()
                    if await self._checkpoints.run():
                        await self._note_revoked()
        except JournalLost as fault:
            log.error("journal lost", fault=str(fault))
            if self._owner and not self._stopping.is_set():
                self._cancelled_owner = self._owner.cancel()

    async def _back_up_regularly(self) -> None:
        seconds = 4 * WATCH_SECONDS
        while await self._wait(seconds):
            seconds = BACKUP_SECONDS
            with suppress(_Stopping, JournalLost), self._logging_faults("automatic backup failed"):
                self._writer.check_file()
                seconds += self._folder.journal.stat().st_size // _BYTES_A_SECOND
                await asyncio.to_thread(automatic.back_up_if_changed, self._folder, self._give_way)

    def _give_way(self, step: str, done: float) -> None:
        if self._stopping.is_set():
            raise _Stopping
        # A backup is in no hurry, and play may need the disk.
        time.sleep(0.001)

    async def _note_revoked(self) -> None:
        (count,) = self._writer.reader.execute("SELECT count(*) FROM revoked_tokens").fetchone()
        if count != self._revoked_count:
            await asyncio.to_thread(access.note_revoked, self._folder, access.revoked_in(self._writer.reader))
            self._revoked_count = count

    def _rescue(self) -> None:
        """The open connection still reads the file that lost its name, so nothing that was answered need be lost."""
        self._folder.make()
        self._folder.backups.mkdir(0o700, exist_ok=True)
        write_backup(self._writer.reader, self._folder, automatic.dated_file(self._folder, "rescued-"), unreported)

    async def _wait(self, seconds: float) -> bool:
        """False once the daemon is stopping."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)
        return not self._stopping.is_set()

    @contextmanager
    def _logging_faults(self, event: str) -> Iterator[None]:
        """A full disk must not end the maintenance, nor fill the log with one line repeated."""
        try:
            yield
        except JournalLost:
            raise
        except (sqlite3.Error, OSError, UserError) as fault:
            if str(fault) != self._last_fault:
                log.error(event, fault=str(fault))
            self._last_fault = str(fault)
