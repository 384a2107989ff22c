"""The queries that make or change a sheet for the GM to check. None of them saves it: `put_caster` does."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spellbridge.protocol.base import FromDaemon, Query
from spellrules import Sheet
from spellrules.classes.sheet import Ability, Score
from spellrules.values import Id, Name
from spellrules.views import Line


class ReadStatBlocks(Query, frozen=True, tag="read_stat_blocks"):
    text: str


class AskClassTables(Query, frozen=True, tag="class_tables"):
    pass


class ClassOnOffer(Struct, kw_only=True):
    id: str
    game: str
    name: str
    ability: Ability
    scores: list[Ability]
    """The other scores that her saves and hit points depend on."""
    prepares: bool
    extra_slot: Literal["domain", "school"] | None
    """What she may have chosen that gives one more slot at each spell level."""


class ClassTables(FromDaemon, tag="class_tables"):
    id: str
    classes: list[ClassOnOffer]


class ClassSheet(Query, frozen=True, tag="class_sheet"):
    class_table: Id
    name: Name
    level: Annotated[int, Meta(ge=1, le=20)]
    abilities: dict[Ability, Score]
    max_hp: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    extra_slot: bool = False
    spells: str = ""
    prepared: bool = True


class AddSpells(Query, frozen=True, tag="add_spells"):
    sheet: Sheet
    spells: str
    spellbook: Id | None = None
    prepared: bool = True


class ChangeLevel(Query, frozen=True, tag="change_level"):
    sheet: Sheet
    spellbook: Id
    by: Literal[-1, 1] = 1


class SheetDraft(Struct, kw_only=True):
    sheet: Sheet
    lines: list[Line]
    """The sheet in words, with its pools under the table's rules."""
    notes: list[str]
    """What was left out or taken in a certain way."""
    problems: list[str]
    """What must be answered before the sheet is right."""


class SheetDrafts(FromDaemon, tag="sheet_drafts"):
    id: str
    drafts: list[SheetDraft]
