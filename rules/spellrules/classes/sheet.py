"""The d20 parts of a sheet."""

from typing import Annotated, Literal

from msgspec import Meta

from spellrules.values import SHORT_LIST, Bonus, Count, Name, Named, Strict, Text

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fortitude", "reflex", "will"]
Score = Annotated[int, Meta(ge=0, le=200)]
Level = Annotated[int, Meta(ge=1, le=200)]
HitPointMethod = Literal["average", "maximum", "rolled"]
Gives = Literal["recall", "free_cast", "slots", "points"]
Category = Literal["extraordinary", "supernatural", "spell_like"]


class Saves(Strict, frozen=True):
    """Totals, without the penalty of a deficit. The sheet's classes give any that is left out."""

    fortitude: Bonus | None = None
    will: Bonus | None = None
    reflex: Bonus | None = None


class CharacterClass(Strict, frozen=True):
    name: Name
    level: Annotated[int, Meta(ge=1, le=20)]
    hit_die: Literal[4, 6, 8, 10, 12]
    attack: Literal["full", "medium", "half"]
    good_saves: Annotated[tuple[Save, ...], Meta(max_length=3)] = ()
    skill_points: Count = 2
    hit_rolls: Annotated[tuple[Count, ...], Meta(max_length=20)] = ()
    """One for each level but the character's first."""


class SpecialAbility(Named, frozen=True, kw_only=True):
    """A field left as None takes its category's default. A feat's ability is extraordinary."""

    category: Category = "extraordinary"
    per_day: Count | None = None
    """None means at will."""
    left: Count | None = None
    uses_note: Name | None = None
    """Shown in place of "at will" where the tabletop spends the uses itself."""
    passive: bool = False
    action: Name | None = None
    spell_level: Count | None = None
    ability: Ability | None = None
    save_dc: Count | None = None
    attack: Literal["melee", "ranged"] | None = None
    provokes: bool | None = None
    concentration: bool | None = None
    resistible: bool | None = None
    works_in_antimagic: bool | None = None
    gives: Gives | None = None
    """What a use does for a spellcaster. `spell_level` is the highest level of spell or slot that it reaches."""
    amount: Count | None = None
    """The points that it gives, or the levels of slots in all."""


class Gear(Strict, frozen=True):
    """None means that the sheet does not track it, and then it is taken as present."""

    pouch: bool | None = None
    materials: Annotated[dict[Name, Count], SHORT_LIST] | None = None
    foci: Annotated[tuple[Name, ...], SHORT_LIST] | None = None
    holy_symbol: Text | None = None
    """The religion that it is consecrated to, or "" for no symbol."""
    religion: Name | None = None
