"""How entries belong together: a cast, and those that decide, continue, end, amend or undo it."""

from typing import NamedTuple

from msgspec import Struct, json

from spellbridge.journal.history import History, Row
from spellbridge.table.entry_record import EntryRecord

ENDING_OR_CONTINUING = ("end_spell", "continue_spell")
"""The kinds of entry that follow a cast without changing its outcome."""


class Link(NamedTuple):
    """One of the entries that belong to a cast, with its record decoded."""

    row: Row
    entry: EntryRecord


class CastResult(Struct):
    """The part of a stored result that says which spell was cast, and whether it worked."""

    works: bool
    spellbook: str = ""
    spell_id: str = ""


class _WithResult(Struct):
    result: CastResult | None = None


def result_of(row: Row | None) -> CastResult | None:
    return json.decode(row.body, type=_WithResult).result if row else None


def root_of(history: History, row: Row) -> Row:
    """The cast, or other entry, that this one goes back to."""
    while row.follows and (earlier := history.by_seq(row.follows)):
        row = earlier
    return row


def links_that_stand(history: History, root: Row) -> list[Link]:
    """An entry that is not undone, then each of its followers that is not undone, oldest first."""
    # Only an undo can follow a follower.
    followers = (row for row in history.followers(root.seq) if not history.followers(row.seq))
    return [Link(row, EntryRecord.of(row)) for row in (root, *followers)]


def is_undone(history: History, row: Row) -> bool:
    """Undoing a cast also undoes all that follows it."""
    numbers = (row.seq, row.follows) if row.follows else (row.seq,)
    return any(row.seq in EntryRecord.of(later).undoes for seq in numbers for later in history.followers(seq))


def is_amended(history: History, row: Row) -> bool:
    """Whether a later amendment that stands has replaced this entry's outcome."""
    later = (other for other in history.followers(row.follows or row.seq) if other.seq > row.seq)
    is_replaced = any(EntryRecord.of(other).kind == "amend" and not is_undone(history, other) for other in later)
    return is_replaced and EntryRecord.of(row).kind not in ("undo", *ENDING_OR_CONTINUING)
