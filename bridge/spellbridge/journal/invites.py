"""The invitations in a journal. Each has a token of its own."""

import secrets
from sqlite3 import Connection

from msgspec import Struct, json

from spellbridge.errors import UserError
from spellbridge.journal.tables import TableRef, digest

MAX_INVITATIONS = 200

_COLUMNS = "invites.id, token, role, invites.name, casters, options"


class InvitationOptions(Struct, frozen=True, omit_defaults=True):
    own_dice: bool = False


class StoredInvitation(Struct, frozen=True, kw_only=True):
    id: str
    token: str
    role: str
    name: str
    casters: tuple[str, ...]
    options: InvitationOptions


def add(
    database: Connection, table: TableRef, *, role: str, name: str, casters: tuple[str, ...], options: InvitationOptions
) -> StoredInvitation:
    if len(of_table(database, table)) >= MAX_INVITATIONS:
        raise UserError(f"A table can have {MAX_INVITATIONS} invitations. Revoke one that is no longer used.")
    id, token = secrets.token_hex(8), secrets.token_hex(24)
    database.execute(
        "INSERT INTO invites (id, table_id, digest, token, role, name, casters, options) VALUES (?,?,?,?,?,?,?,?)",
        (id, table.id, digest(token), token, role, name, _as_json(casters), _as_json(options)),
    )
    return StoredInvitation(id=id, token=token, role=role, name=name, casters=casters, options=options)


def update(database: Connection, invitation: StoredInvitation) -> None:
    database.execute(
        "UPDATE invites SET name = ?, casters = ?, options = ? WHERE id = ?",
        (invitation.name, _as_json(invitation.casters), _as_json(invitation.options), invitation.id),
    )


def revoke(database: Connection, invitation: StoredInvitation) -> None:
    """The journal remembers a deleted token, so that no restore brings it back."""
    database.execute("DELETE FROM invites WHERE id = ?", (invitation.id,))


def of_table(database: Connection, table: TableRef) -> dict[str, StoredInvitation]:
    """By id, in the order of their names."""
    rows = database.execute(f"SELECT {_COLUMNS} FROM invites WHERE table_id = ? ORDER BY name, id", (table.id,))
    return {row[0]: _read(*row) for row in rows}


def find(database: Connection, token: str) -> tuple[TableRef, StoredInvitation] | None:
    """The index is searched by digest, so its timing tells nothing about any token."""
    row = database.execute(
        f"SELECT tables.id, tables.name, {_COLUMNS} FROM invites JOIN tables ON tables.id = table_id WHERE digest = ?",
        (digest(token),),
    ).fetchone()
    return (TableRef(*row[:2]), _read(*row[2:])) if row else None


def _as_json(value: object) -> str:
    return json.encode(value).decode()


def _read(id: str, token: str, role: str, name: str, casters: str, options: str) -> StoredInvitation:
    return StoredInvitation(
        id=id,
        token=token,
        role=role,
        name=name,
        casters=json.decode(casters, type=tuple[str, ...]),
        options=json.decode(options, type=InvitationOptions),
    )
