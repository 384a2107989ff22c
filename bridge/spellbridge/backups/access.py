"""Who may connect after a restore. Play goes back to the backup, but a token that was revoked since stays dead."""

import sqlite3
from contextlib import closing, suppress

from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files.atomic import replacing
from spellbridge.journal import tables
from spellbridge.journal.database import check_format, has_table, read_only
from spellbridge.journal.tables import TableRef


def note_revoked(folder: DataFolder, digests: set[bytes]) -> None:
    """Keep a second record of revoked tokens, because the usual reason for a restore is a lost journal."""
    if not digests <= (noted := _noted(folder)):
        with replacing(folder.revoked_tokens) as draft:
            draft.write_text("".join(f"{digest.hex()}\n" for digest in sorted(noted | digests)), encoding="ascii")


def revoked_in(database: sqlite3.Connection) -> set[bytes]:
    return {digest for (digest,) in database.execute("SELECT digest FROM revoked_tokens")}


def carry_over(folder: DataFolder, restored: sqlite3.Connection) -> list[str]:
    """Give a restored journal today's tokens and invitations. Returns the names of tables that needed a new token."""
    _revoke(restored, _noted(folder))
    # A journal that is missing or damaged has nothing more to give.
    with suppress(UserError, sqlite3.Error, UnicodeDecodeError):
        check_format(folder.journal)
        with closing(read_only(folder.journal)) as current:
            _take_from(current, restored)
    is_revoked = "digest IN (SELECT digest FROM revoked_tokens)"
    restored.execute(f"DELETE FROM invites WHERE {is_revoked}")
    dead = restored.execute(f"SELECT id, name, role FROM tokens JOIN tables ON id = table_id WHERE {is_revoked}")
    renewed = []
    for id, name, role in dead.fetchall():
        tables.replace_token(restored, TableRef(id, name), role)
        renewed.append(name)
    return list(dict.fromkeys(renewed))


def _take_from(current: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    # A journal of format 1 has neither revocations nor invitations.
    is_modern = has_table(current, "revoked_tokens")
    if is_modern:
        _revoke(restored, revoked_in(current))
    revoked = revoked_in(restored)
    for table in tables.all_tables(current):
        if not _is_same_table(current, restored, table, revoked):
            continue
        old_tokens = tables.tokens(restored, table)
        for role, token in tables.tokens(current, table).items():
            if token != old_tokens.get(role) and tables.digest(token) not in revoked:
                tables.replace_token(restored, table, role, token)
        if is_modern:
            for invite in current.execute("SELECT * FROM invites WHERE table_id = ?", (table.id,)):
                restored.execute(f"REPLACE INTO invites VALUES ({', '.join('?' * len(invite))})", invite)


def _is_same_table(
    current: sqlite3.Connection, restored: sqlite3.Connection, table: TableRef, revoked: set[bytes]
) -> bool:
    """Every folder's first table has the same id and name, so those do not show that a backup is this table's."""
    if table not in tables.all_tables(restored):
        return False
    old_tokens = set(tables.tokens(restored, table).values())
    if old_tokens & set(tables.tokens(current, table).values()):
        return True
    first_entry = "SELECT id, at FROM entries WHERE table_id = ? AND seq = 1"
    ours, theirs = (database.execute(first_entry, (table.id,)).fetchone() for database in (current, restored))
    return ours == theirs if theirs else {*map(tables.digest, old_tokens)} <= revoked


def _revoke(database: sqlite3.Connection, digests: set[bytes]) -> None:
    database.executemany("INSERT OR IGNORE INTO revoked_tokens VALUES (?)", ((digest,) for digest in digests))


def _noted(folder: DataFolder) -> set[bytes]:
    try:
        return set(map(bytes.fromhex, folder.revoked_tokens.read_text(encoding="ascii").split()))
    except (FileNotFoundError, ValueError):
        return set()
