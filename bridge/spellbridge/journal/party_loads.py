"""What a party file said of each caster when it was last loaded, so that the next load can tell what changed.

Each version of a sheet is kept as a document named by its hash, and the id of the entry that loaded it holds that
hash. A load that was cut short before its entry therefore counts for nothing.
"""

import hashlib
import json
import secrets
from sqlite3 import Connection

from spellbridge.journal import documents
from spellbridge.journal.schema import UNINDEXED

_KIND = "party_sheet"
# ";" is the character after ":", so this range holds the ids that begin with "party:".
_IS_LOAD = "table_id = ?1 AND id > 'party:' AND id < 'party;'"


def hash_of(sheet: object) -> str:
    """`sheet` is in JSON's own types."""
    return hashlib.sha256(json.dumps(sheet, sort_keys=True).encode()).hexdigest()[:16]


def request_id(sheet_hash: str) -> str:
    return f"party:{sheet_hash}:{secrets.token_hex(8)}"


def keep(database: Connection, table_id: int, sheet: object) -> None:
    documents.put(database, table_id, _KIND, hash_of(sheet), json.dumps(sheet).encode())


def last_hashes(database: Connection, table_id: int) -> dict[str, str]:
    """The hash of each caster's last load."""
    loads = f"SELECT position FROM entries_by_id WHERE {_IS_LOAD} UNION SELECT position {UNINDEXED} AND {_IS_LOAD}"
    rows = database.execute(f"SELECT caster, id FROM entries WHERE position IN ({loads}) ORDER BY seq", (table_id,))
    return {caster: id.split(":")[1] for caster, id in rows}


def sheet_of(database: Connection, table_id: int, sheet_hash: str) -> bytes | None:
    """None for a load by 0.1.0, which kept only the hash."""
    return documents.get(database, table_id, _KIND, sheet_hash)
