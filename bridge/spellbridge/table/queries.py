"""Answers to the questions about a table that change nothing."""

import asyncio
from collections.abc import Iterable
from typing import cast

from msgspec import Raw, Struct, json
from msgspec.structs import asdict

from spellbridge.journal.history import History, Row
from spellbridge.protocol import table_requests
from spellbridge.protocol.codec import encode
from spellbridge.protocol.constants import PAGE
from spellbridge.protocol.entries import CastableNow, CasterState, Entries, State, StockLeft
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.links import is_amended, is_undone
from spellbridge.table.public import full_standing
from spellbridge.table.replay import entries_that_stand
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.table import Table
from spellrules import castable, figures
from spellrules.offers import Castable

_OFFERS_ON_THE_LOOP = 300
"""A longer list is priced in a thread, as the rules cannot pause for other tables."""


async def answer(table: Table, query: table_requests.TableQuery) -> Struct:
    match query:
        case table_requests.AskState():
            await refresh_rules(table)
            state = await state_of(table, query.id, [query.caster] if query.caster else None)
            state.rules_in_force = state.rules.in_force_briefly
            return state
        case table_requests.AskCastable():
            found = await _castable(table, table.record_of(query.caster))
            return CastableNow(query.id, **asdict(found), may_prepare=await may_prepare(table, query.caster))
        case table_requests.AskHistory():
            return await _history(table, query)
        case table_requests.CatchUp():
            return _catch_up(table.history, query)


async def _castable(table: Table, record: CasterRecord) -> Castable:
    caster, scene = record.caster, table.scene(record)
    spells = sum(len(book.spells) + len(book.prepared) for book in caster.sheet.spellbooks)
    known = caster.sheet.metatholm.spells if caster.sheet.metatholm else ()
    if spells + len(known) + len(caster.sheet.special_abilities) <= _OFFERS_ON_THE_LOOP:
        return castable(caster, scene)
    return await asyncio.to_thread(castable, caster, scene)


async def state_of(table: Table, request_id: str, ids: Iterable[str] | None) -> State:
    """With no ids, every caster."""
    async with table.lock:
        casters, slices = [], Slices()
        for record in table.casters.values() if ids is None else map(table.record_of, ids):
            # Each is encoded in its own slice, as encoding them all at once would hold up other tables.
            casters.append(Raw(encode(_caster_state(record))))
            await slices.pause()
        return State(
            id=request_id,
            seq=table.history.seq,
            rules=table.rules,
            rules_chosen=table.rules_file.is_chosen,
            clock=table.state.clock,
            blank=table.blank,
            casters=cast(list[CasterState], casters),
            rules_fault=table.rules_fault,
        )


async def may_prepare(table: Table, caster: str) -> bool:
    """Whether no cast of hers stands since she joined or took a long rest."""
    async for _, entry in entries_that_stand(table.history, table.record_of(caster)):
        if entry.kind == "cast" or "prepared" in entry.daily.refills:
            return entry.kind != "cast"
    return True


async def corrected(table: Table, rows: Iterable[Row]) -> tuple[list[int], list[int]]:
    """The numbers of those entries that are undone, and of those that an amendment has replaced."""
    undone, amended, slices = [], [], Slices()
    for row in rows:
        if is_undone(table.history, row):
            undone.append(row.seq)
        elif is_amended(table.history, row):
            amended.append(row.seq)
        await slices.pause()
    return undone, amended


class _Keyed(Struct):
    key: str


def key_of(history: History, seq: int) -> str:
    row = history.by_seq(seq)
    return json.decode(row.body, type=_Keyed).key if row else ""


def _caster_state(record: CasterRecord) -> CasterState:
    caster = record.caster
    stock = [
        StockLeft(key[0], key[1:], stock.name, left=caster.shown(key), full=caster.maximum(key))
        for key, stock in caster.stock.items()
    ]
    return CasterState(
        standing=full_standing(record),
        sheet=caster.sheet,
        shown=record.is_shown,
        alias=record.profile.alias,
        public_id=record.public_id,
        stock=stock,
        figures=figures(caster),
    )


async def _history(table: Table, query: table_requests.AskHistory) -> Entries:
    async with table.lock:
        history = table.history
        last = history.seq if query.before is None else min(query.before - 1, history.seq)
        rows = history.between(last - query.limit, last)[::-1]
        page = _page(history, query.id, rows)
        page.undone, page.amended = await corrected(table, rows)
        return page


def _catch_up(history: History, query: table_requests.CatchUp) -> Entries:
    page = _page(history, query.id, history.between(query.after, query.after + PAGE))
    if query.after > history.seq or key_of(history, query.after) != query.key:
        page.restored = "journal"
    elif query.after < history.applied:
        page.restored = "world"
    return page


def _page(history: History, request_id: str, rows: list[Row]) -> Entries:
    return Entries(request_id, [Raw(row.body) for row in rows], history.seq, key_of(history, history.seq))
