"""What a player may know of a table: her own casters, and nothing of the others beyond the public view."""

from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct, json, structs

from spellbridge.journal.history import Row
from spellbridge.protocol.codec import encode
from spellbridge.protocol.constants import PAGE
from spellbridge.protocol.entries import Entries
from spellbridge.protocol.table_requests import AskHistory, AskState, CatchUp, TableQuery
from spellbridge.server.roles import Sender
from spellbridge.slices import give_way
from spellbridge.table import queries
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.table import Table
from spellrules import HouseRules

RULES_FAULT = "The table's house rules have a fault. Ask the GM to mend it."

_SUMMARIES = {"clock": "Time passes.", "set_rules": "The house rules have changed."}
_OPEN_RULES = ("preset", "pool_name", "foci")
_ENVELOPE = ("type", "seq", "id", "key", "at", "kind", "follows", "undoes", "amends")


def entry_for(player: Sender, row: Row) -> bytes | None:
    """The entry as she may see it, or None if it is no business of hers."""
    if row.caster is not None:
        return _own_entry(row) if row.caster in player.casters else None
    # An entry for the whole table is built again from her own parts. Even its open card may name a disguised caster.
    entry = _table_entry(row.body)
    standings = [standing for id, standing in entry.standings if id in player.casters]
    cards = [effect for id, effect in entry.effects if id in player.casters]
    if not (standings or cards or entry.kind == "set_rules"):
        return None
    summary = _SUMMARIES.get(entry.kind, "The GM has made a correction.")
    return encode(entry.envelope | {"summary": summary, "effects": cards, "casters": standings})


class _TableEntry(Struct):
    """An entry of the whole table, with each standing and effect beside the id of its caster."""

    kind: str
    envelope: dict[str, object]
    standings: list[tuple[str | None, Raw]]
    effects: list[tuple[str | None, Raw]]


class _Part(Struct):
    id: str | None = None
    caster: str | None = None


@lru_cache(maxsize=1)
def _table_entry(body: bytes) -> _TableEntry:
    """It may hold thousands of standings, so it is taken apart once for all the players."""
    fields, read = json.decode(body, type=dict[str, Raw]), json.Decoder(_Part).decode
    standings, effects = (json.decode(fields.get(name, b"[]"), type=list[Raw]) for name in ("casters", "effects"))
    return _TableEntry(
        kind=json.decode(fields["kind"], type=str),
        envelope={name: fields[name] for name in _ENVELOPE if name in fields},
        standings=[(read(standing).id, standing) for standing in standings],
        effects=[(read(effect).caster, effect) for effect in effects],
    )


def _own_entry(row: Row) -> bytes:
    """A secret adjustment changes her figures, but its card holds the GM's reason and stays with the GM."""
    record = EntryRecord.of(row)
    if not (record.secret and record.kind == "adjust"):
        return row.body
    entry: dict[str, Any] = json.decode(row.body)
    return encode(entry | {"effects": [effect for effect in entry["effects"] if effect["type"] != "card"]})


def last_seq(table: Table, player: Sender) -> int:
    """The last entry that concerned her casters. The table's own last number would show that others have acted."""
    return max((table.casters[id].touched for id in player.casters if id in table.casters), default=0)


async def answer(table: Table, player: Sender, query: TableQuery) -> Struct:
    match query:
        case AskState():
            return await _state(table, player, query)
        case AskHistory():
            return await _history(table, player, query)
        case CatchUp():
            return await _catch_up(table, player, query)
    # Any other query names one caster, who has been checked to be hers.
    return await queries.answer(table, query)


async def _state(table: Table, player: Sender, query: AskState) -> Struct:
    await refresh_rules(table)
    ids = [query.caster] if query.caster else [id for id in table.casters if id in player.casters]
    state = await queries.state_of(table, query.id, ids)
    fault = RULES_FAULT if state.rules_fault else None
    # The rest of the house rules may hold a table of outcomes that players are not meant to read.
    rules = {key: value for key, value in table.rules.as_written().items() if key in _OPEN_RULES}
    return structs.replace(state, seq=last_seq(table, player), rules=HouseRules.from_dict(rules), rules_fault=fault)


async def _history(table: Table, player: Sender, query: AskHistory) -> Entries:
    history, found = table.history, list[tuple[Row, bytes]]()
    first = min((table.casters[id].joined for id in player.casters if id in table.casters), default=history.seq + 1)
    last = history.seq if query.before is None else min(query.before - 1, history.seq)
    while last >= first and len(found) < query.limit:
        rows = history.between(max(last - PAGE, first - 1), last)
        found += [(row, body) for row in reversed(rows) if (body := entry_for(player, row))]
        last -= PAGE
        await give_way()
    del found[query.limit :]
    page = _page(table, player, query.id, [body for _, body in found])
    page.undone, page.amended = await queries.corrected(table, [row for row, _ in found])
    return page


async def _catch_up(table: Table, player: Sender, query: CatchUp) -> Entries:
    history, found = table.history, list[bytes]()
    async for rows in history.pages(query.after, history.seq):
        found += filter(None, (entry_for(player, row) for row in rows))
        if len(found) >= PAGE:
            break
    page = _page(table, player, query.id, found[:PAGE])
    cursor = history.by_seq(query.after)
    if query.after and not (cursor and entry_for(player, cursor) and queries.key_of(history, cursor.seq) == query.key):
        page.restored = "journal"
    return page


def _page(table: Table, player: Sender, id: str, entries: list[bytes]) -> Entries:
    seq = last_seq(table, player)
    return Entries(id=id, entries=list(map(Raw, entries)), seq=seq, key=queries.key_of(table.history, seq))
