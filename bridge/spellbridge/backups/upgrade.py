"""Upgrading a data folder's journal: a backup first, then a converted file that takes the old one's place."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from spellbridge.backups import reading
from spellbridge.backups.backup import back_up
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files.atomic import replacing
from spellbridge.journal.database import check_format
from spellbridge.journal.schema import FORMAT
from spellbridge.migration.convert import convert_journal
from spellbridge.progress import Progress, unreported


def needs_upgrade(folder: DataFolder) -> bool:
    """Raises `UserError` for a journal that cannot be used at all."""
    with folder.explaining_faults():
        return not folder.is_new and check_format(folder.journal) < FORMAT


def upgrade(folder: DataFolder, progress: Progress = unreported) -> Path | None:
    """Returns the backup of the old journal, or None if there was nothing to do.

    The last step is one rename, so a kill at any point leaves either the old journal or the whole new one.
    """
    if not needs_upgrade(folder):
        return None
    with folder.exclusive(), folder.explaining_faults():
        if not needs_upgrade(folder):
            return None
        rules = {table.id: toml for table, toml in reading.check(folder.journal, progress).rules.items()}
        with closing(sqlite3.connect(folder.journal)) as old:
            # The old write-ahead log must be gone before the rename, or SQLite would play it into the new file.
            # This also fails while any other program has the journal open.
            try:
                old.execute("PRAGMA journal_mode = DELETE")
            except sqlite3.OperationalError as fault:
                raise UserError(f"{folder.journal} cannot be upgraded: {fault}. Close what has it open.") from fault
            (last,) = old.execute("SELECT at FROM entries ORDER BY position DESC LIMIT 1").fetchone() or (0,)
        # The name comes from the last entry, so that a second attempt makes no second copy.
        kept = folder.backups / f"before-upgrade-{time.strftime('%Y-%m-%d-%H%M%S', time.gmtime(last / 1000))}.sqlite3"
        folder.backups.mkdir(0o700, exist_ok=True)
        back_up(folder, kept, progress)
        with replacing(folder.journal.resolve()) as draft:
            convert_journal(folder.journal, draft, rules, progress)
    return kept
