"""What the journal keeps beside each entry, so that it can be replayed, undone and amended."""

from typing import Literal

import msgspec
from msgspec import Struct

from spellbridge.journal.history import Row
from spellrules import Caster, Delta
from spellrules.caster import capped
from spellrules.values import Key

Audience = Literal["players", "viewers"]
"""Players read the tabletop's chat and miss only secret entries. Viewers also miss what a hidden caster does."""
AUDIENCES: tuple[Audience, ...] = ("players", "viewers")

Visibility = Literal["told", "counted", "secret"]
"""Viewers are told of an entry, or only see it counted on the bars, or get nothing of it."""


class DailyChange(Struct, frozen=True, omit_defaults=True):
    """An entry's amounts of daily resources, before any cap."""

    amounts: dict[Key, int] = {}
    limits: dict[Key, int] = {}
    """For each loss that could not overdraw: how much of the stock there was to use."""
    refills: tuple[str, ...] = ()

    @classmethod
    def of(cls, caster: Caster, delta: Delta) -> "DailyChange":
        amounts, limits = {}, {}
        for key, amount in delta.amounts.items():
            if amount and caster.is_daily(key):
                amounts[key] = amount
                if amount < 0 and (limit := caster.limit(key)) is not None:
                    limits[key] = limit
        return cls(amounts, limits, delta.refills)

    @classmethod
    def of_counts(cls, caster: Caster, amounts: dict[Key, int]) -> "DailyChange":
        """For a new sheet, which has made her `caster`. No limit cuts what the sheet itself says."""
        losses = (key for key, amount in amounts.items() if amount < 0)
        limits = {key: max(limit, caster.used(key)) for key in losses if (limit := caster.limit(key)) is not None}
        return cls(amounts, limits)

    def apply(self, used: dict[Key, int]) -> None:
        """Change `used`, which holds how far each stock is below its maximum."""
        for key, amount in self.amounts.items():
            so_far = used.get(key, 0)
            used[key] = so_far - capped(amount, so_far, self.limits.get(key))
        if self.refills:
            for key in [key for key in used if key[0] in self.refills]:
                del used[key]


NO_CHANGE = DailyChange()


class EntryRecord(Struct, omit_defaults=True):
    kind: str
    caster: str | None = None
    previous: int = 0
    """The caster's entry before this one, so that a replay reads hers alone."""
    visibility: Visibility = "told"
    secret: bool = False
    """The request was marked secret, or followed one that was."""
    origin: dict[str, str] | None = None
    daily: DailyChange = NO_CHANGE
    known: dict[Audience, DailyChange] = {}
    """What an audience takes `daily` to be, where it misses this entry or had missed others."""
    counts_at: int | None = None
    """An amendment or a late action is replayed after this earlier entry, so that a rest in between voids it too."""
    has_waited: bool = False
    """It waited in a tabletop, so it was made before the time of its entry."""
    by_difference: Delta | None = None
    """What took effect of all else, such as hit points and lasting spells. None if the entry cannot be undone."""
    undoes: tuple[int, ...] = ()
    disguise: int = 0
    """For a non-player caster in disguise: the entry with which that disguise began."""

    @staticmethod
    def of(row: Row) -> "EntryRecord":
        return _decode(row.record)

    @property
    def resources(self) -> set[str]:
        """The daily resources that it changes, in truth or for any audience."""
        changes = (self.daily, *self.known.values())
        return {resource for change in changes for resource in (*change.refills, *(key[0] for key in change.amounts))}

    def daily_for(self, audience: Audience | None) -> DailyChange:
        """With no audience, the truth."""
        return self.known.get(audience, self.daily) if audience else self.daily


_decode = msgspec.msgpack.Decoder(EntryRecord).decode
