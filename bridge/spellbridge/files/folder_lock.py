"""The lock that lets one program at a time serve, upgrade or restore a data folder."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout


def try_lock(journal: Path) -> ExitStack | None:
    """The held lock, or None if it is taken. The system frees it when its process ends, however that happens."""
    with ExitStack() as held:
        try:
            # Windows lets nobody delete a file that is open. Elsewhere a lock file can be deleted, so the lock is on
            # the folder that really holds the journal, which cannot go without it. A lock on the journal's own file
            # would clash with SQLite's locks on macOS.
            if sys.platform != "win32":
                import fcntl

                folder = os.open(journal.resolve().parent, os.O_RDONLY)
                held.callback(os.close, folder)
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    return None
                except OSError:
                    pass  # Some file systems cannot lock a folder. The lock file still serves there.
            # This is also the only lock that Spellbridge 0.1.0 knows.
            held.enter_context(FileLock(journal.with_name("daemon.lock"), thread_local=False).acquire(blocking=False))
        except Timeout:
            return None
        return held.pop_all()
