"""Finding an evening in the journal, and the corrections that were made to it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spellbridge.journal.history import History, Row
from spellbridge.slices import Slices
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.links import Link, is_undone
from spellrules.values import Key

BREAK_MS = 4 * 60 * 60 * 1000
"""A pause this long ends an evening."""
MAX_ENTRIES = 50_000
"""A longer run of entries counts as several evenings, which bounds a recap's memory."""
REHEARSAL = "rehearsal:"
"""Begins the id of the throwaway caster with which a tabletop tests itself."""
_PAGE = 50


class Correction(NamedTuple):
    seq: int
    by_difference: dict[Key, int]


@dataclass
class Evening:
    first: int = 0
    last: int = 0
    undone: dict[int, int] = field(default_factory=dict)
    """For each entry that is undone, the number of its undo."""
    amendments: dict[int, list[Link]] = field(default_factory=dict)
    """For each cast, its amendments that stand, oldest first."""
    counted_with: dict[int, list[Link]] = field(default_factory=dict)
    """For each entry, the amendments and late actions that stand and count straight after it, oldest first."""
    corrections_of_earlier: dict[str | None, list[Correction]] = field(default_factory=dict)
    """For each caster, what has changed the figures on which she began the evening."""


async def find(history: History, before: int | None) -> Evening:
    """The last unbroken run of entries numbered below `before`. It is read backwards, so older ones cost nothing."""
    evening, corrections, later_at = Evening(), [], None
    async for row in _backwards(history, history.seq if before is None else min(before - 1, history.seq)):
        if later_at is not None and (later_at - row.at >= BREAK_MS or evening.last - row.seq >= MAX_ENTRIES):
            break
        evening.first, evening.last, later_at = row.seq, evening.last or row.seq, row.at
        if row.follows or EntryRecord.of(row).counts_at:
            corrections.append(row)
        # A correction may have come on a later evening.
        if evening.last < history.seq:
            corrections += [later for later in history.followers(row.seq) if later.seq > evening.last]

    slices = Slices()
    for row in sorted(corrections, key=lambda row: -row.seq):
        entry = EntryRecord.of(row)
        evening.undone |= dict.fromkeys(entry.undoes, row.seq)
        changes = [_taken_back(history, seq) for seq in entry.undoes if seq < evening.first]
        if entry.counts_at and not is_undone(history, row):
            evening.counted_with.setdefault(entry.counts_at, []).insert(0, Link(row, entry))
            if entry.kind == "amend" and row.follows:
                evening.amendments.setdefault(row.follows, []).insert(0, Link(row, entry))
            if entry.counts_at < evening.first and entry.by_difference:
                changes.append(entry.by_difference.amounts)
        for change in changes:
            evening.corrections_of_earlier.setdefault(row.caster, []).append(Correction(row.seq, change))
        await slices.pause()
    return evening


def _taken_back(history: History, seq: int) -> dict[Key, int]:
    row = history.by_seq(seq)
    done = EntryRecord.of(row).by_difference if row else None
    return done.reversed().amounts if done else {}


async def rows_of(history: History, evening: Evening) -> AsyncIterator[Row]:
    slices = Slices()
    for after in range(evening.first - 1, evening.last, _PAGE) if evening.last else ():
        for row in history.between(after, min(after + _PAGE, evening.last)):
            if not _is_rehearsal(row):
                yield row
            await slices.pause()


async def _backwards(history: History, last: int) -> AsyncIterator[Row]:
    slices = Slices()
    for end in range(last, 0, -_PAGE):
        for row in reversed(history.between(end - _PAGE, end)):
            if not _is_rehearsal(row):
                yield row
            await slices.pause()


def _is_rehearsal(row: Row) -> bool:
    return bool(row.caster and row.caster.startswith(REHEARSAL))
