"""A character's sheet. Each rule system has its own fields on it."""

from typing import Annotated

from spellrules.classes.sheet import (
    Ability,
    CharacterClass,
    Gear,
    Level,
    Saves,
    Score,
    SpecialAbility,
)
from spellrules.mana.spellbook import Spellbook
from spellrules.metatholm.sheet import MetatholmSheet
from spellrules.values import SHORT_LIST, SPELL_LIST, Amount, Bonus, Id, Name, Points, Typed


class Sheet(Typed, frozen=True):
    """A character, as any tabletop or party file describes one."""

    id: Id
    name: Name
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
