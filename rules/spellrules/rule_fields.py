"""The house rules that fit in a plain form field. Lists of thresholds, results and classes need the file."""

from typing import Any

from msgspec.structs import replace

from spellrules.house_rules import HouseRules
from spellrules.offers import Field, FieldOption


def _text(path: str, label: str, help: str = "", *, advanced: bool = False) -> Field:
    return Field(tuple(path.split(".")), label, "text", help=help, advanced=advanced)


def _choice(path: str, label: str, *, advanced: bool = False, **options: str) -> Field:
    listed = tuple(FieldOption(value, text) for value, text in options.items())
    return Field(tuple(path.split(".")), label, "choice", listed, advanced=advanced)


def _natural(die: int) -> list[Field]:
    key, on = f"natural_{die}", f"A natural {die}"
    return [
        _text(f"{key}.text", f"{on} also says", "A line for the card.", advanced=True),
        _text(
            f"{key}.points", f"{on} gives points", "A formula, such as cost. A negative one takes them.", advanced=True
        ),
        _text(f"{key}.damage", f"{on} deals damage", "A formula, such as level.", advanced=True),
        _text(f"{key}.condition", f"{on} gives the condition", "Such as sickened, until a long rest.", advanced=True),
    ]


_FIELDS = [
    _text("pool_name", "Name of the pool"),
    _text("cost", "Cost of a spell", "A formula such as 2 * level + 1, or ten numbers for levels 0 to 9."),
    _text(
        "pool", "Points for each spellbook", "A formula such as slot_value + mod, or a number for each caster level."
    ),
    _choice(
        "when_short",
        "A caster who is short",
        deficit="Goes into deficit",
        refuse="Cannot cast",
        hit_points="Pays with hit points",
        overcast="Pays all she has, and makes the check",
    ),
    _text("once_per_rest", "Levels that are cast once between long rests", "For example: 6, 7, 8, 9."),
    _text("recovery.long", "A long rest gives", "A formula. Write maximum to fill the pool."),
    _text("recovery.short", "A short rest gives", "A formula, such as maximum // 2."),
    _text("recovery.hour", "Each hour of rest gives", "A formula, such as caster_level."),
    Field(("keep_prepared",), "A prepared spell stays prepared after it is cast", "flag"),
    _choice(
        "unprepared",
        "An unprepared spell",
        surcharge="Costs more, and discards a prepared one",
        refuse="Cannot be cast",
        allow="Costs the same",
    ),
    _text("discard_cost", "Cost of an unprepared spell, with a discard", advanced=True),
    _text("unprepared_cost", "Cost of an unprepared spell, with nothing to discard", advanced=True),
    Field(("raise_when_casting",), "Prepared casters add metamagic as they cast", "flag", advanced=True),
    Field(("separate_pools",), "Each spellbook has its own pool", "flag", advanced=True),
    _text("max_extra", "Most extra points on one cast", "A formula, such as caster_level - cost.", advanced=True),
    _text("hit_point_cost", "Hit points paid when short", "A formula, such as 2 * missing.", advanced=True),
    _text("deficit_penalty", "A deficit's penalty on every d20 roll", advanced=True),
    _text("deficit_spell_penalty", "A deficit's penalty on the overdrawn spell's rolls", advanced=True),
    Field(("stack_penalties",), "An overdrawn spell's rolls take both penalties", "flag", advanced=True),
    _choice(
        "check.when",
        "A save or check is rolled",
        advanced=True,
        overdrawn="When she overdraws",
        always="On every cast",
        never="Never",
    ),
    _text("check.dc", "Its DC", advanced=True),
    _text("check.bonus", "A further bonus on it", advanced=True),
    _text("check.penalty", "Its penalty", advanced=True),
    Field(("check", "naturals"), "A natural 20 always passes it, and a natural 1 always misses", "flag", advanced=True),
    *_natural(20),
    *_natural(1),
    _text("surge.at_most", "A spell surges on a roll of at most", "0 means no surges.", advanced=True),
    _choice(
        "hit_points",
        "Hit points of casters built from classes",
        advanced=True,
        average="Average",
        maximum="Maximum",
        rolled="Rolled",
    ),
]


def rule_fields(rules: HouseRules) -> list[Field]:
    """Each field's `default` is its value under these rules. Send back only the fields that the GM changes."""
    keys = rules.in_force()
    return [replace(field, default=_shown(field, keys)) for field in _FIELDS]


def _shown(field: Field, keys: dict[str, Any]) -> str | bool | None:
    value: Any = keys
    for key in field.path:
        value = value.get(key) if value else None
    if value is None or isinstance(value, bool):
        return value
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
