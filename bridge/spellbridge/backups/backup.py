"""Writing a backup: a consistent copy of every table, with its tokens and house rules."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spellbridge.backups import checksum, contents
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files.atomic import replacing
from spellbridge.journal import tables
from spellbridge.journal.database import check_format, is_damage, read_only
from spellbridge.progress import Progress, unreported

# SQLite's steps between two reports of progress: a few thousand entries.
_STEPS = 10_000


def back_up(folder: DataFolder, target: Path, progress: Progress = unreported) -> None:
    """It is safe while the daemon writes. The backup has the journal's own format, even an earlier one."""
    with folder.explaining_faults():
        check_format(folder.journal)
        with closing(read_only(folder.journal)) as journal:
            write_backup(journal, folder, target, progress)


def write_backup(journal: sqlite3.Connection, folder: DataFolder, target: Path, progress: Progress) -> None:
    with new_copy(target, progress) as draft:
        copy_database(journal, draft, progress)
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.executescript("PRAGMA journal_mode = MEMORY; DELETE FROM tickets")
            contents.pack(copy, "backup", {table.id: folder.rules_file(table) for table in tables.all_tables(copy)})


@contextmanager
def new_copy(target: Path, progress: Progress) -> Iterator[Path]:
    """A draft to fill, which gets its checksum and the target's name only once it is whole."""
    try:
        with replacing(target) as draft:
            yield draft
            checksum.append(draft, progress)
    except OSError as fault:
        raise UserError(f"{target} could not be written: {fault.strerror}.") from fault
    except sqlite3.Error as fault:
        if is_damage(fault):
            raise
        raise UserError(f"{target} could not be written: {fault}.") from fault


@contextmanager
def flushing(draft: Path, progress: Progress) -> Iterator[Progress]:
    """Flushes the draft at each report of progress. One great flush at the end would hold up the daemon's commits."""
    with draft.open("r+b") as file:

        def report(step: str, done: float) -> None:
            os.fsync(file.fileno())
            progress(step, done)

        yield report


def copy_database(source: sqlite3.Connection, draft: Path, progress: Progress) -> None:
    """VACUUM reads every row, so a damaged database fails here instead of making a damaged copy."""
    (size,) = source.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    stopped_by: list[BaseException] = []
    with flushing(draft, progress) as report:

        def should_stop() -> bool:
            try:
                report("Copying the journal", min(draft.stat().st_size / size, 1))
            except BaseException as reason:  # SQLite would swallow it
                stopped_by.append(reason)
            return bool(stopped_by)

        source.set_progress_handler(should_stop, _STEPS)
        try:
            source.execute("VACUUM INTO ?", (str(draft),))
        finally:
            source.set_progress_handler(None, 0)
            if stopped_by:
                raise stopped_by[0]
