"""Making and opening a journal, and refusing a file that is none."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from spellbridge.errors import UserError
from spellbridge.journal.schema import APPLICATION_ID, FORMAT, SCHEMA


class UnusableJournal(UserError):
    """The file is missing, empty or damaged, so the way back is a backup."""


def damaged(path: Path, cause: object) -> UnusableJournal:
    return UnusableJournal(f"{path} is damaged or is no journal ({cause}).")


def is_damage(fault: Exception) -> bool:
    """Whether the journal itself is at fault, not the disk or another program."""
    return getattr(fault, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def new_journal(draft: Path) -> sqlite3.Connection:
    """An empty journal in a draft file. It is not safe against a crash, so the caller flushes and renames it."""
    database = sqlite3.connect(draft, isolation_level=None)
    try:
        database.executescript(f"PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; {SCHEMA}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def open_journal(path: Path) -> sqlite3.Connection:
    """Open an existing journal for writing. Transactions are the caller's to begin."""
    if check_format(path) != FORMAT:
        raise UserError(f"{path} is from an earlier Spellbridge. Start Spellbridge once, and it upgrades the file.")
    try:
        database = _connect(path, "mode=rw")
        # FULL flushes the log at each commit. On macOS only fullfsync reaches the disk itself.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        # Left to SQLite, copying the log into the main file would hold up whichever commit came next.
        database.execute("PRAGMA wal_autocheckpoint = 0")
    except sqlite3.Error as fault:
        raise UserError(f"{path} cannot be written: {fault}.") from fault
    return database


def read_only(path: Path) -> sqlite3.Connection:
    return _connect(path, "mode=ro")


def main_file_only(path: Path) -> sqlite3.Connection:
    """Reads what a copy of this one file would hold, without SQLite's side files."""
    return _connect(path, "mode=ro&immutable=1")


def check_format(path: Path) -> int:
    """The file's format. A file that this release cannot use is refused untouched."""
    if not path.is_file():
        raise UnusableJournal(f"There is no journal at {path}.")
    # SQLite would take an empty file for a new database, and delete its side files.
    if not path.stat().st_size:
        raise damaged(path, "the file is empty")
    try:
        with closing(read_only(path)) as database:
            owner, version, objects = database.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.OperationalError as fault:
        raise UserError(f"{path} cannot be read: {fault}.") from fault
    except (sqlite3.Error, UnicodeDecodeError) as fault:  # SQLite's complaint may quote the garbled bytes
        raise damaged(path, fault) from fault
    if owner != APPLICATION_ID and objects:
        raise UnusableJournal(f"{path} is a database, but not a Spellbridge journal.")
    if version < 1 or not objects:
        raise damaged(path, "it holds nothing")
    if version > FORMAT:
        raise UserError(
            f"{path} is in format {version}, and this Spellbridge reads up to {FORMAT}. Update Spellbridge."
        )
    return int(version)


def looks_like_journal(path: Path) -> bool:
    """By its header alone, so that a damaged or newer journal counts too."""
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)


def has_table(database: sqlite3.Connection, name: str) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone() is not None


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite refuses a Windows share's server as the address's host, so it goes in the path.
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{address}?{options}", uri=True, isolation_level=None, check_same_thread=False)
