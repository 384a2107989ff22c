"""Exporting one table to a file, and importing it into a data folder. Both are safe while the daemon runs."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from spellbridge.backups import contents, reading, table_copy
from spellbridge.backups.backup import flushing, new_copy
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.journal.database import new_journal, open_journal, read_only
from spellbridge.journal.tables import TableRef
from spellbridge.progress import Progress, unreported

_ADD_TABLE = "INSERT INTO tables (id, name, applied, state) VALUES (?, ?, ?, ?)"
# Between slices the lock stays free for longer than the daemon takes to try again. Windows' timers tick every 16 ms.
_PAUSE_SECONDS = 0.02 if sys.platform == "win32" else 0.002


def export_table(folder: DataFolder, name: str | None, target: Path, progress: Progress = unreported) -> None:
    """Its tokens and invitations stay behind, so that the file can be handed to someone else."""
    with folder.explaining_faults(), closing(read_only(folder.journal)) as journal:
        journal.execute("BEGIN")
        table = tables.find_table(journal, name)
        with (
            new_copy(target, progress) as draft,
            flushing(draft, progress) as report,
            closing(new_journal(draft)) as copy,
            copy,
        ):
            copy.execute("BEGIN")
            copy.execute(_ADD_TABLE, (1, table.name, *_table_state(journal, table)))
            for batch, done in table_copy.slices(journal, table.id, 1):
                table_copy.write(copy, batch)
                report("Exporting", done)
            contents.pack(copy, "export", {1: folder.rules_file(table)})


def check_export(file: Path, progress: Progress = unreported) -> reading.Copy:
    copy = reading.check(file, progress)
    if len(copy.rules) != 1:
        raise UserError(f"{file} holds {len(copy.rules)} tables. `spellbridge restore` is for a whole backup.")
    return copy


def import_table(folder: DataFolder, copy: reading.Copy, name: str | None, progress: Progress = unreported) -> TableRef:
    """The table's own row is written last. Until then, and if the import is cut short, nobody sees any of it."""
    [(exported, toml)] = copy.rules.items()
    folder.make()
    with FileLock(folder.path / "import.lock"):
        with folder.transaction() as journal:
            table = tables.reserve_table(journal, name or exported.name)
        with (
            reading.opened(copy, folder.path / "importing.sqlite3", progress) as source,
            closing(open_journal(folder.journal)) as journal,
        ):
            # The last transaction flushes all of these. Checkpoints are the daemon's work, if there is a daemon.
            journal.execute("PRAGMA synchronous = NORMAL")
            journal.execute(f"PRAGMA wal_autocheckpoint = {0 if folder.address.exists() else 1000}")
            _delete_abandoned_imports(folder, journal)
            for batch, done in table_copy.slices(source, exported.id, table.id):
                with _short_transaction(folder, journal):
                    table_copy.write(journal, batch)
                progress("Importing", done)
            state = _table_state(source, exported)
        with folder.transaction() as journal:
            tables.check_name(journal, table.name)
            journal.execute(_ADD_TABLE, (*table, *state))
            tables.replace_tokens(journal, table)
            if toml is not None:
                folder.rules_file(table).write_bytes(toml)
            folder.ensure_rules_file(table)
    return table


def _table_state(database: sqlite3.Connection, table: TableRef) -> table_copy.Parameters:
    return tuple(database.execute("SELECT applied, state FROM tables WHERE id = ?", (table.id,)).fetchone())


@contextmanager
def _short_transaction(folder: DataFolder, journal: sqlite3.Connection) -> Iterator[None]:
    with folder.explaining_faults(), journal:
        journal.execute("BEGIN IMMEDIATE")
        yield
    if folder.address.exists():
        time.sleep(_PAUSE_SECONDS)


def _delete_abandoned_imports(folder: DataFolder, journal: sqlite3.Connection) -> None:
    for table_id in tables.reserved_ids(journal):
        for statement, values in table_copy.deletions(table_id):
            deleted = 1
            while deleted:
                with _short_transaction(folder, journal):
                    deleted = journal.execute(statement, values).rowcount
