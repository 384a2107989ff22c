"""A table's current state, and the one path by which an entry is booked."""

import time
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from spellbridge.cards.card import Card, make_card
from spellbridge.files.house_rules import RulesFile
from spellbridge.journal.history import History, Row
from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Change, Entry, Snapshot
from spellbridge.table import public
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.chance import random_key, roll
from spellbridge.table.draft import Draft, Stage
from spellrules import Dice, RuleError, Scene, standing
from spellrules.roster import Standing, take_stock

_pack = msgspec.msgpack.Encoder().encode


class Table:
    def __init__(self, history: History, rules_file: RulesFile) -> None:
        self.history = history
        self.publish: Callable[[Row, tuple[bytes, ...]], None] = lambda row, viewer_frames: None
        """Called with each new entry, and the frames that viewers get for it."""
        self.rules_file = rules_file
        rules_file.refresh()
        self.rules = rules_file.rules
        self.stage = msgspec.json.decode(history.table_state, type=Stage) if history.table_state else Stage()
        seats = sorted(
            (CasterRecord.load(*saved, self.rules) for saved in history.casters()), key=lambda seat: seat.joined
        )
        self.casters = {seat.caster.sheet.id: seat for seat in seats}

    @property
    def blank(self) -> bool:
        return self.stage.blank

    @property
    def next_seq(self) -> int:
        return self.history.seq + 1

    def record_of(self, caster: str | None) -> CasterRecord:
        if caster is None:
            raise RuleError("The request needs a `caster`.", "bad_request")
        if (seat := self.casters.get(caster)) is None:
            raise RuleError(f"`caster`: there is no caster {caster!r} at this table.", "unknown_caster")
        return seat

    def scene(self, faces: tuple[int, ...] = ()) -> Scene:
        if self.rules_file.fault:
            raise RuleError(self.rules_file.fault, "house_rules")
        return Scene(self.rules, Dice(roll, faces), self.stage.clock)

    def snapshot(self) -> Snapshot:
        return public.snapshot(self.history.public_seq, self.casters, self.stage)

    def refresh_rules(self) -> None:
        self.rules_file.refresh()
        if self.rules == self.rules_file.rules:
            return
        self.rules = self.rules_file.rules
        for id, seat in self.casters.items():
            stock = take_stock(seat.caster.sheet, self.rules).stock
            self.casters[id] = replace(seat, caster=replace(seat.caster, stock=stock))

    def book(self, id: str, draft: Draft) -> Row:
        """Nothing changes until the entry is wholly built, so a fault on the way leaves the table as it was."""
        history, memo, seat = self.history, draft.memo, draft.seat
        seq, at = self.next_seq, time.time_ns() // 1_000_000
        follows = draft.follows.seq if draft.follows else None
        who = standing(seat.caster) if seat else None
        effects = _effects(id, seq, draft, who)
        entry = Entry(seq, id, random_key(), at, memo.kind, draft.summary, effects, who, draft.result, follows)
        entry.secret, entry.origin = memo.secret, memo.origin
        if draft.others is not None:
            entry.casters = [standing(other.caster) for other in draft.others]
        before = self.casters.get(memo.caster) if memo.caster else None
        event = public.event(history.public_seq + 1, at, draft, who, before, self.stage)
        row = Row(
            history.table_id,
            seq,
            id,
            follows,
            at,
            event.seq if event else history.public_seq,
            memo.caster,
            seat.dump() if seat else None,
            _pack(memo),
            encode(event) if event else None,
            encode(entry),
        )

        history.append(row)
        if seat:
            self._reseat(seat, before, leaves=draft.leaves)
        for other in draft.others or ():
            history.save_caster(other.caster.sheet.id, other.dump())
            self.casters[other.caster.sheet.id] = other
        if draft.stage:
            self.stage = draft.stage
            history.save_table_state(encode(draft.stage))
        return row

    def _reseat(self, seat: CasterRecord, before: CasterRecord | None, *, leaves: bool) -> None:
        sheet = seat.caster.sheet
        if leaves:
            self.history.remove_sheet(sheet.id)
            del self.casters[sheet.id]
            return
        if before is None or before.caster.sheet is not sheet:
            self.history.save_sheet(sheet.id, encode(sheet))
        self.casters[sheet.id] = seat


def _effects(id: str, seq: int, draft: Draft, who: Standing | None) -> list[Change | Card]:
    effects: list[Change | Card] = []
    if draft.applied and draft.seat:
        stock = draft.seat.caster.stock
        for key, amount in draft.applied.amounts.items():
            if key in stock and stock[key].on_sheet:
                effects.append(Change(key[0], key[1:], amount))
    if draft.report:
        effects.append(
            make_card(
                draft.report,
                who,
                request_id=draft.follows.id if draft.follows else id,
                entry=None if draft.memo.delta is None else seq,
                outcomes=draft.result.OUTCOMES if draft.result else (),
            )
        )
    return effects
