"""The tables in a journal, and the secrets that open them."""

import hashlib
import hmac
import secrets
import time
from sqlite3 import Connection
from typing import NamedTuple

from spellbridge.errors import UserError

MAX_TABLE_NAME = 100
TICKET_SECONDS = 300


class TableRef(NamedTuple):
    id: int
    name: str


def add_table(database: Connection, name: str) -> TableRef:
    table = _insert(database, name)
    replace_tokens(database, table)
    return table


def reserve_table(database: Connection, name: str) -> TableRef:
    """An id that no other table will get, for an import to fill before the table itself is added."""
    table = _insert(database, name)
    database.execute("DELETE FROM tables WHERE id = ?", (table.id,))
    return table


def reserved_ids(database: Connection) -> list[int]:
    """The ids that were reserved and never got their table."""
    (highest,) = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'tables'").fetchone() or (0,)
    return sorted(set(range(1, highest + 1)) - {table.id for table in all_tables(database)})


def check_name(database: Connection, name: str) -> None:
    if not 0 < len(name) <= MAX_TABLE_NAME or not name.isprintable():
        raise UserError(f"A table's name needs 1 to {MAX_TABLE_NAME} printable characters, so not {name[:40]!r}.")
    if database.execute("SELECT 1 FROM tables WHERE name = ?", (name,)).fetchone():
        raise UserError(f"There is already a table called {name!r}.")


def all_tables(database: Connection) -> list[TableRef]:
    return [TableRef(*row) for row in database.execute("SELECT id, name FROM tables ORDER BY id")]


def find_table(database: Connection, name: str | None) -> TableRef:
    """The table of that name or, with no name, the only one."""
    found = database.execute("SELECT id, name FROM tables WHERE name = ?1 OR ?1 = '' LIMIT 2", (name or "",)).fetchall()
    if len(found) > 1:
        raise UserError("There are several tables, so name one. A command takes it as --table NAME.")
    if not found:
        raise UserError(f"There is no table called {name!r}." if name else "There is no table yet.")
    return TableRef(*found[0])


def tokens(database: Connection, table: TableRef) -> dict[str, str]:
    """The table's tokens, by role."""
    return dict(database.execute("SELECT role, token FROM tokens WHERE table_id = ?", (table.id,)))


def replace_token(database: Connection, table: TableRef, role: str, token: str | None = None) -> None:
    """Give a role a new token, or the one that is passed. The old one is revoked for good."""
    token = token or secrets.token_hex(24)
    # REPLACE would not set off the trigger that records the revocation.
    database.execute("DELETE FROM tokens WHERE table_id = ? AND role = ?", (table.id, role))
    database.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", (digest(token), table.id, role, token))
    if role == "gm":
        # A link that leaked with the old token would fetch the new one.
        database.execute("DELETE FROM tickets WHERE table_id = ?", (table.id,))


def replace_tokens(database: Connection, table: TableRef) -> None:
    for role in ("gm", "viewer"):
        replace_token(database, table, role)


def admit(database: Connection, token: str) -> tuple[TableRef, str] | None:
    """The table and role that a token opens. The index is searched by digest, so its timing tells nothing."""
    row = database.execute(
        "SELECT id, name, role, token FROM tokens JOIN tables ON id = table_id WHERE digest = ?", (digest(token),)
    ).fetchone()
    return (TableRef(*row[:2]), row[2]) if row and hmac.compare_digest(row[3].encode(), token.encode()) else None


def issue_ticket(database: Connection, table: TableRef) -> str:
    """A secret that can be exchanged for the GM token, once and soon."""
    ticket = secrets.token_hex(24)
    database.execute("DELETE FROM tickets WHERE expires < ?", (time.time(),))
    database.execute("INSERT INTO tickets VALUES (?, ?, ?)", (digest(ticket), table.id, time.time() + TICKET_SECONDS))
    return ticket


def ticket_table(database: Connection, ticket: str) -> TableRef | None:
    row = database.execute(
        "SELECT id, name FROM tickets JOIN tables ON id = table_id WHERE digest = ? AND expires > ?",
        (digest(ticket), time.time()),
    ).fetchone()
    return TableRef(*row) if row else None


def void_ticket(database: Connection, ticket: str) -> None:
    database.execute("DELETE FROM tickets WHERE digest = ?", (digest(ticket),))


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _insert(database: Connection, name: str) -> TableRef:
    check_name(database, name := name.strip())
    return TableRef(database.execute("INSERT INTO tables (name) VALUES (?)", (name,)).lastrowid or 0, name)
