"""Spellbooks, as a sheet describes them."""

from functools import cached_property
from typing import Annotated, Literal

from spellrules.classes.sheet import Ability
from spellrules.classes.spell import Spell, Tradition
from spellrules.values import SPELL_LIST, Bonus, Count, Id, Key, Name, SpellLevel, Typed

MANA: Key = ("mana",)


class Prepared(Typed, frozen=True, gc=False):
    id: Id
    name: Name
    level: SpellLevel
    count: Count = 1
    per_day: Count | None = None


class Spellbook(Typed, frozen=True, dict=True):
    id: Id
    casting: Literal["prepared", "spontaneous", "hybrid"]
    name: Name | None = None
    prepares_cantrips: bool = False
    slots: dict[SpellLevel, Count] | None = None
    base_slots: dict[SpellLevel, Count] | None = None
    domain_slots: Count = 0
    slots_from: Id | None = None
    prepared: Annotated[tuple[Prepared, ...], SPELL_LIST] = ()
    counts_on_sheet: bool = True
    spells: Annotated[tuple[Spell, ...], SPELL_LIST] = ()
    tradition: Tradition | None = None
    ability: Ability | None = None
    caster_level: Count | None = None
    concentration: Bonus | None = None

    @property
    def title(self) -> str:
        return self.name or self.id

    def copies(self, spell_id: str, level: int) -> Key:
        return ("prepared", self.id, spell_id, str(level))

    @cached_property
    def known(self) -> dict[str, Spell]:
        return {spell.id: spell for spell in self.spells}

    @cached_property
    def prepared_by_level(self) -> dict[int, dict[Key, None]]:
        """Each level's spells, once each and in the sheet's order."""
        levels: dict[int, dict[Key, None]] = {}
        for spell in self.prepared:
            levels.setdefault(spell.level, {})[self.copies(spell.id, spell.level)] = None
        return levels
