"""The backups that Spellbridge makes unasked, in the data folder's `backups`."""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path

from spellbridge.backups.backup import back_up
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal.database import read_only
from spellbridge.progress import Progress, unreported

KEEP_NEWEST = 5
KEEP_DAYS = 7
"""Besides the newest backups, the last one of each of this many days of play is kept."""
MAX_TOTAL_BYTES = 1 << 30
"""The newest backup is kept even if it is larger."""

_PREFIX = "automatic-"


def back_up_if_changed(folder: DataFolder, progress: Progress = unreported) -> None:
    # A backup takes the journal's time of change, so an equal time means that nothing has changed since.
    status, existing = folder.journal.stat(), _newest_first(folder)
    if (existing and existing[0].stat().st_mtime_ns == status.st_mtime_ns) or not _has_entries(folder):
        return
    if shutil.disk_usage(folder.path).free < 2 * status.st_size:
        raise UserError("The disk has too little room for a backup. What is left is kept for the journal.")
    folder.backups.mkdir(0o700, exist_ok=True)
    for abandoned in folder.backups.glob(f"{_PREFIX}*.spellbridge-draft*"):
        abandoned.unlink()
    target = dated_file(folder, _PREFIX)
    back_up(folder, target, progress)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    _delete_old([target, *existing])


def dated_file(folder: DataFolder, prefix: str) -> Path:
    now = time.time()
    when = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(now))
    return folder.backups / f"{prefix}{when}-{int(now % 1 * 1000):03}.sqlite3"


def _has_entries(folder: DataFolder) -> bool:
    with folder.explaining_faults(), closing(read_only(folder.journal)) as journal:
        return journal.execute("SELECT 1 FROM entries LIMIT 1").fetchone() is not None


def _newest_first(folder: DataFolder) -> list[Path]:
    return sorted(folder.backups.glob(f"{_PREFIX}*.sqlite3"), key=lambda file: file.stat().st_mtime_ns, reverse=True)


def _delete_old(newest_first: list[Path]) -> None:
    days: set[tuple[int, ...]] = set()
    total = 0
    for number, backup in enumerate(newest_first):
        status = backup.stat()
        day = time.localtime(status.st_mtime)[:3]
        is_wanted = number < KEEP_NEWEST or (day not in days and len(days) < KEEP_DAYS)
        if number == 0 or (is_wanted and total + status.st_size <= MAX_TOTAL_BYTES):
            days.add(day)
            total += status.st_size
        else:
            backup.unlink()
