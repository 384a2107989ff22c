"""Undo and amend. Each is a new entry that changes an earlier one, and keeps all that came after."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from spellbridge.journal.history import History, Row
from spellbridge.protocol.codec import union
from spellbridge.protocol.table_requests import Amend, Undo
from spellbridge.table import spells_in_force
from spellbridge.table.actions import not_daily, note_entered_dice
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.entry_record import AUDIENCES, NO_CHANGE, Audience, DailyChange, EntryRecord
from spellbridge.table.links import ENDING_OR_CONTINUING, Link, is_undone, links_that_stand, root_of
from spellbridge.table.replay import replayed
from spellbridge.table.table import Table
from spellbridge.table.visibility import new_entry
from spellrules import Caster, Delta, RuleError
from spellrules.registry import SYSTEMS
from spellrules.resolution import HEADLINES, WITHOUT_CHECK, Alert, Report, Result
from spellrules.values import Key
from spellrules.views import Line


class _Titled(msgspec.Struct):
    title: str = ""


_RESULTS = union(result for system in SYSTEMS for result in system.results)
_bodies: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    msgspec.defstruct("Body", [("effects", list[_Titled]), ("result", _RESULTS | None, None)])
)


async def draft_undo(table: Table, undo: Undo) -> Draft:
    if (undo.entry is None) == (undo.request is None):
        raise RuleError("An undo needs either `entry` or `request`.", "bad_request")
    history = table.history
    found = history.by_id(undo.request) if undo.request else history.by_seq(undo.entry or 0)
    target, before = _correctable(table, found)
    links = _undone_with(history, target)

    entry = new_entry(table, before, "undo", follows=(target.row.seq, target.entry), counts_while_hidden=True)
    entry.undoes = tuple(link.row.seq for link in links)
    resources = {resource for link in links for resource in link.entry.resources}
    record = await replayed(history, before, table.next_seq, entry, resources)
    reverse = _total(link.entry.by_difference or Delta() for link in links).reversed()
    caster = await spells_in_force.after_undo(history, record, links, reverse)

    title = next((effect.title for effect in _bodies.decode(target.row.body).effects if effect.title), "Undone")
    what = {"amend": "The amendment is", "decide": "The decision is", "end_spell": "Its ending is"}
    report = Report(title, f"Entry {target.row.seq}", "note", f"{what.get(target.entry.kind, 'This is')} undone")
    draft = _draft(
        table, before, replace(record, caster=caster), entry, report, public_report=replace(report, lines=[])
    )
    draft.summary = f"Undone: entry {target.row.seq}, {before.caster.sheet.name}: {title}."
    draft.follows, draft.replaces = target.row, [link.row for link in links]
    if caster.spent == before.caster.spent and any(link.entry.daily.amounts for link in links):
        report.lines.append(("No change", "A rest or a gain since then has made up for it already."))
    return draft


async def draft_amend(table: Table, amend: Amend) -> Draft:
    target, before = _correctable(table, table.history.by_seq(amend.entry))
    # A decision or an amendment stands for the cast that it follows.
    links = links_that_stand(table.history, root_of(table.history, target.row))
    root, casts = links[0], [link for link in links if link.entry.kind not in ENDING_OR_CONTINUING]
    latest: Result | None = _bodies.decode(casts[-1].row.body).result
    if latest is None:
        raise RuleError(f"`entry` {amend.entry} is no cast, so it has no outcome to amend.")

    scene = table.scene(before, amend.dice)
    done = _total(Delta(link.entry.daily.amounts).then(link.entry.by_difference or Delta()) for link in casts)
    resolution = latest.amended(before.caster, scene, amend.outcome, damage=amend.damage, done=done)
    most_secret = max(casts, key=lambda link: (link.entry.secret, link.entry.visibility == "secret", -link.row.seq))
    follows = (root.row.seq, most_secret.entry)
    entry = new_entry(table, before, "amend", follows=follows, counts_while_hidden=True)
    entry.daily = DailyChange.of(before.caster, resolution.delta)
    paid = next(link for link in reversed(casts) if link.entry.kind != "amend")
    entry.counts_at, entry.disguise = paid.entry.counts_at or paid.row.seq, paid.entry.disguise
    is_refund = any(done.amounts.values()) and resolution.delta.amounts == done.reversed().amounts
    for audience in AUDIENCES:
        if audience not in entry.known and any(audience in link.entry.known for link in casts):
            entry.known = entry.known | {audience: _as_known(entry.daily, casts, audience, is_refund=is_refund)}

    record = await replayed(table.history, before, table.next_seq, entry, entry.resources)
    caster, entry.by_difference = record.caster.after(not_daily(record.caster, resolution.delta))
    caster = await spells_in_force.after_amendment(table.history, record, caster, resolution.delta.added)

    report, alert = resolution.report, resolution.alert
    report.subtitle = f"Amended by the GM: entry {root.row.seq} had the outcome “{latest.outcome}”"
    note_entered_dice(report, scene.dice)
    plain = _without_backlash(alert) if alert else Alert(report.title, report.tone, report.headline)
    public_report = Report(report.title, "Amended by the GM", plain.outcome, plain.headline)
    draft = _draft(table, before, replace(record, caster=caster), entry, report, public_report=public_report)
    if "players" in root.entry.known and not entry.secret:
        draft.public_report = public_report
    draft.result, draft.follows, draft.replaces = resolution.result, root.row, [link.row for link in casts]
    draft.alert = replace(alert, save=None, damage=None) if alert and _viewers_saw_why(root) else plain
    return draft


def _correctable(table: Table, row: Row | None) -> tuple[Link, CasterRecord]:
    if row is None:
        raise RuleError("This table has no such `entry`.", "unknown_entry")
    entry = EntryRecord.of(row)
    if entry.by_difference is None:
        raise RuleError(f"Entry {row.seq} ({entry.kind}) cannot be undone or amended. Make the change again instead.")
    if is_undone(table.history, row):
        raise RuleError(f"Entry {row.seq} has been undone already.", "already_undone")
    record = table.casters.get(entry.caster or "")
    if record is None or record.joined > row.seq:
        raise RuleError(f"The caster of entry {row.seq} has been removed since.", "unknown_caster")
    return Link(row, entry), record


def _undone_with(history: History, target: Link) -> list[Link]:
    """The entries that undoing `target` takes back. With a cast go all the entries that follow it.

    A follower can be undone alone only if it is the cast's latest change, since each may rest on the one before.
    """
    row = target.row
    if not row.follows:
        return links_that_stand(history, row)
    changes = [link for link in links_that_stand(history, root_of(history, row)) if link.entry.kind != "continue_spell"]
    if target.entry.kind != "continue_spell" and (latest := changes[-1].row.seq) != row.seq:
        raise RuleError(f"Entry {latest} has changed that cast since. Undo it first, or undo entry {row.follows}.")
    return [target]


def _draft(
    table: Table, before: CasterRecord, after: CasterRecord, entry: EntryRecord, report: Report, public_report: Report
) -> Draft:
    record = replace(after, touched=table.next_seq, latest=table.next_seq)
    summary = f"{record.caster.sheet.name}: {report.title}. {report.headline}."
    draft = Draft(entry, summary, record, report, done=changes_shown(before.caster, record.caster))
    report.lines += _in_words(record.caster, draft.done or {})
    if not entry.secret and ("players" in before.misled_audiences or "players" in record.misled_audiences):
        known = changes_shown(before.as_known_to("players"), record.as_known_to("players"))
        daily = {key: amount for key, amount in known.items() if record.caster.stock[key].daily}
        public_report.lines += _in_words(record.caster, daily)
        draft.public_report = public_report
    return draft


def _as_known(change: DailyChange, casts: list[Link], audience: Audience, *, is_refund: bool) -> DailyChange:
    """An amendment's amounts, for an audience that may have seen the cast at another price."""
    true, known = (_total(Delta(link.entry.daily_for(a).amounts) for link in casts).amounts for a in (None, audience))
    if is_refund:
        return DailyChange({key: -amount for key, amount in known.items() if amount})
    return change if true == known and _viewers_saw_why(casts[0]) else NO_CHANGE


def _viewers_saw_why(cast: Link) -> bool:
    """False if the cast's save may have come of a deficit that was kept from viewers."""
    if "viewers" not in cast.entry.known:
        return True
    told = msgspec.json.decode(cast.row.event).get("caster") if cast.row.event else None
    return bool(told and told["penalty"])


def _without_backlash(alert: Alert) -> Alert:
    outcome = WITHOUT_CHECK.get(alert.outcome)
    if outcome is None:
        return replace(alert, save=None, damage=None)
    return replace(alert, save=None, damage=None, outcome=outcome, headline=HEADLINES[outcome])


def _total(deltas: Iterable[Delta]) -> Delta:
    return reduce(Delta.then, deltas, Delta())


def changes_shown(before: Caster, after: Caster) -> dict[Key, int]:
    keys = (key for key in before.spent | after.spent if key in after.stock)
    return {key: amount for key in keys if (amount := after.shown(key) - before.shown(key))}


def _in_words(caster: Caster, amounts: dict[Key, int]) -> list[Line]:
    changes = [caster.stock[key].change_in_words(amount) for key, amount in amounts.items()]
    return [("Changes", ", ".join(changes))] if changes else []
