"""An action that waited in a tabletop counts before a full rest that the console or a phone booked meanwhile."""

from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.table.actions import draft_action
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.corrections import changes_shown
from spellbridge.table.draft import Draft
from spellbridge.table.replay import as_it_stood, entries_that_stand, replayed
from spellbridge.table.table import Table
from spellrules import Action, Delta, Quote
from spellrules.ongoing import Running
from spellrules.resolution import Report
from spellrules.system import Made

_RESTED_SINCE = ("Rested since", "This was done before that rest, so it takes nothing from after it.")


async def draft_late_action(table: Table, action: Action, made: Made) -> Draft | Quote:
    now = table.record_of(action.caster)
    counts_at = await _last_entry_before_rest(table.history, now, made)
    if not counts_at:
        return draft_action(table, action)
    draft = draft_action(table, action, await as_it_stood(table.history, now, counts_at))
    if not isinstance(draft, Draft):
        return draft
    entry, then = draft.entry, draft.record
    if then is None or entry.by_difference is None:
        # An action that cannot be undone, such as preparing, cannot be put into the past either.
        return draft_action(table, action)

    entry.counts_at = counts_at
    record = await replayed(table.history, now, table.next_seq, entry, entry.resources)
    # The rest has ended the spells that ran before it, and those that run now were cast after it.
    lasting = tuple(spell for spell in entry.by_difference.added if not isinstance(spell, Running))
    caster, entry.by_difference = record.caster.after(Delta(entry.by_difference.amounts, added=lasting))
    draft.record = replace(then, caster=caster, unknown=record.unknown)
    draft.done = changes_shown(now.caster, caster)

    # The alert would show a new disguise overdrawing the pool of her old name.
    if entry.visibility == "told" and counts_at < now.profile.known_since:
        entry.visibility = "counted"
    # The card draws her present pool, which a secret since the rest may have changed.
    if "players" in draft.record.misled_audiences:
        draft.public_report = draft.public_report or draft.report
    draft.report, draft.public_report = _with_note(draft.report), _with_note(draft.public_report)
    return draft


async def _last_entry_before_rest(history: History, record: CasterRecord, made: Made) -> int | None:
    """The entry after which the action counts, or None if no rest has refilled anything since it was made."""
    # Amounts for today's pools cannot count before the change of rules that made those pools.
    regrouped_at = record.profile.regroupings[-1][0] + 1 if record.profile.regroupings else 0
    found = None
    async for seq, entry in entries_that_stand(history, record):
        row = history.by_seq(seq)
        if row is None or seq <= max(made.after, regrouped_at) or row.at <= made.at:
            break
        # A rest that waited too was sent in its order. A secret one would be betrayed by the bar that does not move.
        if entry.kind == "rest" and entry.daily.refills and not (entry.has_waited or entry.secret):
            found = max(entry.previous, regrouped_at)
    return found


def _with_note(report: Report | None) -> Report | None:
    """A copy, since one report may serve both the GM and the players."""
    return report and replace(report, lines=[*report.lines, _RESTED_SINCE])
