"""The entries that keep a table in order: who is at it, who is on air, and what time it is."""

import secrets

from msgspec.structs import replace

from spellbridge.protocol.play import Blank, MoveClock, PutCaster, RemoveCaster, ShowCaster
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft, Memo
from spellbridge.table.table import Table
from spellrules import Clock, RuleError, enlist, pass_time
from spellrules.resolution import Report

MAX_CASTERS = 5000


def draft_put(table: Table, put: PutCaster) -> Draft:
    sheet, seq, rules = put.caster, table.next_seq, table.scene().rules
    seat = table.casters.get(sheet.id)
    if seat is None:
        if len(table.casters) >= MAX_CASTERS:
            raise RuleError(f"A table holds at most {MAX_CASTERS} casters. Remove some first.", "limit")
        seat = CasterRecord(enlist(sheet, rules), secrets.token_hex(6), joined=seq, touched=seq)
        return Draft(Memo("put_caster", sheet.id), f"{sheet.name} joins the table.", seat)
    if put.seen is not None and put.seen < seat.touched:
        message = f"The sheet of {sheet.name} was read before entry {seat.touched} was applied to it."
        raise RuleError(message, "stale_sheet")
    # Hiding a sheet is a later word than the one that put her on air.
    shown = None if seat.shown and sheet.hidden and not seat.caster.sheet.hidden else seat.shown
    seat = replace(seat, caster=enlist(sheet, rules, seat.caster), touched=seq, shown=shown)
    return Draft(Memo("put_caster", sheet.id), f"{sheet.name}: the sheet is updated.", seat)


def draft_remove(table: Table, remove: RemoveCaster) -> Draft:
    seat = table.record_of(remove.caster)
    # A standing with nothing spent has the tabletop lift every status.
    cleared = replace(seat, caster=replace(seat.caster, spent={}, ongoing=()))
    summary = f"{seat.caster.sheet.name} leaves the table."
    return Draft(Memo("remove_caster", remove.caster), summary, cleared, leaves=True)


def draft_show(table: Table, show: ShowCaster) -> Draft:
    seat = replace(table.record_of(show.caster), shown=show.shown, alias=(show.alias or "").strip() or None)
    how = "is hidden from viewers" if not show.shown else f"is on air as {seat.alias}" if seat.alias else "is on air"
    return Draft(Memo("show_caster", show.caster), f"{seat.caster.sheet.name} {how}.", seat)


def draft_blank(table: Table, blank: Blank) -> Draft:
    summary = "The overlays are blanked." if blank.on else "The overlays are back."
    return Draft(Memo("blank"), summary, stage=replace(table.stage, blank=blank.on))


def draft_clock(table: Table, move: MoveClock) -> Draft:
    if move.time is not None and move.seconds is not None:
        raise RuleError("Move the clock with either `time` or `seconds`.", "bad_request")
    before = table.stage.clock
    now = Clock(before.round if move.round is None else move.round, before.time if move.time is None else move.time)
    seconds = move.seconds or (now.time - before.time if now.time is not None and before.time is not None else 0)

    changed, lines = [], []
    for seat in table.casters.values():
        caster, ended = pass_time(seat.caster, before, now, seconds)
        if caster.ongoing != seat.caster.ongoing:
            changed.append(replace(seat, caster=caster))
        sheet = seat.caster.sheet
        # The one card goes to everyone, so it leaves out what only the GM may know.
        lines += [(sheet.name, s.name) for s in ended if s.kind == "lasting" and not (s.secret or sheet.hidden)]

    title = f"Round {now.round}" if now.round else "Combat ends" if before.round else "Time passes"
    report = (
        Report(title, "", "note", "These spells end" if len(lines) > 1 else "A spell ends", lines) if lines else None
    )
    return Draft(Memo("clock"), f"{title}.", report=report, stage=replace(table.stage, clock=now), others=changed)
