"""Spellbooks, as a sheet describes them."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import force_setattr, replace

from spellrules.classes.sheet import Ability
from spellrules.classes.spell import Spell, Tradition
from spellrules.errors import Option
from spellrules.values import SPELL_LIST, TOP_LEVEL, Bonus, Count, Id, Key, Name, Named, SpellLevel, Strict, id_from

MANA: Key = ("mana",)


class Prepared(Named, frozen=True, gc=False, kw_only=True):
    level: SpellLevel
    count: Count = 1
    per_day: Count | None = None


class Spellbook(Strict, frozen=True, dict=True, kw_only=True):
    id: Id = ""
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
    class_name: Name | None = field(default=None, name="class")
    """It picks the column of a rule that has one for each class."""
    class_level: Count | None = None
    """The row of such a column, where that is not the caster level, as for a paladin."""

    def __post_init__(self) -> None:
        if not self.id:
            if self.name is None:
                raise ValueError("A spellbook needs an `id` or a `name`")
            force_setattr(self, "id", id_from(self.name))
        if not all(spell.id for spell in self.spells):
            named = tuple(replace(spell, id=spell.id or id_from(spell.name)) for spell in self.spells)
            force_setattr(self, "spells", named)

    @property
    def title(self) -> str:
        return self.name or self.id

    def copies(self, spell_id: str, level: int) -> Key:
        return ("prepared", self.id, spell_id, str(level))

    def id_of(self, name: str) -> str:
        """The id of this book's spell of that name, or else the one that the name gives."""
        plain = id_from(name)
        return self._ids_by_name.get(plain, plain)

    def identified(self, spell: Spell) -> Spell:
        """The spell of a request, with what it leaves out taken from this book."""
        if not spell.id:
            spell = replace(spell, id=self.id_of(spell.name))
        return spell.completed(known) if self.spells and (known := self.known.get(spell.id)) else spell

    def rows_added_up(self) -> dict[Key, Prepared]:
        """One row for each prepared spell and level. A sheet may list a spell twice, once as a domain spell."""
        rows: dict[Key, Prepared] = {}
        for row in self.prepared:
            if first := rows.get(key := self.copies(row.id, row.level)):
                is_stated = first.per_day is not None or row.per_day is not None
                per_day = sum(one.count if one.per_day is None else one.per_day for one in (first, row))
                row = replace(first, count=first.count + row.count, per_day=per_day if is_stated else None)
            rows[key] = row
        return rows

    @cached_property
    def _ids_by_name(self) -> dict[str, str]:
        known = {id_from(spell.name): spell.id for spell in self.spells}
        return known | {id_from(row.name): row.id for row in self.prepared}

    @cached_property
    def known(self) -> dict[str, Spell]:
        return {spell.id: spell for spell in self.spells}

    @cached_property
    def prepared_by_level(self) -> dict[int, dict[Key, Option]]:
        """Each level's spells, once each and in the sheet's order, as options for a discard."""
        levels: dict[int, dict[Key, Option]] = {}
        for spell in self.prepared:
            levels.setdefault(spell.level, {})[self.copies(spell.id, spell.level)] = Option(spell.id, spell.name)
        return levels

    @cached_property
    def names_by_level(self) -> dict[int, dict[str, str]]:
        """From the lowest level up: each spell's name by its id, with the prepared ones first."""
        levels: dict[int, dict[str, str]] = {level: {} for level in range(TOP_LEVEL + 1)}
        for row in self.prepared:
            levels[row.level][row.id] = row.name
        for spell in self.spells:
            levels[spell.level].setdefault(spell.id, spell.name)
        return {level: names for level, names in levels.items() if names}
