"""The Metatholm part of a sheet."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from spellrules.ongoing import MAX_SPAN, Duration
from spellrules.values import SHORT_LIST, SPELL_LIST, Count, Id, Key, Name, Strict, Text

FOCI = ("Body", "Elemental", "Life", "Nature", "Shadow", "Spacetime", "Spirit")
MAGIC_POWER: Key = ("magic_power",)
LIFE_FORCE: Key = ("life_force",)

Rank = Annotated[int, Meta(ge=0, le=50)]
MAX_STRENGTH = 50
Strength = Annotated[int, Meta(ge=1, le=MAX_STRENGTH)]
Speed = Literal["snap", "normal", "slow"]
SPEED_DICE: dict[Speed, int] = {"snap": -1, "normal": 0, "slow": 1}


class FocusSpell(Strict, frozen=True, gc=False):
    name: Name
    focus: Name
    level: Rank
    id: Id | None = None
    duration: Duration = Duration()
    improves: Text = ""
    """What a higher strength improves, in the spell's own words."""
    longer_by: Duration | None = None
    """What each point of strength above 1 adds. By default the whole duration, if `improves` says "duration"."""

    def duration_at(self, strength: int) -> Duration:
        base, step = self.duration, self.longer_by
        if step is None and "duration" in self.improves.casefold():
            step = base
        if step is None:
            return base
        spans = (
            min(span + (strength - 1) * more, MAX_SPAN) for span, more in zip(astuple(base), astuple(step), strict=True)
        )
        return Duration(*spans)


class MetatholmSheet(Strict, frozen=True, gc=False):
    magic_force: Count
    life_force: Count
    foci: Annotated[dict[Name, Rank], SHORT_LIST]
    max_life_force: Count | None = None
    spells: Annotated[tuple[FocusSpell, ...], SPELL_LIST] = ()
