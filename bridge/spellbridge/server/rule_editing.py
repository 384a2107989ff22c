"""Answers a form for the house rules: what a draft would do, and drafts to and from the text of a file."""

import asyncio

from spellbridge.files import rules_file
from spellbridge.protocol.rule_queries import PreviewRules, ReadRules, RulesPreview, RulesText, WriteRules
from spellbridge.server.handlers import Context, Handlers
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.rules_change import refresh_rules, under_rules
from spellbridge.table.table import Table
from spellrules import HouseRules, RuleError, presets, preview, rule_fields
from spellrules.points.layers import Keys
from spellrules.preview import CasterPreview, fault_under
from spellrules.rule_differences import changes, rebased

MAX_LISTED = 30


async def _preview(context: Context, query: PreviewRules) -> RulesPreview:
    table = context.live.table
    await refresh_rules(table)
    answer, rules = await asyncio.to_thread(_describe, query, table.rules)
    answer.file_fault = table.rules_fault
    if rules and answer.preview:
        records, slices = await _by_relevance(table, rules), Slices()
        for record in records[:MAX_LISTED]:
            after = await under_rules(table, record, rules)
            answer.preview.casters.append(CasterPreview.of(record.caster, after.caster))
            await slices.pause()
        answer.unlisted = len(records[MAX_LISTED:])
    return answer


def _describe(query: PreviewRules, current: HouseRules) -> tuple[RulesPreview, HouseRules | None]:
    """All of the answer that needs no caster. The rules are None if they have a fault."""
    saved = current.as_written()
    keys = saved if query.rules is None else query.rules
    if query.base is not None:
        keys = rebased(keys, base=query.base, onto=saved)
    inherited = _inherited(keys)
    answer = RulesPreview(
        id=query.id,
        presets=presets(),
        saved=saved,
        rules=keys,
        fields=rule_fields(inherited),
        thresholds=inherited.in_force()["threshold"],
    )
    try:
        rules = HouseRules.from_dict(keys)
        answer.preview, answer.changes = preview(rules), [one.line for one in changes(current, rules)]
    except RuleError as problem:
        answer.problem = str(problem)
        return answer, None
    return answer, rules


def _inherited(keys: Keys) -> HouseRules:
    """The chosen presets alone. The GM's random tables are there but empty, so that each gets a field."""
    chosen: Keys = {key: keys[key] for key in ("preset", "also") if key in keys}
    if isinstance(tables := keys.get("tables"), dict):
        chosen["tables"] = dict.fromkeys(tables, ())
    return HouseRules.from_dict(chosen)


async def _by_relevance(table: Table, rules: HouseRules) -> list[CasterRecord]:
    """The spellcasters: first those whose sheets lack something, then the party, then the hidden ones."""
    ranked, slices = [], Slices()
    # The table is not locked, so that play goes on, and casters may join meanwhile.
    for record in list(table.casters.values()):
        sheet = record.caster.sheet
        if sheet.spellbooks:
            ranked.append(((fault_under(sheet, rules) is None, sheet.hidden), record))
        await slices.pause()
    return [record for _, record in sorted(ranked, key=lambda pair: pair[0])]


async def _read(context: Context, query: ReadRules) -> RulesText:
    rules = await asyncio.to_thread(rules_file.parse_shared, query.text, query.name)
    return RulesText(query.id, rules.as_written(), query.text)


async def _write(context: Context, query: WriteRules) -> RulesText:
    rules = await asyncio.to_thread(HouseRules.from_dict, query.rules)
    text = await asyncio.to_thread(context.live.table.rules_file.text_for, rules, query.source)
    return RulesText(query.id, rules.as_written(), text)


HANDLERS: Handlers = {PreviewRules: _preview, ReadRules: _read, WriteRules: _write}
