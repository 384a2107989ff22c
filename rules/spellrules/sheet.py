"""A character's sheet. Each rule system has its own fields on it."""

from functools import cached_property
from typing import Annotated, Any

from msgspec.structs import replace

from spellrules.classes.sheet import Ability, CharacterClass, Gear, Level, Saves, Score, SpecialAbility
from spellrules.mana.spellbook import Spellbook
from spellrules.metatholm.sheet import MetatholmSheet
from spellrules.values import SHORT_LIST, SPELL_LIST, Amount, Bonus, Named, Points


class Sheet(Named, frozen=True, kw_only=True, dict=True):
    """A character, as any tabletop or party file describes one."""

    hidden: bool = False

    spellbooks: Annotated[tuple[Spellbook, ...], SHORT_LIST] = ()

    metatholm: MetatholmSheet | None = None

    hp: Points | None = None
    max_hp: Points | None = None
    temp_hp: Amount = 0
    saves: Saves | None = None
    fifth_edition: bool = False
    classes: Annotated[tuple[CharacterClass, ...], SHORT_LIST] = ()
    level: Level | None = None
    abilities: dict[Ability, Score] = {}
    special_abilities: Annotated[tuple[SpecialAbility, ...], SPELL_LIST] = ()
    armor_check_penalty: Bonus = 0
    gear: Gear = Gear()

    def with_spellbook(self, changed: Spellbook) -> "Sheet":
        """The sheet with `changed` in place of the book that has its id."""
        return replace(self, spellbooks=tuple(changed if book.id == changed.id else book for book in self.spellbooks))

    @cached_property
    def derived(self) -> dict[type, Any]:
        """Where rule systems keep, by its type, what they have worked out from this sheet. It is never stored."""
        return {}
