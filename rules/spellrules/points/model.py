"""Spell-point rules as the engine uses them: every key has a value, and every formula is parsed and checked."""

from msgspec import Struct

from spellrules.points.format import CheckBonus, CheckOutcome, CheckTime, Unprepared, WhenShort
from spellrules.points.formula import Column, Formula, Lookup


class RandomTable(Struct, frozen=True):
    name: str
    lines: tuple[str, ...]


class Effect(Struct, frozen=True, kw_only=True):
    """A set of consequences. A part that is None, empty or false does not happen."""

    damage: Formula | None = None
    damage_dice: Formula | None = None
    damage_die: int = 0
    points: Formula | None = None
    penalty: Formula | None = None
    exhaustion: Formula | None = None
    condition: str = ""
    lose_spell: bool = False
    table: RandomTable | None = None
    text: str = ""
    classes: frozenset[str] = frozenset()
    """The classes to which it applies. Empty means all."""

    def reaches(self, class_key: str) -> bool:
        return not self.classes or class_key in self.classes

    @property
    def damage_shows_price(self) -> bool:
        """Whether its damage tells what the cast cost or lacked, which a secret cast may have changed."""
        return any(formula and {"cost", "missing"} & {*formula.names} for formula in (self.damage, self.damage_dice))

    @property
    def is_nothing(self) -> bool:
        return self == _NOTHING


_NOTHING = Effect()


class Band(Struct, frozen=True):
    """What a check brings when it misses its DC by this much or more. 0 is a pass."""

    missed_by: int
    outcome: CheckOutcome
    effect: Effect


class NaturalRule(Struct, frozen=True):
    outcome: CheckOutcome | None
    effect: Effect


class CheckRule(Struct, frozen=True, kw_only=True):
    when: CheckTime
    roll: tuple[CheckBonus, ...]
    dc: Formula
    bonus: Formula | None
    penalty: Formula
    naturals: bool
    bands: tuple[Band, ...]
    """In rising order, and the first is the pass."""
    additions: dict[int, NaturalRule]
    """What a natural 1 or 20 adds."""

    @property
    def noun(self) -> str:
        return "check" if "ability" in self.roll or "concentration" in self.roll else "save"

    def band(self, die: int, total: int, dc: int) -> int:
        """The index of the band that this roll falls in."""
        missed_by = dc - total
        if self.naturals and die in (1, 20):
            missed_by = 0 if die == 20 else max(missed_by, 1)
        index = len(self.bands) - 1
        while index and self.bands[index].missed_by > missed_by:
            index -= 1
        return index


class SurgeRule(Struct, frozen=True, kw_only=True):
    at_most: Formula
    die: Column
    from_level: int
    effect: Effect


class RecoveryRule(Struct, frozen=True, kw_only=True):
    long: Formula
    short: Formula
    hour: Formula
    steps: tuple[tuple[int, Formula], ...]
    """After so many hours of rest, the pool rises to so much."""


class ClassRule(Struct, frozen=True, kw_only=True):
    names: tuple[str, ...] = ()
    pool: Lookup | None = None
    highest: Lookup | None = None
    cantrips_per_day: Lookup | None = None


class PointRules(Struct, frozen=True, kw_only=True):
    pool_name: str
    unit: str
    """The pool's name inside a sentence."""
    has_pool: bool
    """False if nobody has points and no spell costs any."""
    cost: Lookup
    pool: Lookup | None
    """None if only the columns of `classes` give one."""
    bonus_pool: Lookup
    separate_pools: bool
    classes: dict[str, ClassRule]
    when_short: WhenShort
    hit_point_cost: Formula
    deficit_penalty: Formula
    deficit_spell_penalty: Formula
    stack_penalties: bool
    once_per_rest: frozenset[int]
    max_extra: Formula | None
    min_score: Formula | None
    keep_prepared: bool
    raise_when_casting: bool
    unprepared: Unprepared
    discard_cost: Formula
    unprepared_cost: Formula
    recovery: RecoveryRule
    thresholds: tuple[tuple[Formula, str], ...]
    check: CheckRule | None
    """None if no cast can call for it."""
    surge: SurgeRule | None
    effects: tuple[Effect, ...]
    """All that the check and the surge can bring."""
    rolls_every_cast: bool
    loses_spells: bool
    leaves_conditions: bool
    names: frozenset[str]
    """The names that its formulas use, apart from those of pools and class columns."""
