"""The one path by which a draft becomes an entry: it is built whole, then written, then published."""

import time
from random import getrandbits
from typing import cast

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from spellbridge.cards.card import Card, make_card
from spellbridge.journal.history import Row
from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Change, Entry
from spellbridge.slices import Slices
from spellbridge.table import events
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.public import full_standing, players_standing
from spellbridge.table.table import Table, TableState
from spellrules.roster import Standing

_pack = msgspec.msgpack.Encoder().encode


async def book(table: Table, id: str, draft: Draft, by: str | None = None) -> None:
    """Nothing changes until the entry is wholly built, so a fault on the way leaves the table as it was."""
    if draft.record:
        book_for_caster(table, id, draft, draft.record, by)
    else:
        await _book_for_table(table, id, draft, by)


def book_for_caster(table: Table, id: str, draft: Draft, record: CasterRecord, by: str | None) -> None:
    """As `book`, for a draft with this `record`. It never pauses."""
    who = full_standing(record)
    entry = _entry(table, id, draft, who, by)
    frames = []
    for number, event in enumerate(events.of_caster(table, draft, who), table.history.public_seq + 1):
        event.seq, event.at = number, entry.at
        frames.append(encode(event))
    row = _append(table, draft, entry, frames, (draft.kept or record).dump())
    _keep_caster(table, record, draft)
    if frames and (frozen := table.state.before_blank):
        others = {id: view for id, view in frozen.items() if id != who["id"]}
        _keep_state(table, replace(table.state, before_blank=others))
    elif draft.state:
        _keep_state(table, draft.state)
    table.publish(row, frames)


async def _book_for_table(table: Table, id: str, draft: Draft, by: str | None) -> None:
    """It may change thousands of casters, so each of them is encoded in a step of its own."""
    entry, slices = _entry(table, id, draft, who=None, by=by), Slices()
    frames, standings, states = [], [], {}
    for number, event in enumerate(await events.of_table(table, draft), table.history.public_seq + 1):
        event.seq, event.at = number, entry.at
        frames.append(encode(event))
        await slices.pause()
    for other in draft.others or ():
        caster = other.caster.sheet.id
        states[caster], before = other.dump(), table.casters.get(caster)
        if before and (now := full_standing(other)) != full_standing(before):
            standings.append(Raw(encode(now)))
        await slices.pause()
    if draft.others is not None:
        entry.casters = cast(list[Standing], standings)
    row = _append(table, draft, entry, frames, state=None)
    table.history.save_casters(states)
    for other in draft.others or ():
        table.keep(other)
    if draft.state:
        _keep_state(table, draft.state)
    table.publish(row, frames)


def _entry(table: Table, id: str, draft: Draft, who: Standing | None, by: str | None) -> Entry:
    seq, stored = table.history.seq + 1, draft.entry
    # The key only tells one journal's entry from another's, so it need not be secret.
    key, at = getrandbits(64).to_bytes(8).hex(), time.time_ns() // 1_000_000
    entry = Entry(
        seq=seq,
        id=id,
        key=key,
        at=at,
        kind=stored.kind,
        summary=draft.summary,
        effects=_effects(id, seq, draft, who),
        caster=who,
        result=draft.result,
        follows=draft.follows.seq if draft.follows else None,
        secret=stored.secret,
        origin=stored.origin,
        by=by,
    )
    if draft.replaces:
        numbers = [row.seq for row in draft.replaces]
        entry.undoes, entry.amends = (numbers, None) if stored.undoes else (None, numbers)
    return entry


def _append(table: Table, draft: Draft, entry: Entry, frames: list[bytes], state: bytes | None) -> Row:
    history, caster = table.history, draft.entry.caster
    public_seq = history.public_seq + len(frames)
    record, event, body = _pack(draft.entry), b"\n".join(frames) or None, encode(entry)
    row = Row(
        history.table_id, entry.seq, entry.id, entry.follows, entry.at, public_seq, caster, state, record, event, body
    )
    history.append(row)
    return row


def _keep_state(table: Table, state: TableState) -> None:
    table.state = state
    table.history.save_table_state(encode(state))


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
