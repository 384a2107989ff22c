"""An entry before it is booked, and the memo that is kept for correcting it."""

import msgspec
from msgspec import Struct

from spellbridge.journal.history import Row
from spellbridge.table.caster_record import CasterRecord, Day
from spellrules import Clock, Delta
from spellrules.resolution import Alert, Report, Result
from spellrules.values import Key


class Stage(Struct, frozen=True):
    """The state that belongs to the table, not to a caster."""

    clock: Clock = Clock()
    blank: bool = False


class Memo(Struct, array_like=True, omit_defaults=True):
    kind: str
    caster: str | None = None
    delta: Delta | None = None
    """None if the entry cannot be undone."""
    apparent: dict[Key, int] | None = None
    """What viewers saw of `delta`, where that differs."""
    unseen: bool = False
    """Viewers were told nothing, so they hear nothing of what follows it either."""
    secret: bool = False
    origin: dict[str, str] | None = None
    day: Day | None = None
    """The day that a rest ended."""

    @staticmethod
    def of(row: Row) -> "Memo":
        return _memos.decode(row.record)


_memos = msgspec.msgpack.Decoder(Memo)


class Draft(Struct):
    memo: Memo
    summary: str
    seat: CasterRecord | None = None
    """The caster afterwards."""
    report: Report | None = None
    result: Result | None = None
    alert: Alert | None = None
    follows: Row | None = None
    applied: Delta | None = None
    """What the tabletop must do to its sheet."""
    leaves: bool = False
    stage: Stage | None = None
    others: list[CasterRecord] | None = None
    """Further casters whom it changes."""
