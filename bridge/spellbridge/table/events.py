"""What viewers are sent for an entry. If they could see no difference, they are sent nothing."""

from functools import partial

from spellbridge.protocol.entries import Event, PublicCaster
from spellbridge.slices import Slices
from spellbridge.table.draft import Draft
from spellbridge.table.public import caster_view
from spellbridge.table.table import Table
from spellrules.roster import Standing

_new_event = partial(Event, 0, 0)
"""An event whose `seq` and `at` are set when it is booked."""


def of_caster(table: Table, draft: Draft, who: Standing) -> list[Event]:
    """For an entry that has a caster."""
    entry = draft.entry
    if entry.visibility == "secret":
        return []
    now = None if draft.leaves else caster_view(draft.record, who)
    if table.state.before_blank is not None:
        then = table.state.before_blank.get(who["id"])
        has_gone = then and (now is None or now.id != then.id)
        return [_new_event(entry.kind, _sentence("", None), blank=True, removed=then.id)] if then and has_gone else []

    is_told = entry.visibility == "told"
    replaced = [row.public_seq for row in draft.replaces if row.event] if draft.replaces and is_told else None
    if now and is_told and (alert := draft.alert):
        text = f"{now.name}: {alert.spell}. {alert.headline}."
        return [_new_event(entry.kind, text, now, alert, amends=replaced or None)]
    then = caster_view(table.casters.get(who["id"]))
    if replaced and now:
        return [_new_event(entry.kind, f"That is taken back. {_sentence('', now)}", now, retracts=replaced)]
    # The kind of a counted entry would say that something unseen has been followed up.
    return _difference(entry.kind if is_told else "update", then, now)


async def of_table(table: Table, draft: Draft) -> list[Event]:
    """For an entry of the whole table."""
    frozen, kind = table.state.before_blank, draft.entry.kind
    is_blank = draft.state.before_blank is not None if draft.state else table.blank
    if is_blank:
        return [] if table.blank else [_new_event(kind, "The overlays are blanked.", blank=True)]
    events = [] if frozen is None else [_new_event(kind, "The overlays are back.", blank=False)]
    changed = table.casters.values() if frozen is not None else draft.others if kind == "set_rules" else None
    slices = Slices()
    for record in changed or ():
        id = record.caster.sheet.id
        then = caster_view(table.casters.get(id)) if frozen is None else frozen.get(id)
        events += _difference("update", then, caster_view(record))
        await slices.pause()
    return events


def _difference(kind: str, then: PublicCaster | None, now: PublicCaster | None) -> list[Event]:
    if now == then:
        return []
    removed = then.id if then and (now is None or now.id != then.id) else None
    if removed and now:
        # One event with both ids would say that they are the same caster.
        return [_new_event(kind, _sentence(kind, None), removed=removed), _new_event(kind, _sentence(kind, now), now)]
    return [_new_event(kind, _sentence(kind, now), now, removed=removed)]


def _sentence(kind: str, caster: PublicCaster | None) -> str:
    if caster is None:
        return "A caster leaves."
    pools = " and ".join(f"{pool.value} of {pool.max} {pool.name}" for pool in caster.pools)
    conditions = f" ({', '.join(caster.conditions)})" if caster.conditions else ""
    if not pools:
        return f"{caster.name} rests{conditions}." if kind == "rest" else f"{caster.name} is here{conditions}."
    return f"{caster.name} {'rests, and has' if kind == 'rest' else 'has'} {pools}{conditions}."
