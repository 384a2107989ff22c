"""Finding an evening in the journal, and reading it either as the GM or as the viewers saw it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.json import Decoder

from spellbridge.journal.history import History, Row
from spellbridge.protocol.entries import Event
from spellbridge.recap.story import Deed, Moment, Who

BREAK_MS = 4 * 60 * 60 * 1000
"""A pause this long ends an evening."""
_PAGE = 200


def last_evening(history: History, before: int | None) -> list[Row]:
    """The last unbroken run of entries numbered below `before`. It is read backwards, so older ones cost nothing."""
    last = history.seq if before is None else min(before - 1, history.seq)
    rows: list[Row] = []
    for end in range(last, 0, -_PAGE):
        for row in reversed(history.between(end - _PAGE, end)):
            if rows and rows[-1].at - row.at >= BREAK_MS:
                return rows[::-1]
            rows.append(row)
    return rows[::-1]


class _Result(Struct):
    outcome: str
    cost: int | None = None
    damage: int | None = None


class _Effect(Struct):
    title: str = ""


class _Entry(Struct):
    kind: str
    summary: str
    effects: list[_Effect]
    caster: Who | None = None
    result: _Result | None = None
    secret: bool = False


_entries = Decoder(_Entry)
_events = Decoder(Event)


def whole(rows: Sequence[Row]) -> list[Moment]:
    entries = [(row, _entries.decode(row.body)) for row in rows]
    undone = {row.follows for row, entry in entries if entry.kind == "undo"}
    moments = []
    for row, entry in entries:
        moment = Moment(row.seq, row.at, entry.kind, entry.summary, row.body, entry.caster, secret=entry.secret)
        if result := entry.result:
            spell = next((effect.title for effect in entry.effects if effect.title), "")
            moment.deed = Deed(result.outcome, spell, result.cost, result.damage)
        # An undo also takes back whatever amended or decided its entry.
        moment.undone = entry.kind != "undo" and bool({row.seq, row.follows or row.seq} & undone)
        moments.append(moment)
    return moments


def as_aired(rows: Sequence[Row]) -> list[Moment]:
    """Reads nothing but the public events, and skips those that came while the overlays were blanked."""
    events = [(event, _events.decode(event)) for row in rows for event in (row.event or b"").splitlines()]
    moments = []
    for source, event in events:
        if event.blank is None:
            seen, alert = event.caster, event.alert
            who = Who(seen.id, seen.name, seen.penalty, seen.pools) if seen else None
            deed = Deed(alert.outcome, alert.spell, alert.cost, alert.damage) if alert else None
            moments.append(Moment(event.seq, event.at, event.kind, event.text, source, who, deed))
    return moments
