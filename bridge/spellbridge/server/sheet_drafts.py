"""Answers the queries that draft a sheet: from stat blocks, from a class table, or from a list of spells."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TypeVar

from spellbridge.class_tables import levels
from spellbridge.class_tables.catalogue import ClassTable, class_table, class_tables
from spellbridge.files import typed_spells
from spellbridge.files.statblocks import reader
from spellbridge.protocol import sheet_queries as ask
from spellbridge.protocol.base import Query
from spellbridge.protocol.sheet_queries import ClassOnOffer, ClassTables, SheetDraft, SheetDrafts
from spellbridge.server.handlers import Context, Handlers
from spellbridge.server.sheet_summary import summary
from spellrules import HouseRules, RuleError, Sheet, check_typed, enlist
from spellrules.classes.sheet import Ability

MAX_REMARKS = 12

AnyQuery = TypeVar("AnyQuery", bound=Query)


def draft(sheet: Sheet, rules: HouseRules, *, notes: Sequence[str] = (), problems: Sequence[str] = ()) -> SheetDraft:
    """Whatever `put_caster` would refuse is a problem too, once the text's own problems are mended."""
    try:
        check_typed(sheet)
        enlist(sheet, rules)
    except RuleError as error:
        problems = problems or [str(error)]
    return SheetDraft(sheet=sheet, lines=summary(sheet, rules), notes=_first(notes), problems=_first(problems))


def _first(remarks: Sequence[str]) -> list[str]:
    more = len(remarks) - MAX_REMARKS
    return [*remarks[:MAX_REMARKS], *([f"And {more} more."] if more > 0 else [])]


def _stat_blocks(query: ask.ReadStatBlocks, rules: HouseRules) -> Iterator[SheetDraft]:
    for block in reader.read(query.text):
        yield draft(block.sheet, rules, notes=block.notes, problems=block.problems)


def _class_sheet(query: ask.ClassSheet, rules: HouseRules) -> Iterator[SheetDraft]:
    table = class_table(query.class_table)
    sheet = levels.new_sheet(
        table,
        name=query.name,
        level=query.level,
        abilities=query.abilities,
        max_hp=query.max_hp,
        extra_slot=query.extra_slot,
    )
    sheet, problems = typed_spells.add_to(sheet, None, query.spells, prepared=query.prepared)
    ability, highest = table.facts.ability, max(table.slots[query.level], default=0)
    is_too_low = not table.fifth_edition and highest and query.abilities.get(ability, 10) < 10 + highest
    note = f"Her game asks for {ability.title()} {10 + highest} to cast spells of level {highest}. Check her score."
    yield draft(sheet, rules, notes=[note] if is_too_low else [], problems=problems)


def _add_spells(query: ask.AddSpells, rules: HouseRules) -> Iterator[SheetDraft]:
    sheet, problems = typed_spells.add_to(query.sheet, query.spellbook, query.spells, prepared=query.prepared)
    yield draft(sheet, rules, problems=problems)


def _change_level(query: ask.ChangeLevel, rules: HouseRules) -> Iterator[SheetDraft]:
    yield draft(levels.with_level_changed(query.sheet, query.spellbook, query.by, rules.hit_points), rules)


def _in_a_thread(
    drafts: Callable[[AnyQuery, HouseRules], Iterator[SheetDraft]],
) -> Callable[[Context, AnyQuery], Awaitable[SheetDrafts]]:
    async def handler(context: Context, query: AnyQuery) -> SheetDrafts:
        return SheetDrafts(query.id, await asyncio.to_thread(list, drafts(query, context.live.table.rules)))

    return handler


def _on_offer(table: ClassTable) -> ClassOnOffer:
    facts = table.facts
    scores: list[Ability] = ["con", "wis", "dex", "cha"] if facts.charisma_to_saves else ["con", "wis", "dex"]
    return ClassOnOffer(
        id=table.id,
        game=table.game,
        name=table.name,
        ability=facts.ability,
        scores=[score for score in scores if score != facts.ability],
        prepares=facts.casting != "spontaneous",
        extra_slot=facts.optional_slot,
    )


async def _class_tables(context: Context, query: ask.AskClassTables) -> ClassTables:
    tables = await asyncio.to_thread(class_tables)
    return ClassTables(query.id, [_on_offer(table) for table in tables.values()])


HANDLERS: Handlers = {
    ask.AskClassTables: _class_tables,
    ask.ReadStatBlocks: _in_a_thread(_stat_blocks),
    ask.ClassSheet: _in_a_thread(_class_sheet),
    ask.AddSpells: _in_a_thread(_add_spells),
    ask.ChangeLevel: _in_a_thread(_change_level),
}
