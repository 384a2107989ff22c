"""One entry as the GM or as the viewers were told it, and as it stands after any correction."""

from typing import Any

from msgspec import Struct, json

from spellbridge.journal.history import Row
from spellbridge.recap.evening import Evening
from spellbridge.recap.story import CasterShown, Casting, Moment
from spellbridge.table.links import Link
from spellrules.mana.result import points_paid


class _Result(Struct):
    outcome: str
    cost: int | None = None
    missing: int = 0
    deficit: int = 0
    damage: int | None = None


class _Effect(Struct):
    title: str = ""


class _EntryParts(Struct):
    kind: str
    summary: str
    effects: list[_Effect]
    caster: CasterShown | None = None
    casters: list[CasterShown] = []
    result: _Result | None = None
    secret: bool = False


class _Alert(Struct):
    outcome: str
    spell: str
    cost: int | None = None
    life_force: int | None = None
    damage: int | None = None


class _EventParts(Struct):
    seq: int
    kind: str
    text: str
    caster: CasterShown | None = None
    alert: _Alert | None = None
    blank: bool | None = None
    removed: str | None = None


read_entry = json.Decoder(_EntryParts).decode
read_event = json.Decoder(_EventParts).decode


def with_spoilers(row: Row, entry: _EntryParts, evening: Evening) -> Moment:
    """Every entry is a moment. Only those that stand keep their cost and damage, so that the columns add up."""
    moment = Moment(
        row.seq, row.at, entry.kind, entry.summary, source=row.body, caster=entry.caster, secret=entry.secret
    )
    moment.undone = row.seq in evening.undone
    if result := entry.result:
        spell = next((effect.title for effect in entry.effects if effect.title), "")
        cost = result.cost and points_paid(result.cost, missing=result.missing, deficit=result.deficit)
        moment.casting = casting = Casting(result.outcome, spell, _paid(result.outcome, cost), result.damage)
        if later := _amendments(row, evening):
            moment.amended, casting.damage = True, None
            casting.paid = _after_refund(casting.paid, later)
        if entry.kind in ("amend", "continue_spell") or moment.undone:
            casting.paid = None
        if moment.undone:
            casting.damage = None
    return moment


def as_aired(row: Row, line: bytes, event: _EventParts, evening: Evening) -> Moment | None:
    """What was undone is left out, and an amendment changes the moment of its cast."""
    if event.blank is not None or row.seq in evening.undone or event.kind in ("undo", "amend"):
        return None
    moment = Moment(event.seq, row.at, event.kind, event.text, source=line, caster=event.caster)
    if alert := event.alert:
        paid = _paid(alert.outcome, alert.cost if alert.life_force is None else (alert.cost or 0) + alert.life_force)
        moment.casting = casting = Casting(alert.outcome, alert.spell, paid, alert.damage)
        later = [link for link in _amendments(row, evening) if link.entry.visibility == "told" and link.row.event]
        if later and alert.outcome != "ended":
            told: dict[str, Any] = json.decode(later[-1].row.event or b"")
            if "alert" in told:
                # The moment of the cast tells the amended outcome, so its decision would be a second cast.
                if row.follows and row.follows >= evening.first:
                    return None
                moment.text, casting.outcome, casting.damage = told["text"], told["alert"]["outcome"], None
                casting.paid = _after_refund(paid, later)
                moment.source = json.encode(json.decode(line) | {"text": told["text"], "alert": told["alert"]})
    return moment


def _paid(outcome: str, cost: int | None) -> int | None:
    """A cast that waits for a decision has paid nothing yet."""
    return None if outcome == "pending" else cost


def _amendments(row: Row, evening: Evening) -> list[Link]:
    return [link for link in evening.amendments.get(row.follows or row.seq, ()) if link.row.seq > row.seq]


def _after_refund(paid: int | None, amendments: list[Link]) -> int | None:
    result = read_entry(amendments[-1].row.body).result
    return 0 if paid and result and result.cost == 0 else paid
