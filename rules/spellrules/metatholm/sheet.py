"""The Metatholm part of a sheet."""

from typing import Annotated, Literal

from msgspec import Meta

from spellrules.ongoing import Duration
from spellrules.values import SHORT_LIST, SPELL_LIST, Count, Id, Key, Name, Text, Typed

FOCI = ("Body", "Elemental", "Life", "Nature", "Shadow", "Spacetime", "Spirit")
MAGIC_POWER: Key = ("magic_power",)
LIFE_FORCE: Key = ("life_force",)

Rank = Annotated[int, Meta(ge=0, le=50)]
Strength = Annotated[int, Meta(ge=1, le=50)]
Speed = Literal["snap", "normal", "slow"]
SPEED_DICE: dict[Speed, int] = {"snap": -1, "normal": 0, "slow": 1}


class FocusSpell(Typed, frozen=True):
    name: Name
    focus: Name
    level: Rank
    id: Id | None = None
    duration: Duration = Duration()
    improves: Text = ""
    """What a higher strength improves, in the spell's own words."""


class MetatholmSheet(Typed, frozen=True):
    magic_force: Count
    life_force: Count
    foci: Annotated[dict[Name, Rank], SHORT_LIST]
    max_life_force: Count | None = None
    spells: Annotated[tuple[FocusSpell, ...], SPELL_LIST] = ()
