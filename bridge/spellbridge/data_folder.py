"""The folder in which the GM's data lives."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from spellbridge.errors import UserError
from spellbridge.files import house_rules
from spellbridge.journal.database import damaged, open_journal
from spellbridge.journal.tables import TableRef, add_table, all_tables

FIRST_TABLE = "My table"
_OUR_NAMES = ("journal.", "house-rules", "spellbridge.log", "address.", "daemon.lock", "restoring.", "before-restore-")


class AlreadyServing(UserError):
    pass


def is_damage(fault: Exception) -> bool:
    """Whether the journal itself is at fault, not the disk or another program."""
    return getattr(fault, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = path / "journal.sqlite3"
        self.rules = path / "house-rules"
        self.log = path / "spellbridge.log"
        self.address = path / "address.txt"
        """Where the running daemon listens."""

    def make(self) -> None:
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            # The journal holds the tokens. A folder that has other uses, such as a home folder, is left as it is.
            only_ours = all(child.name.startswith(_OUR_NAMES) for child in self.path.iterdir())
            with suppress(PermissionError, FileNotFoundError):
                if only_ours:
                    self.path.chmod(0o700)
                self.journal.chmod(0o600)
            self.rules.mkdir(exist_ok=True)
        except OSError as fault:
            raise UserError(f"{self.path} cannot be the data folder: {fault.strerror}.") from fault

    def rules_file(self, table: TableRef) -> Path:
        # The number keeps apart names that differ only in what a file name cannot hold.
        words = "-".join(re.findall(r"\w+", table.name.lower()))[:40]
        return self.rules / f"{table.id}-{words}.toml"

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For the rare writes that are no entry. It is safe while a daemon serves the folder."""
        self.make()
        with self.explaining_faults(), closing(open_journal(self.journal)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as fault:
            if is_damage(fault):
                raise damaged(self.journal, fault) from fault
            raise UserError(f"{self.journal} could not be updated: {fault}.") from fault

    def add_table(self, database: sqlite3.Connection, name: str) -> TableRef:
        table = add_table(database, name)
        if not self.rules_file(table).exists():
            house_rules.write(self.rules_file(table), None)
        return table

    def ensure_table(self) -> None:
        with self.transaction() as database:
            if not all_tables(database):
                self.add_table(database, FIRST_TABLE)

    @contextmanager
    def exclusive(self, patience: float = 1) -> Iterator[None]:
        """The system frees the lock when its process ends, however that happens, though Windows may take a moment."""
        self.make()
        try:
            held = FileLock(self.path / "daemon.lock").acquire(timeout=patience)
        except Timeout:
            raise AlreadyServing(f"Spellbridge is already running on {self.path}. Use that one, or stop it.") from None
        with held:
            # Another program may have that port by now, and commands would send it the token.
            self.address.unlink(missing_ok=True)
            yield

    def serving_at(self) -> str | None:
        """The address of the daemon that serves this folder, if one does."""
        try:
            with self.exclusive(patience=0):
                return None
        except AlreadyServing:
            if not self.address.exists():
                raise
            return self.address.read_text(encoding="utf-8")
