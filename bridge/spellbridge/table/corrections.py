"""Undo and amend. Each is a new entry that changes an earlier one by difference, and keeps all that came after."""

from typing import Any

import msgspec

from spellbridge.journal.history import History, Row
from spellbridge.protocol.codec import union
from spellbridge.protocol.play import Amend, Undo
from spellbridge.table.actions import draft_resolution, note_entered_dice
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft, Memo
from spellbridge.table.ledger import Ledger, root_of, total
from spellbridge.table.table import Table
from spellrules import Delta, Resolution, RuleError
from spellrules.registry import SYSTEMS
from spellrules.resolution import Report, Result
from spellrules.values import signed

_RESULTS = union(result for system in SYSTEMS for result in system.results)
_bodies: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    msgspec.defstruct("Body", [("summary", str), ("result", _RESULTS | None, None)])
)


def draft_undo(table: Table, undo: Undo) -> Draft:
    if (undo.entry is None) == (undo.request is None):
        raise RuleError("An undo needs either `entry` or `request`.", "bad_request")
    row = table.history.by_id(undo.request) if undo.request else table.history.by_seq(undo.entry or 0)
    row, earlier, seat = _correctable(table, row)
    true, seen = Ledger(table.history, seat), Ledger(table.history, seat, seen=True)
    _require_latest(true, row)

    report = Report("Undone", f"Entry {row.seq}", "note", _bodies.decode(row.body).summary.removesuffix("."))
    memo = _correction("undo", earlier, seat)
    # An undo has no alert, so viewers hear of it only if it moves a figure that they see.
    memo.unseen = False
    draft = draft_resolution(table, seat, Resolution(true.undoing(row), report), memo, seen.undoing(row).amounts, row)
    if draft.applied:
        report.lines += _differences(seat, draft.applied)
    if row.seq < true.dawn:
        report.lines.append(("Rested since", "Only hit points and Life Force return"))
    draft.summary = f"Undone: {report.headline}."
    memo.delta = None
    return draft


def draft_amend(table: Table, amend: Amend) -> Draft:
    row, earlier, seat = _correctable(table, table.history.by_seq(amend.entry))
    # A decision or an amendment stands for the cast that it follows.
    row = root_of(table.history, row)
    true, seen = Ledger(table.history, seat), Ledger(table.history, seat, seen=True)
    links, seen_links = true.links(row), seen.links(row)
    results: list[Result] = [result for link in links if (result := _bodies.decode(link.row.body).result)]
    if not results:
        raise RuleError(f"`entry` {amend.entry} is no cast, so it has no outcome to amend.")
    latest = results[-1]

    scene = table.scene(amend.dice)
    done = total(link.delta for link in links)
    resolution = latest.amended(seat.caster, scene, amend.outcome, amend.damage, done)
    apparent = Delta() if earlier.unseen else resolution.delta
    if resolution.delta.amounts == done.reversed().amounts:
        # A refund in full gives viewers back what they saw paid, which secret casts may have made different.
        apparent = total(link.delta for link in seen_links).reversed()
    resolution.delta, void = true.split(resolution.delta, links[-1].paid)
    apparent, seen_void = seen.split(apparent, seen_links[-1].paid)

    report = resolution.report
    report.subtitle = f"Amended by the GM: entry {row.seq} was {latest.outcome}"
    report.lines += _differences(seat, seat.caster.after(resolution.delta)[1])
    note_entered_dice(report, scene.dice)
    memo = _correction("amend", earlier, seat)
    draft = draft_resolution(table, seat, resolution, memo, apparent.amounts, row)
    # What a rest made void is remembered, since it counts again if that rest is undone.
    memo.delta = void.then(memo.delta or Delta())
    memo.apparent = seen_void.amounts | (memo.apparent or {})
    return draft


def is_undone(history: History, row: Row) -> bool:
    """Undoing a cast also undoes whatever amended or decided it."""
    if Memo.of(row).kind == "undo":
        return False
    undoable = (row.seq, row.follows) if row.follows else (row.seq,)
    return any(Memo.of(later).kind == "undo" for seq in undoable for later in history.followers(seq))


def _correctable(table: Table, row: Row | None) -> tuple[Row, Memo, CasterRecord]:
    if row is None:
        raise RuleError("This table has no such `entry`.", "unknown_entry")
    memo = Memo.of(row)
    if memo.delta is None:
        raise RuleError(f"Entry {row.seq} ({memo.kind}) cannot be undone or amended. Make the change again instead.")
    if is_undone(table.history, row):
        raise RuleError(f"Entry {row.seq} has been undone already.", "already_undone")
    seat = table.casters.get(memo.caster or "")
    if seat is None or seat.joined > row.seq:
        raise RuleError(f"The caster of entry {row.seq} has been removed since.", "unknown_caster")
    return row, memo, seat


def _require_latest(ledger: Ledger, row: Row) -> None:
    """What follows one cast is undone last first: an amendment may have refunded a decision already."""
    if row.follows and (latest := ledger.links(root_of(ledger.history, row))[-1].row).seq != row.seq:
        raise RuleError(f"Entry {latest.seq} has changed that cast since. Undo it first, or undo entry {row.follows}.")


def _correction(kind: str, earlier: Memo, seat: CasterRecord) -> Memo:
    unseen = earlier.unseen or not seat.is_shown
    return Memo(kind, earlier.caster, unseen=unseen, secret=earlier.secret, origin=earlier.origin)


def _differences(seat: CasterRecord, delta: Delta) -> list[tuple[str, str]]:
    stock = seat.caster.stock
    changes = [f"{stock[key].name} {signed(amount)}" for key, amount in delta.amounts.items() if key in stock]
    return [("Changes", ", ".join(changes))] if changes else []
