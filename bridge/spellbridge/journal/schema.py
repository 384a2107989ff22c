"""The journal's tables. Changing them, or a stored value, needs a higher `FORMAT` and a migration."""

import sqlite3
from collections.abc import Iterable
from typing import Any

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"SpBr")

SCHEMA = f"""
PRAGMA page_size = 16384;
BEGIN;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    applied INTEGER NOT NULL DEFAULT 0,  -- the last entry that a tabletop has applied
    state BLOB                           -- what belongs to no caster, such as the clock and the rules in force
);
CREATE TABLE documents (
    table_id INTEGER, kind TEXT, name TEXT, body BLOB NOT NULL, PRIMARY KEY (table_id, kind, name)
);

CREATE TABLE tokens (
    digest BLOB PRIMARY KEY, table_id INTEGER NOT NULL, role TEXT NOT NULL, token TEXT NOT NULL, UNIQUE (table_id, role)
);
CREATE TABLE tickets (digest BLOB PRIMARY KEY, table_id INTEGER NOT NULL, expires REAL NOT NULL);
CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    table_id INTEGER NOT NULL,
    digest BLOB NOT NULL UNIQUE,
    token TEXT,
    role TEXT NOT NULL,
    name TEXT,
    casters TEXT,  -- JSON
    options TEXT   -- JSON
);
-- Every token that was replaced or revoked, so that restoring a backup revives none.
CREATE TABLE revoked_tokens (digest BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER token_deleted AFTER DELETE ON tokens
    BEGIN INSERT OR IGNORE INTO revoked_tokens VALUES (old.digest); END;
CREATE TRIGGER invite_deleted AFTER DELETE ON invites
    BEGIN INSERT OR IGNORE INTO revoked_tokens VALUES (old.digest); END;

-- Sheets are large and seldom change, so they are kept apart from the state that every cast rewrites.
CREATE TABLE sheets (table_id INTEGER, caster TEXT, sheet BLOB NOT NULL, PRIMARY KEY (table_id, caster));

-- A commit only appends here. The three tables below catch up in bulk, which writes far fewer pages.
CREATE TABLE entries (
    position INTEGER PRIMARY KEY,  -- the order of writing across all tables; negative for imported entries
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    follows INTEGER,
    at INTEGER NOT NULL,
    public_seq INTEGER NOT NULL,
    caster TEXT,
    state BLOB,            -- that caster's state afterwards
    record BLOB NOT NULL,  -- what undoing or amending the entry needs
    event BLOB,            -- JSON, as sent to viewers
    body BLOB NOT NULL     -- JSON, as sent to the GM
);
CREATE TABLE entries_by_seq (
    table_id INTEGER, seq INTEGER, follows INTEGER, position INTEGER NOT NULL, PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE INDEX followers ON entries_by_seq (table_id, follows) WHERE follows IS NOT NULL;
CREATE TABLE entries_by_id (
    table_id INTEGER, id TEXT, position INTEGER NOT NULL, PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE TABLE caster_states (
    table_id INTEGER, caster TEXT, seq INTEGER NOT NULL, state BLOB NOT NULL, PRIMARY KEY (table_id, caster)
);
CREATE TABLE index_progress AS SELECT 0 AS position;  -- how far those three have caught up

PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

ENTRY_COLUMNS = "table_id, seq, id, follows, at, public_seq, caster, state, record, event, body"
ADD_ENTRY = f"INSERT INTO entries (position, {ENTRY_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
UNINDEXED = "FROM entries WHERE position > (SELECT position FROM index_progress)"
_IF_NEWER = (
    "ON CONFLICT (table_id, caster) DO UPDATE SET seq = excluded.seq, state = excluded.state WHERE excluded.seq > seq"
)
SAVE_CASTER = f"INSERT INTO caster_states VALUES (?, ?, ?, ?) {_IF_NEWER}"
SAVE_SHEET = "REPLACE INTO sheets VALUES (?, ?, ?)"
LAST_POSITION = "SELECT max(0, ifnull((SELECT max(position) FROM entries), 0))"


_ADD_PLAIN_ENTRY = (
    f"INSERT INTO entries (position, {ENTRY_COLUMNS}) "
    "VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?, ?, nullif(?, x''), ?, nullif(?, x''), ?)"
)


def append_entries(database: sqlite3.Connection, rows: Iterable[tuple[Any, ...]], first_position: int) -> None:
    """`sqlite3` searches for an adapter for each `bytes` and `None`, which takes longer than the insert itself."""
    plain = []
    for position, row in enumerate(rows, first_position):
        table_id, seq, id, follows, at, public_seq, caster, state, record, event, body = row
        blobs = bytearray(state or b""), bytearray(record), bytearray(event or b""), bytearray(body)
        plain.append((position, table_id, seq, id, follows or 0, at, public_seq, caster, *blobs))
    database.executemany(_ADD_PLAIN_ENTRY, plain)


def update_index(database: sqlite3.Connection) -> None:
    """Bring the indexes and the casters' states up to the last entry. Call it inside a transaction."""
    database.execute(f"INSERT INTO entries_by_seq SELECT table_id, seq, follows, position {UNINDEXED}")
    database.execute(f"INSERT INTO entries_by_id SELECT table_id, id, position {UNINDEXED} ORDER BY table_id, id")
    newest = f"SELECT max(position) {UNINDEXED} AND state NOT NULL GROUP BY table_id, caster"
    database.execute(
        "INSERT INTO caster_states SELECT table_id, caster, seq, state FROM entries "
        f"WHERE position IN ({newest}) {_IF_NEWER}"
    )
    database.execute(f"UPDATE index_progress SET position = ({LAST_POSITION})")
