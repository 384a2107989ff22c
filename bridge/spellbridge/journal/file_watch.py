"""Notices that the journal was removed, replaced or emptied while the daemon has it open.

SQLite notices none of these, and would go on committing to a file that nobody will read again.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spellbridge.journal.database import UnusableJournal, main_file_only


class JournalLost(UnusableJournal):
    def __init__(self, path: Path, how: str, *, can_rescue: bool) -> None:
        super().__init__(f"{path} was {how} while Spellbridge was using it, so Spellbridge has stopped.")
        self.can_rescue = can_rescue
        """Whether only the file's name was taken, so that open connections can still read all of it."""


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._known = path.stat()
        self._last_entry = self._read_last_entry()
        self._is_changing = False

    def check(self, last_position: int) -> None:
        """Raises `JournalLost`. `last_position` is that of the last entry that the daemon has written."""
        try:
            status = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise JournalLost(self._path, "removed", can_rescue=True) from None
        if not os.path.samestat(status, self._known):
            raise JournalLost(self._path, "replaced by another file", can_rescue=True)
        if not status.st_size:
            raise JournalLost(self._path, "emptied", can_rescue=False)
        if status.st_mtime_ns == self._known.st_mtime_ns or self._is_changing:
            return
        # Another program may only have touched the file, or have copied our own log into it.
        before, now = self._last_entry, self._read_last_entry()
        if before and now != before and not (now and before[0] < now[0] <= last_position):
            raise JournalLost(self._path, "overwritten", can_rescue=False)
        self._known, self._last_entry = status, now

    @contextmanager
    def own_change(self) -> Iterator[None]:
        """Surrounds the daemon's own writing to the main file."""
        self._is_changing = True
        try:
            yield
        finally:
            before, now, self._is_changing = self._last_entry, self._read_last_entry(), False
            # Our own writing never takes entries away. If some have gone, the next check must notice.
            if not (before and now and now[0] < before[0]):
                self._last_entry = now

    def _read_last_entry(self) -> tuple[int, int] | None:
        """The position and time of the main file's last entry, or None if the file cannot be read on its own."""
        query = "SELECT position, at FROM entries WHERE position > 0 ORDER BY position DESC LIMIT 1"
        try:
            with closing(main_file_only(self._path)) as database:
                return database.execute(query).fetchone() or (0, 0)
        except (sqlite3.Error, UnicodeDecodeError):
            return None
