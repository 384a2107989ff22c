"""Any rule system's action, drafted as an entry. Nothing here knows which system it is."""

from spellbridge.journal.history import Row
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.entry_record import DailyChange, EntryRecord
from spellbridge.table.table import Table
from spellbridge.table.visibility import new_entry
from spellrules import Action, Caster, Delta, Dice, Quote, Resolution, Rest, RuleError
from spellrules.resolution import Report
from spellrules.roster import restock
from spellrules.system import tag_of
from spellrules.values import differences


def draft_action(table: Table, action: Action, record: CasterRecord | None = None) -> Draft | Quote:
    """With a `record`, the action is resolved for that one instead of the caster's present one."""
    earlier = _followed(table, action.follows) if action.follows else None
    record = record or table.record_of(action.caster or (earlier.caster if earlier else None))
    scene = table.scene(record, action.dice)
    resolution = action.resolve(record.caster, scene)
    if not isinstance(resolution, Resolution):
        return resolution

    entry = new_entry(
        table,
        record,
        tag_of(type(action)),
        secret=action.secret,
        origin=action.origin,
        follows=(earlier.seq, EntryRecord.of(earlier)) if earlier else None,
        counts_while_hidden=isinstance(action, Rest),
    )
    entry.has_waited = action.made is not None
    report = resolution.report
    summary = f"{record.caster.sheet.name}: {report.title}. {report.headline}."
    draft = Draft(entry, summary, report=report, result=resolution.result, alert=resolution.alert, follows=earlier)
    draft.card_for_gm = action.CARD_FOR_GM
    if action.dice:
        note_entered_dice(report, scene.dice)
    if resolution.sheet:
        draft.record = with_new_sheet(record, restock(record.caster, resolution.sheet, table.rules), table, entry)
        return draft

    entry.daily = DailyChange.of(record.caster, resolution.delta)
    for audience in record.misled_audiences:
        if audience not in entry.known:
            as_known = record.as_known_to(audience)
            version = action.for_viewers(resolution, as_known, scene)
            entry.known = entry.known | {audience: DailyChange.of(as_known, version.delta)}
            if audience == "viewers":
                draft.alert = version.alert
            else:
                draft.public_report = version.report

    caster, done = record.caster.after(resolution.delta)
    record = record.changed_to(caster, table.next_seq, entry)
    entry.by_difference, draft.done = not_daily(caster, done), done.amounts
    if entry.secret and any(caster.stock[key].bar for key in entry.by_difference.amounts):
        record = record.with_profile(has_secret_loss=True)
    elif record.profile.has_secret_loss and entry.daily.refills and not entry.secret:
        record = record.with_profile(has_secret_loss=False)
    draft.record = record
    return draft


def with_new_sheet(record: CasterRecord, caster: Caster, table: Table, entry: EntryRecord) -> CasterRecord:
    """The record once a new sheet has made her `caster`. `entry` gets the difference in her daily counts."""
    before = record.caster
    changes = differences(before.daily_use(), caster.daily_use())
    amounts = {key: amount for key, amount in changes.items() if before.is_daily(key) and caster.is_daily(key)}
    entry.daily = DailyChange.of_counts(caster, amounts)
    return record.changed_to(caster, table.next_seq, entry)


def not_daily(caster: Caster, delta: Delta) -> Delta:
    amounts = {key: amount for key, amount in delta.amounts.items() if not caster.is_daily(key)}
    return Delta(amounts, delta.added, delta.removed)


def note_entered_dice(report: Report, dice: Dice) -> None:
    if note := dice.note():
        report.lines.append(("Dice", note))


def _followed(table: Table, request_id: str) -> Row:
    row = table.history.by_id(request_id)
    if row is None:
        raise RuleError(f"No cast at this table has the id {request_id!r}.", "unknown_entry")
    return row
