"""What a table keeps besides its entries, such as portraits and overlay designs. Backups and exports carry them."""

from sqlite3 import Connection

PUT = "REPLACE INTO documents VALUES (?, ?, ?, ?)"
REMOVE = "DELETE FROM documents WHERE table_id = ? AND kind = ? AND name = ?"


def put(database: Connection, table_id: int, kind: str, name: str, body: bytes) -> None:
    database.execute(PUT, (table_id, kind, name, body))


def get(database: Connection, table_id: int, kind: str, name: str) -> bytes | None:
    query = "SELECT body FROM documents WHERE table_id = ? AND kind = ? AND name = ?"
    found = database.execute(query, (table_id, kind, name)).fetchone()
    return found[0] if found else None
