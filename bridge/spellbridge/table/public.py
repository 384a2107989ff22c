"""The public view. Everything that viewers get is made here, from what they are allowed to know."""

from msgspec import json
from msgspec.structs import replace

from spellbridge.journal.history import Row
from spellbridge.protocol.entries import Event, PublicCaster, Snapshot
from spellbridge.table.caster_record import CasterRecord, is_public
from spellbridge.table.draft import Draft, Stage
from spellrules.resolution import HEADLINES, Alert
from spellrules.roster import Standing, standing


def caster_view(seat: CasterRecord | None, true_standing: Standing | None = None) -> PublicCaster | None:
    """Pass the caster's standing if it is at hand."""
    if seat is None or not seat.is_shown:
        return None
    seen = true_standing if true_standing and not seat.veil else standing(seat.as_seen())
    pools = [pool for pool in seen["pools"] if is_public(seat.caster.stock[pool.id,])]
    return PublicCaster(seat.public_id, seat.alias or seen["name"], seen["penalty"], pools)


def snapshot(seq: int, seats: dict[str, CasterRecord], stage: Stage) -> Snapshot:
    return Snapshot(seq, stage.blank, list(filter(None, map(caster_view, seats.values()))))


def event(
    seq: int, at: int, draft: Draft, who: Standing | None, before: CasterRecord | None, stage: Stage
) -> Event | None:
    """What viewers are told of an entry. If they could see no difference, they are told nothing."""
    kind = draft.memo.kind
    if draft.stage and draft.stage.blank != stage.blank:
        text = "The overlays are blanked." if draft.stage.blank else "The overlays are back."
        return Event(seq, at, kind, text, blank=draft.stage.blank)
    if draft.memo.unseen or draft.seat is None:
        return None
    now = None if draft.leaves else caster_view(draft.seat, who)
    if now and draft.alert and not stage.blank:
        alert = draft.alert
        if kind == "amend":
            alert = _amended(alert, draft.follows)
        elif draft.seat.veil:
            alert = _veiled(alert, now)
        return Event(seq, at, kind, f"{now.name}: {alert.spell}. {alert.headline}.", now, alert)
    then = caster_view(before)
    if now == then:
        return None
    removed = then.id if then and (now is None or now.id != then.id) else None
    return Event(seq, at, kind, _sentence(kind, now), now, blank=stage.blank or None, removed=removed)


def _veiled(alert: Alert, caster: PublicCaster) -> Alert:
    """The save's figures would show the true deficit, and any backlash that there is one."""
    if alert.save is None and alert.damage is None:
        return alert
    return replace(alert, save=None) if caster.penalty else _without_backlash(alert)


def _amended(alert: Alert, cast: Row | None) -> Alert:
    """Its figures are the cast's, and the deficit that forced a save may have been kept from viewers then."""
    told = json.decode(cast.event, type=Event).caster if cast and cast.event else None
    if alert.save and not (told and told.penalty):
        return _without_backlash(alert)
    return replace(alert, save=None, damage=None)


def _without_backlash(alert: Alert) -> Alert:
    outcome = {"strained": "cast", "fizzled": "lost"}.get(alert.outcome, alert.outcome)
    return replace(alert, save=None, damage=None, outcome=outcome, headline=HEADLINES[outcome])


def _sentence(kind: str, caster: PublicCaster | None) -> str:
    if caster is None:
        return "A caster leaves."
    pools = " and ".join(f"{pool.value} of {pool.max} {pool.name}" for pool in caster.pools)
    if not pools:
        return f"{caster.name} is here."
    return f"{caster.name} rests, and has {pools}." if kind == "rest" else f"{caster.name} has {pools}."
