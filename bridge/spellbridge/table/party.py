"""The entries that say who is at the table, and who is on air."""

from msgspec.structs import replace

from spellbridge.protocol.table_requests import MAX_CASTERS, Blank, PutCaster, RemoveCaster, ShowCaster
from spellbridge.slices import Slices
from spellbridge.table.actions import with_new_sheet
from spellbridge.table.caster_record import CasterRecord, Disguise, Profile, new_public_id
from spellbridge.table.draft import Draft
from spellbridge.table.entry_record import DailyChange, EntryRecord
from spellbridge.table.public import caster_view
from spellbridge.table.replay import replayed
from spellbridge.table.table import Table
from spellrules import RuleError, check_typed, enlist


async def draft_put(table: Table, put: PutCaster) -> Draft:
    sheet, seq = put.caster, table.next_seq
    # A sheet that is in conflict with new rules must stay open to mending.
    if table.rules_file.fault:
        raise RuleError(table.rules_file.fault, "house_rules")
    if put.typed:
        check_typed(sheet)
    if sheet.id not in table.casters and len(table.casters) >= MAX_CASTERS:
        raise RuleError(f"A table holds at most {MAX_CASTERS} casters. Remove some first.", "limit")
    entry = EntryRecord("put_caster", sheet.id)
    joins = f"{sheet.name} joins the table."
    record = table.casters.get(sheet.id) or table.away.get(sheet.id)
    if record is None:
        caster, original = enlist(sheet, table.rules), table.casters.get(put.hidden_like or "")
        # An alias hides the original's name, so her copy must not air it.
        is_hidden = original and (not original.is_shown or original.profile.alias)
        profile = Profile(joined=seq, random_id=new_public_id(), shown=False if is_hidden else None)
        entry.daily = DailyChange({key: -used for key, used in caster.daily_use().items()})
        return Draft(entry, joins, CasterRecord(caster, profile, touched=seq, latest=seq))

    if put.seen is not None and put.seen < record.touched and not record.profile.away:
        message = f"The sheet of {sheet.name} was read before entry {record.touched} was applied to it."
        raise RuleError(message, "stale_sheet")
    summary = joins if record.profile.away else f"{sheet.name}: the sheet is updated."
    # A sheet that turns hidden takes her off air, even if the GM had shown her. The reverse never puts her on air.
    shown, was_hidden = record.profile.shown, record.caster.sheet.hidden
    record = record.with_profile(away=False, shown=None if shown and sheet.hidden and not was_hidden else shown)
    entry.previous = record.latest
    return Draft(entry, summary, with_new_sheet(record, enlist(sheet, table.rules, record.caster), table, entry))


async def draft_remove(table: Table, remove: RemoveCaster) -> Draft:
    record = table.record_of(remove.caster)
    # A standing with nothing spent has the tabletop lift every status.
    cleared = replace(record, caster=replace(record.caster, spent={}, ongoing=()), unknown={})
    draft = Draft(EntryRecord("remove_caster", remove.caster), f"{record.caster.sheet.name} leaves the table.", cleared)
    draft.leaves, draft.kept = True, record.with_profile(away=True) if remove.keep else None
    return draft


async def draft_show(table: Table, show: ShowCaster) -> Draft:
    before, seq = table.record_of(show.caster), table.next_seq
    sheet, disguise, alias = before.caster.sheet, before.profile.disguise, (show.alias or "").strip() or None
    entry = EntryRecord("show_caster", show.caster, previous=before.latest)
    record = before.with_profile(shown=show.shown, alias=alias)
    resources = {key[0] for key, stock in record.caster.stock.items() if stock.daily}
    if alias and not (disguise and disguise.alias == alias):
        entry.known = {"viewers": DailyChange(refills=tuple(sorted(resources)))}
        record = record.with_profile(disguise=Disguise(alias, new_public_id(), began=seq), known_since=seq)
        record = record.changed_to(record.caster, seq, entry)
    elif alias != before.profile.alias:
        if show.shown and not alias:
            # Taking an alias off on air tells viewers whose alias it was.
            if disguise and before.is_shown and sheet.hidden:
                unmasked = (*before.profile.unmasked, disguise.began)
                record = record.with_profile(disguise=None, random_id=disguise.public_id, unmasked=unmasked)
            else:
                record = record.with_profile(disguise=None, known_since=seq)
        record = await replayed(table.history, record, seq, entry, resources)
    elif show.shown and not alias and disguise:
        record = record.with_profile(disguise=None, known_since=seq)

    how = "is hidden from viewers" if not show.shown else f"is on air as {alias}" if alias else "is on air"
    summary = f"{sheet.name} {how}."
    if show.shown and alias and not (sheet.hidden or before.profile.alias):
        summary += " An overlay that shows this caster alone stays empty until the alias is taken off."
    return Draft(entry, summary, replace(record, touched=before.touched, latest=seq))


async def draft_blank(table: Table, blank: Blank) -> Draft:
    frozen, slices = table.state.before_blank if blank.on else None, Slices()
    if blank.on and frozen is None:
        frozen = {}
        for id, record in table.casters.items():
            if view := caster_view(record):
                frozen[id] = view
            await slices.pause()
    summary = "The overlays are blanked." if blank.on else "The overlays are back."
    return Draft(EntryRecord("blank"), summary, state=replace(table.state, before_blank=frozen))
