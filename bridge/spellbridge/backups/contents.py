"""What a backup or an export holds beyond a journal: which of the two it is, and the house-rules files."""

from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from spellbridge.data_folder import DataFolder
from spellbridge.journal.database import has_table
from spellbridge.journal.tables import TableRef

Kind = Literal["backup", "export"]


def pack(copy: Connection, kind: Kind, rules_files: dict[int, Path]) -> None:
    """`rules_files` has the file of each table, by the table's id in the copy."""
    remove(copy)
    # 0.1.0 may restore a backup in its own format, and would leave this table in the journal.
    if copy.execute("PRAGMA user_version").fetchone()[0] > 1:
        copy.execute("CREATE TABLE copy_kind AS SELECT ? AS kind", (kind,))
    copy.execute("CREATE TABLE house_rules (table_id INTEGER PRIMARY KEY, toml BLOB NOT NULL)")
    for table_id, file in rules_files.items():
        if file.is_file():
            copy.execute("INSERT INTO house_rules VALUES (?, ?)", (table_id, file.read_bytes()))


def remove(database: Connection) -> None:
    """Make a copy a plain journal again."""
    database.execute("DROP TABLE IF EXISTS copy_kind")
    database.execute("DROP TABLE IF EXISTS house_rules")


def needs_checksum(copy: Connection) -> bool:
    return has_table(copy, "copy_kind")


def is_export(copy: Connection) -> bool:
    if has_table(copy, "copy_kind"):
        return copy.execute("SELECT 1 FROM copy_kind WHERE kind = 'export'").fetchone() is not None
    # 0.1.0 did not mark its copies. But it made backups with VACUUM, which lists indexes after all tables.
    order = [name for (name,) in copy.execute("SELECT name FROM sqlite_master ORDER BY rowid")]
    return {"house_rules", "followers", "indexed"} <= set(order) and order.index("followers") < order.index("indexed")


def rules_of(copy: Connection, path: Path, table: TableRef) -> bytes | None:
    """A data folder's own journal, such as one that a restore set aside, has its house rules beside it."""
    if has_table(copy, "house_rules"):
        row = copy.execute("SELECT CAST(toml AS BLOB) FROM house_rules WHERE table_id = ?", (table.id,)).fetchone()
        return row[0] if row else None
    beside = DataFolder(path.parent).rules_file(table)
    return beside.read_bytes() if beside.is_file() else None
