"""The folder in which the GM's data lives."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from spellbridge.errors import UserError
from spellbridge.files.atomic import delete, replacing
from spellbridge.files.folder_lock import try_lock
from spellbridge.files.rules_file import TEMPLATE
from spellbridge.journal.database import UnusableJournal, damaged, is_damage, new_journal, open_journal
from spellbridge.journal.tables import TableRef, add_table, all_tables

FIRST_TABLE = "My table"
_OUR_NAMES = (
    *("journal.sqlite3", "house-rules", "backups", "before-restore-", "revoked-tokens.txt", "spellbridge.log"),
    *("address.txt", "daemon.lock", "import.lock", "home-network", "importing.sqlite3", "restoring.sqlite3"),
)
_OUR_BACKUPS = ("automatic-", "rescued-", "before-upgrade-")
# Windows may take a moment to free the lock of a process that has ended.
_LOCK_PATIENCE_SECONDS = 1
_LOCK_RETRY_SECONDS = 0.05


class AlreadyServing(UserError):
    def __init__(self, folder: Path, address: str) -> None:
        super().__init__(f"Spellbridge is already running on {folder}. Use that one, or stop it.")
        self.address = address


class JournalRefused(UserError):
    """The folder's own journal cannot be used. The message says how to go back to a backup."""


class DataFolder:
    def __init__(self, path: Path, *, on_wait: Callable[[], None] = lambda: None) -> None:
        """`on_wait` is called when another command has the folder, and this one must wait its turn."""
        self.path = path
        self.journal = path / "journal.sqlite3"
        self.rules = path / "house-rules"
        self.backups = path / "backups"
        self.revoked_tokens = path / "revoked-tokens.txt"
        """The digests of the revoked tokens again, for a restore that cannot read them from the journal."""
        self.restore_draft = path / "restoring.sqlite3"
        self.log = path / "spellbridge.log"
        self.address = path / "address.txt"
        """Where the running daemon listens. A daemon that one command starts for itself does not write it."""
        self._on_wait = on_wait
        self._has_lock = False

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

    @property
    def is_new(self) -> bool:
        """Whether nobody has played here. A folder whose journal has gone missing is not new."""
        if self.journal.exists() or self.restore_draft.exists() or self.latest_backup():
            return False
        return not any(log.stat().st_size for log in self.path.glob(f"{self.journal.name}-wal"))

    def owns(self, file: Path) -> bool:
        """Whether a path, which need not exist, is among the folder's own files."""
        file, folder = file.resolve(), self.path.resolve()
        if folder not in file.parents:
            return False
        name = file.relative_to(folder).parts[0].lower()
        # The GM may put her own backups beside the automatic ones.
        return name.startswith(_OUR_NAMES) and (name != self.backups.name or file.exists())

    def rules_file(self, table: TableRef) -> Path:
        # The number keeps apart names that differ only in what a file name cannot hold.
        words = "-".join(re.findall(r"\w+", table.name.lower()))[:40]
        return self.rules / f"{table.id}-{words}.toml"

    def latest_backup(self) -> Path | None:
        """The latest of those that Spellbridge made unasked."""
        ours = (file for file in self.backups.glob("*.sqlite3") if file.name.startswith(_OUR_BACKUPS))
        return max(ours, key=lambda backup: backup.stat().st_mtime_ns, default=None)

    def ensure_journal(self) -> None:
        self.make()
        if self.is_new:
            with self.exclusive():
                if self.is_new:
                    with replacing(self.journal) as draft:
                        new_journal(draft).close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For a command's rare writes that are no entry. It is safe while a daemon serves the folder."""
        with self.explaining_faults():
            self.ensure_journal()
            with closing(open_journal(self.journal)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                yield database

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Words the faults of the folder's own journal, and offers the way back."""
        try:
            yield
        except UnusableJournal as fault:
            raise self.refusal(fault) from fault
        except sqlite3.Error as fault:
            if is_damage(fault):
                raise self.refusal(damaged(self.journal, fault)) from fault
            raise UserError(f"{self.journal} could not be updated: {fault}.") from fault

    def refusal(self, fault: UnusableJournal) -> JournalRefused:
        if backup := self.latest_backup():
            when = time.strftime("%d %B %Y at %H:%M", time.localtime(backup.stat().st_mtime))
            offer, file = f"The latest backup has your data as of {when}. To go back to it, run:", f'"{backup}"'
        else:
            offer, file = "To go back to a backup that you made, run:", "FILE"
        command = f'  spellbridge restore {file} --data "{self.path}"'
        return JournalRefused(f"{fault}\n{offer}\n{command}\nTo start afresh instead, rename the folder {self.path}.")

    def add_table(self, database: sqlite3.Connection, name: str) -> TableRef:
        table = add_table(database, name)
        self.ensure_rules_file(table)
        return table

    def ensure_rules_file(self, table: TableRef) -> None:
        if not self.rules_file(table).exists():
            self.rules_file(table).write_text(TEMPLATE, encoding="utf-8")

    def ensure_table(self) -> None:
        with self.transaction() as database:
            if not all_tables(database):
                self.add_table(database, FIRST_TABLE)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keeps other programs off the folder. It waits for a command, and raises `AlreadyServing` for a daemon."""
        if self._has_lock:
            yield
            return
        self.make()
        lock = self._lock_or_address(patience=_LOCK_PATIENCE_SECONDS)
        if isinstance(lock, str):
            raise AlreadyServing(self.path, lock)
        with lock:
            self._has_lock = True
            try:
                yield
            finally:
                self._has_lock = False
                with suppress(OSError):
                    delete(self.address)

    def serving_at(self) -> str | None:
        """The address of the daemon that serves this folder, if one does. It waits for a command to finish."""
        if self.is_new:
            return None
        lock = self._lock_or_address(patience=0)
        if isinstance(lock, str):
            return lock
        lock.close()
        return None

    def _lock_or_address(self, *, patience: float) -> ExitStack | str:
        """Whoever holds the lock and has published no address is a command, or a daemon that is starting."""
        began, has_waited = time.monotonic(), False
        while (lock := try_lock(self.journal)) is None:
            waited = time.monotonic() - began
            with suppress(FileNotFoundError):
                if waited >= patience and (address := self.address.read_text(encoding="utf-8")):
                    return address
            if waited > _LOCK_PATIENCE_SECONDS and not has_waited:
                has_waited = True
                self._on_wait()
            time.sleep(_LOCK_RETRY_SECONDS)
        # Another program may have that port by now, and commands would send it the token.
        delete(self.address)
        return lock
