"""An action that waited in a tabletop counts before what was done from the console or a phone in the meantime."""

from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.table.actions import draft_action
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.corrections import changes_shown
from spellbridge.table.draft import Draft
from spellbridge.table.links import Link
from spellbridge.table.replay import as_it_stood, entries_that_stand, replayed
from spellbridge.table.table import Table
from spellrules import Action, Delta, Quote
from spellrules.ongoing import Running
from spellrules.system import Made


async def draft_late_action(table: Table, action: Action, made: Made) -> Draft | Quote:
    now = table.record_of(action.caster)
    later = await _entries_since(table.history, now, made)
    counts_at = later[-1].entry.previous if later else None
    draft = draft_action(table, action, await as_it_stood(table.history, now, counts_at) if counts_at else now)
    if not isinstance(draft, Draft):
        return draft
    entry = draft.entry
    entry.late = True
    if not (counts_at and draft.record):
        return draft
    if entry.by_difference is None:
        # It replaces her sheet, which cannot be done to the past.
        return draft_action(table, action)

    entry.counts_at = counts_at
    record = await replayed(table.history, now, table.next_seq, entry, entry.resources)
    caster, entry.by_difference = record.caster.after(_still_due(entry.by_difference, later))
    draft.record = replace(draft.record, caster=caster, unknown=record.unknown)
    draft.done = changes_shown(now.caster, caster)
    if draft.report and any(link.entry.kind == "rest" and not link.entry.secret for link in later):
        draft.report.lines.append(("Rested since", "This came before that rest, and is counted before it."))
    return draft


async def _entries_since(history: History, record: CasterRecord, made: Made) -> list[Link]:
    """Her entries that stand and came after the action was made, newest first."""
    # Amounts for today's pools cannot count before the change of rules that made those pools.
    earliest = record.profile.regroupings[-1][0] + 1 if record.profile.regroupings else 1
    later = []
    async for seq, entry in entries_that_stand(history, record):
        row = history.by_seq(seq)
        if row is None or seq <= made.after or row.at <= made.at or entry.previous < earliest:
            break
        # The tabletop sends her sheet and her earlier late actions first, so they did not come after this one.
        if not (entry.late or entry.kind == "put_caster"):
            later.append(Link(row, entry))
        # Late actions keep their order, except that a secret one must not change what viewers are shown.
        elif entry.late and entry.visibility != "secret":
            earliest = max(earliest, entry.counts_at or seq)
    return later


def _still_due(delta: Delta, later: list[Link]) -> Delta:
    """It ends no spell that was cast after it, and leaves none running through a long rest."""
    cast_later = {link.row.id for link in later}
    has_slept = any(link.entry.is_long_rest for link in later)
    return Delta(
        delta.amounts,
        added=tuple(spell for spell in delta.added if not (has_slept and isinstance(spell, Running))),
        removed=tuple(spell for spell in delta.removed if spell.id not in cast_later),
    )
