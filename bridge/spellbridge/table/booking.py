"""The one path by which a draft becomes an entry: it is built whole, then written, then published."""

import os
import time

import msgspec
from msgspec.structs import replace

from spellbridge.cards.card import Card, make_card
from spellbridge.journal.history import Row
from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Change, Entry, Event
from spellbridge.slices import Slices
from spellbridge.table import events
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.public import full_standing, players_standing
from spellbridge.table.table import Table
from spellrules.roster import Standing

_pack = msgspec.msgpack.Encoder().encode


async def book(table: Table, id: str, draft: Draft, by: str | None = None) -> None:
    """Nothing changes until the entry is wholly built, so a fault on the way leaves the table as it was."""
    history, record, seq = table.history, draft.record, table.next_seq
    who = full_standing(record) if record else None
    told = events.of_caster(table, draft, who) if who else await events.of_table(table, draft)
    entry = Entry(
        seq=seq,
        id=id,
        key=os.urandom(8).hex(),
        at=time.time_ns() // 1_000_000,
        kind=draft.entry.kind,
        summary=draft.summary,
        effects=_effects(id, seq, draft, who),
        caster=who,
        result=draft.result,
        follows=draft.follows.seq if draft.follows else None,
        secret=draft.entry.secret,
        origin=draft.entry.origin,
        by=by,
    )
    if draft.replaces:
        numbers = [row.seq for row in draft.replaces]
        entry.undoes, entry.amends = (numbers, None) if draft.entry.undoes else (None, numbers)
    others = await _add_others(table, entry, draft.others) if draft.others is not None else ()
    frames = _numbered(told, history.public_seq, entry.at)
    row = Row(
        table_id=history.table_id,
        seq=seq,
        id=id,
        follows=entry.follows,
        at=entry.at,
        public_seq=history.public_seq + len(frames),
        caster=draft.entry.caster,
        state=(draft.kept or record).dump() if record else None,
        record=_pack(draft.entry),
        event=b"\n".join(frames) or None,
        body=encode(entry),
    )

    history.append(row)
    if record:
        _keep_caster(table, record, draft)
    for other, stored in others:
        history.save_caster(other.caster.sheet.id, stored)
        table.keep(other)
    state = draft.state
    if who and told and (frozen := table.state.before_blank):
        state = replace(table.state, before_blank={id: view for id, view in frozen.items() if id != who["id"]})
    if state:
        table.state = state
        history.save_table_state(encode(state))
    table.publish(row, frames)


async def _add_others(table: Table, entry: Entry, others: list[CasterRecord]) -> list[tuple[CasterRecord, bytes]]:
    """Give the entry the standings that have changed. Returns each record with its stored form."""
    entry.casters, stored, slices = [], [], Slices()
    for other in others:
        stored.append((other, other.dump()))
        before = table.casters.get(other.caster.sheet.id)
        if before and (now := full_standing(other)) != full_standing(before):
            entry.casters.append(now)
        await slices.pause()
    return stored


def _numbered(told: list[Event], last: int, at: int) -> tuple[bytes, ...]:
    for number, event in enumerate(told, last + 1):
        event.seq, event.at = number, at
    return tuple(map(encode, told))


def _keep_caster(table: Table, record: CasterRecord, draft: Draft) -> None:
    sheet = record.caster.sheet
    before = table.casters.get(sheet.id)
    if draft.leaves and draft.kept is None:
        table.history.remove_sheet(sheet.id)
        del table.casters[sheet.id]
        return
    if before is None or before.caster.sheet is not sheet:
        table.history.save_sheet(sheet.id, encode(sheet))
    table.keep(draft.kept or record)


def _effects(id: str, seq: int, draft: Draft, who: Standing | None) -> list[Change | Card]:
    effects: list[Change | Card] = []
    record = draft.record
    if record and draft.done:
        stock = record.caster.stock
        for key, amount in draft.done.items():
            if key in stock and stock[key].on_sheet:
                effects.append(Change(key[0], key[1:], amount))
    if draft.report:
        cast_id = draft.follows.id if draft.follows else id
        undoable = draft.entry.by_difference is not None
        card = make_card(draft.report, who, entry=seq, cast_id=cast_id, undoable=undoable, result=draft.result)
        if draft.card_for_gm:
            card.audience = "gm"
        elif record and draft.public_report and card.audience == "everyone":
            true_card = card
            card = make_card(draft.public_report, players_standing(record), entry=seq, cast_id=cast_id)
            card.private = true_card
        effects.append(card)
    effects += draft.cards or ()
    return effects
