"""A change of house rules, from the console or from the file. It keeps what was spent and reprices nothing."""

import asyncio
import secrets
from contextlib import suppress

from msgspec.structs import replace

from spellbridge.errors import UserError
from spellbridge.protocol.base import Done
from spellbridge.protocol.codec import encode
from spellbridge.protocol.table_requests import SetRules
from spellbridge.slices import Slices
from spellbridge.table.booking import book
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.large_sheets import count_new_stocks
from spellbridge.table.replay import replayed
from spellbridge.table.table import Table
from spellrules import Caster, HouseRules, RuleError, enlist
from spellrules.classes.hit_points import HP
from spellrules.mana.regrouping import Regrouping
from spellrules.resolution import Report
from spellrules.roster import restock
from spellrules.rule_differences import changes, rebased


async def set_rules(table: Table, request: SetRules, by: str | None) -> Done:
    """The caller holds the table's lock."""
    await _follow_file(table)
    if fault := table.rules_file.fault:
        raise RuleError(f"Saving would lose what the file holds. Mend or delete it first. {fault}", "house_rules")
    rules = request.rules
    if request.base is not None:
        keys = rebased(rules.as_written(), base=request.base.as_written(), onto=table.rules.as_written())
        rules = await asyncio.to_thread(HouseRules.from_dict, keys)
    records = await _under(table, rules)
    await asyncio.to_thread(table.rules_file.save, rules, request.source)
    await _adopt(table, rules, records, by)
    return Done(request.id)


async def refresh_rules(table: Table) -> None:
    """Take up an edit of the file, if there is one."""
    async with table.lock:
        await _follow_file(table)


async def _follow_file(table: Table) -> None:
    file, was_missing = table.rules_file, table.rules_file.rules is None
    if file.needs_reading():
        await asyncio.to_thread(file.refresh)
    if file.fault:
        return
    table.rules_conflict = None
    if file.rules is None:
        # An editor empties a file for a moment while saving it, so it is written again only on a second look.
        if was_missing and table.state.rules:
            with suppress(UserError):
                await asyncio.to_thread(file.save, table.rules)
    elif file.rules.as_written() != table.state.rules:
        try:
            records = await _under(table, file.rules)
        except RuleError as conflict:
            table.rules_conflict = f"{file.path}: {conflict}"
        else:
            await _adopt(table, file.rules, records, by=None)


async def _under(table: Table, rules: HouseRules) -> list[CasterRecord]:
    """Each caster as she would be. Raises `RuleError` if the rules take away something that her sheet uses."""
    records, slices = [], Slices()
    for record in (table.casters | table.away).values():
        sheet = record.caster.sheet
        if not record.profile.away and (problem := _problem(record, rules)) and not _problem(record, table.rules):
            raise RuleError(f"These rules do not suit {sheet.name}, so change that sheet first. {problem}")
        await slices.pause()
        records.append(await under_rules(table, record, rules))
        await count_new_stocks(records[-1].caster)
        await slices.pause()
    return records


async def under_rules(table: Table, record: CasterRecord, rules: HouseRules) -> CasterRecord:
    """One caster as she would be. It changes nothing."""
    before, seq = record.caster, table.next_seq
    record = replace(record, caster=_kept_conscious(before, restock(before, before.sheet, rules)))
    if regrouping := Regrouping.between(before.sheet, before.rules, rules):
        # Only her entries say which book paid for what, and what each audience knows of it.
        record = record.with_profile(regroupings=(*record.profile.regroupings, (seq - 1, regrouping)))
        return await replayed(table.history, record, seq, EntryRecord("set_rules"), set(regrouping.old_pools))
    return record


def _problem(record: CasterRecord, rules: HouseRules) -> RuleError | None:
    """A book that lacks what a rule needs is no reason to refuse the rule: her casts say what is missing."""
    try:
        enlist(record.caster.sheet, rules)
    except RuleError as error:
        return None if error.code == "house_rules" else error
    return None


def _kept_conscious(before: Caster, after: Caster) -> Caster:
    """Her wounds stay when her maximum falls, but a change of rules knocks nobody out."""
    if before.left(HP) > 0 >= after.left(HP):
        return after.with_used({HP: after.maximum(HP) - 1})
    return after


async def _adopt(table: Table, rules: HouseRules, records: list[CasterRecord], by: str | None) -> None:
    changed = await asyncio.to_thread(changes, table.rules, rules)
    state = replace(table.state, rules=rules.as_written())
    replaced = list(table.casters.values())
    if not changed or table.state.rules is None or not table.history.seq:
        table.state = state
        table.history.save_table_state(encode(state))
        for record in records:
            table.keep(record)
        table.history.save_casters({one.caster.sheet.id: one.dump() for one in records if one.profile.regroupings})
    else:
        report = Report("House rules", "", "note", "The rules have changed", [one.line for one in changed])
        summary = f"The house rules have changed: {'; '.join(one.subject for one in changed)}."
        draft = Draft(EntryRecord("set_rules"), summary, report=report, state=state, others=records)
        await book(table, f"rules:{secrets.token_hex(8)}", draft, by)
    table.rules, table.rules_conflict = rules, None
    if changed:
        table.announce_rules()
    # Freeing many large casters at once would hold up other tables.
    slices = Slices()
    while replaced:
        replaced.pop()
        await slices.pause()
