"""The keys that a GM may write. A key that she leaves out is `UNSET`, and takes the preset's value."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from spellrules.values import Amount, Name, Points, SpellLevel, Strict, Text

PresetName = Literal[
    "deficit",
    "5e-spell-points",
    "3.5-spell-points",
    "vitalizing",
    "power-points",
    "linear-points",
    "hit-points",
    "5e-overcasting",
    "roll-to-cast",
    "wild-surges",
]
WhenShort = Literal["deficit", "refuse", "hit_points", "overcast"]
Unprepared = Literal["surcharge", "refuse", "allow"]
CheckTime = Literal["overdrawn", "always", "never"]
CheckBonus = Literal["fortitude", "reflex", "will", "ability", "concentration"]
CheckOutcome = Literal["cast", "strained", "fizzled"]

Expression = str | Points
"""A formula, or a plain number. Where a list is allowed too, text such as "1, 2, 3" is that list."""
Numbers = Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=40)]
Names = Annotated[tuple[Name, ...], Meta(max_length=40)]
_FEW = Meta(max_length=10)


class Consequences(Strict, frozen=True, kw_only=True):
    """What may happen to a caster. Any part of the rules that has consequences may name any of these."""

    damage: Expression | UnsetType = UNSET
    damage_dice: Expression | UnsetType = UNSET
    damage_die: Annotated[int, Meta(ge=2, le=20)] | UnsetType = UNSET
    points: Expression | UnsetType = UNSET
    penalty: Expression | UnsetType = UNSET
    exhaustion: Expression | UnsetType = UNSET
    condition: Text | UnsetType = UNSET
    lose_spell: bool | UnsetType = UNSET
    table: Text | UnsetType = UNSET
    text: Text | UnsetType = UNSET
    classes: Names | UnsetType = UNSET


class CheckResult(Consequences, frozen=True, kw_only=True):
    missed_by: Annotated[int, Meta(ge=0, le=100)]
    outcome: CheckOutcome


class NaturalSettings(Consequences, frozen=True, kw_only=True):
    outcome: CheckOutcome | UnsetType = UNSET


class CheckSettings(Strict, frozen=True):
    when: CheckTime | UnsetType = UNSET
    roll: Annotated[tuple[CheckBonus, ...], Meta(min_length=1, max_length=5)] | UnsetType = UNSET
    dc: Expression | UnsetType = UNSET
    bonus: Expression | UnsetType = UNSET
    penalty: Expression | UnsetType = UNSET
    naturals: bool | UnsetType = UNSET
    result: Annotated[tuple[CheckResult, ...], _FEW] | UnsetType = UNSET


class SurgeSettings(Consequences, frozen=True, kw_only=True):
    at_most: Expression | UnsetType = UNSET
    die: Annotated[int, Meta(ge=2, le=100)] | Numbers | UnsetType = UNSET
    from_level: SpellLevel | UnsetType = UNSET


class RecoveryStep(Strict, frozen=True):
    hours: Annotated[int, Meta(ge=1, le=1000)]
    rises_to: Expression


class RecoverySettings(Strict, frozen=True):
    long: Expression | UnsetType = UNSET
    short: Expression | UnsetType = UNSET
    hour: Expression | UnsetType = UNSET
    step: Annotated[tuple[RecoveryStep, ...], _FEW] | UnsetType = UNSET


class Threshold(Strict, frozen=True):
    at_most: Expression
    condition: Name


class ClassColumn(Strict, frozen=True):
    names: Names
    pool: Expression | Numbers | UnsetType = UNSET
    highest: Expression | Numbers | UnsetType = UNSET
    cantrips_per_day: Expression | UnsetType = UNSET


class PointSettings(Strict, frozen=True, kw_only=True):
    """The spell-point keys of a house-rules file or a preset."""

    preset: PresetName | UnsetType = UNSET
    also: Annotated[tuple[PresetName, ...], _FEW] | UnsetType = UNSET
    pool_name: Annotated[str, Meta(min_length=1, max_length=40)] | UnsetType = UNSET
    cost: Expression | Numbers | UnsetType = UNSET
    pool: Expression | Numbers | UnsetType = UNSET
    bonus_pool: Expression | Annotated[tuple[Numbers, ...], Meta(min_length=1, max_length=40)] | UnsetType = UNSET
    separate_pools: bool | UnsetType = UNSET
    when_short: WhenShort | UnsetType = UNSET
    hit_point_cost: Expression | UnsetType = UNSET
    deficit_penalty: Expression | UnsetType = UNSET
    deficit_spell_penalty: Expression | UnsetType = UNSET
    stack_penalties: bool | UnsetType = UNSET
    once_per_rest: Annotated[tuple[SpellLevel, ...], _FEW] | Text | UnsetType = UNSET
    max_extra: Expression | UnsetType = UNSET
    min_score: Expression | UnsetType = UNSET
    keep_prepared: bool | UnsetType = UNSET
    raise_when_casting: bool | UnsetType = UNSET
    unprepared: Unprepared | UnsetType = UNSET
    discard_cost: Expression | UnsetType = UNSET
    unprepared_cost: Expression | UnsetType = UNSET
    recovery: RecoverySettings | UnsetType = UNSET
    threshold: Annotated[tuple[Threshold, ...], _FEW] | UnsetType = UNSET
    columns: Annotated[tuple[ClassColumn, ...], Meta(max_length=20)] | UnsetType = field(default=UNSET, name="class")
    check: CheckSettings | UnsetType = UNSET
    natural_20: NaturalSettings | UnsetType = UNSET
    natural_1: NaturalSettings | UnsetType = UNSET
    surge: SurgeSettings | UnsetType = UNSET
    tables: Annotated[dict[Name, Annotated[tuple[Text, ...], Meta(max_length=100)]], _FEW] | UnsetType = UNSET
