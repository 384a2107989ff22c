"""Copies SQLite's write-ahead log into the journal's main file, so that the one file holds everything."""

import asyncio
from pathlib import Path

from spellbridge.journal.database import open_journal
from spellbridge.journal.writer import Writer

# Under steady traffic, the log starts again from its beginning once it has this many pages.
_MAX_LOG_PAGES = 500


class Checkpoints:
    def __init__(self, path: Path, writer: Writer) -> None:
        self._log = path.resolve().with_name(f"{path.resolve().name}-wal")
        self._writer = writer
        self._database = open_journal(path)
        # Commits wait while the last step of a checkpoint does, so it soon gives up and tries again later.
        self._database.execute("PRAGMA busy_timeout = 5")
        self._log_changed_at = 0

    async def run(self) -> bool:
        """Call this several times a second. Returns whether there was anything in the log."""
        status = self._log.stat()
        if not status.st_size:
            return False
        is_idle, self._log_changed_at = status.st_mtime_ns == self._log_changed_at, status.st_mtime_ns
        with self._writer.file_watch.own_change():
            # Commits go on during the first pass, which leaves the second almost nothing to copy.
            pages, copied = await asyncio.to_thread(self._checkpoint, "PASSIVE")
            if copied == pages and (is_idle or pages > _MAX_LOG_PAGES):
                async with self._writer.paused():
                    await asyncio.to_thread(self._checkpoint, "TRUNCATE" if is_idle else "RESTART")
        return True

    def close(self) -> None:
        self._database.close()

    def _checkpoint(self, mode: str) -> tuple[int, int]:
        _, pages, copied = self._database.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
        return pages, copied
