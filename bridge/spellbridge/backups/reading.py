"""Opening a backup or an export: it is checked first, and upgraded if an earlier release wrote it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from spellbridge.backups import checksum, contents
from spellbridge.errors import UserError
from spellbridge.files.atomic import scratch_file
from spellbridge.journal import tables
from spellbridge.journal.database import check_format, damaged, is_damage, read_only
from spellbridge.journal.schema import FORMAT, SCHEMA
from spellbridge.journal.tables import TableRef
from spellbridge.migration.convert import convert_journal
from spellbridge.progress import Progress

_COLUMNS = (
    "SELECT part.name, c.name, c.type, c.pk FROM sqlite_master AS part, pragma_table_info(part.name) AS c "
    "WHERE part.name NOT LIKE 'sqlite%'"
)


class Copy(NamedTuple):
    """A file that has passed its checks."""

    path: Path
    format: int
    is_export: bool
    rules: dict[TableRef, bytes | None]
    """Each of its tables, with the house-rules file."""


def check(path: Path, progress: Progress) -> Copy:
    # The checksum comes first, so that a changed byte is called damage whatever SQLite would make of it.
    verdict = checksum.matches(path, progress)
    if verdict is False:
        raise damaged(path, "its checksum does not match")
    format = check_format(path)
    with _blaming(path), closing(read_only(path)) as database:
        if verdict is None:
            if contents.needs_checksum(database):
                raise damaged(path, "its checksum is missing")
            progress("Checking the file", 0)
            _check_structure(database, path, format)
        rules = {table: contents.rules_of(database, path, table) for table in tables.all_tables(database)}
        return Copy(path, format, contents.is_export(database), rules)


@contextmanager
def opened(copy: Copy, scratch: Path, progress: Progress) -> Iterator[sqlite3.Connection]:
    """The copy in today's format. `scratch` names a file that upgrading may use."""
    with _blaming(copy.path), scratch_file(scratch):
        if copy.format < FORMAT:
            convert_journal(copy.path, scratch, {table.id: toml for table, toml in copy.rules.items()}, progress)
        with closing(read_only(scratch if copy.format < FORMAT else copy.path)) as database:
            yield database


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as fault:
        # SQLite's own message may quote the damaged bytes.
        raise damaged(path, "unreadable text") from fault
    except sqlite3.Error as fault:
        if is_damage(fault):
            raise damaged(path, fault) from fault
        raise UserError(f"{path} could not be copied: {fault}.") from fault


def _check_structure(database: sqlite3.Connection, path: Path, format: int) -> None:
    """For a file with no checksum: one of 0.1.0's copies, or a data folder's own journal."""
    if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise damaged(path, verdict)
    if database.execute("SELECT 1 FROM tables WHERE typeof(name) != 'text'").fetchone():
        raise damaged(path, "a table has no name")
    # That check passes a damaged definition of a table, so long as it still parses. An upgrade reads every column.
    if format == FORMAT:
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript(SCHEMA)
            if not set(model.execute(_COLUMNS)) <= set(database.execute(_COLUMNS)):
                raise damaged(path, "a part is missing")
