"""Finding an evening in the journal, and the corrections that were made to it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from spellbridge.journal.history import History, Row
from spellbridge.slices import Slices
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.links import Link

BREAK_MS = 4 * 60 * 60 * 1000
"""A pause this long ends an evening."""
MAX_ENTRIES = 50_000
"""A longer run of entries counts as several evenings, which bounds a recap's memory."""
REHEARSAL = "rehearsal:"
"""Begins the id of the throwaway caster with which a tabletop tests itself."""
_PAGE = 50


@dataclass
class Evening:
    first: int = 0
    last: int = 0
    undone: dict[int, int] = field(default_factory=dict)
    """For each entry that is undone, the number of its undo."""
    amendments: dict[int, list[Link]] = field(default_factory=dict)
    """For each cast, its amendments that stand, oldest first."""
    unsettled: dict[str | None, int] = field(default_factory=dict)
    """For a caster who began the evening on figures that were then undone: the number of that undo."""


async def find(history: History, before: int | None) -> Evening:
    """The last unbroken run of entries numbered below `before`. It is read backwards, so older ones cost nothing."""
    evening, corrections, later_at = Evening(), [], None
    async for row in _backwards(history, history.seq if before is None else min(before - 1, history.seq)):
        if later_at is not None and (later_at - row.at >= BREAK_MS or evening.last - row.seq >= MAX_ENTRIES):
            break
        evening.first, evening.last, later_at = row.seq, evening.last or row.seq, row.at
        if row.follows:
            corrections.append(row)
        # A correction may have come on a later evening.
        if evening.last < history.seq:
            corrections += [later for later in history.followers(row.seq) if later.seq > evening.last]

    slices = Slices()
    for row in sorted(corrections, key=lambda row: -row.seq):
        entry = EntryRecord.of(row)
        evening.undone |= dict.fromkeys(entry.undoes, row.seq)
        if entry.undoes and min(entry.undoes) < evening.first:
            evening.unsettled.setdefault(row.caster, row.seq)
        if entry.kind == "amend" and row.follows and row.seq not in evening.undone and not history.followers(row.seq):
            evening.amendments.setdefault(row.follows, []).insert(0, Link(row, entry))
        await slices.pause()
    return evening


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
