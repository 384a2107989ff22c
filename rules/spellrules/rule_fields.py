"""The house rules that fit in a plain form field. Check results and class columns need the file."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from spellrules.house_rules import HouseRules
from spellrules.offers import Field, FieldOption, Value
from spellrules.values import counted


class RuleField(Field, frozen=True, kw_only=True):
    section: str = ""
    """The heading that it comes under."""
    blank: Value | None = None
    """What an emptied field stands for. None means the preset's value."""
    separator: str = ""
    """If given, the text is a list with this between its items."""
    needs: dict[str, tuple[str, ...]] = {}
    """It has an effect only while the field at each of these dotted paths has one of the values."""


def _text(path: str, label: str, help: str = "", **more: Any) -> RuleField:
    return RuleField(tuple(path.split(".")), label, "text", help=help, **more)


def _flag(path: str, label: str, help: str = "", **more: Any) -> RuleField:
    return RuleField(tuple(path.split(".")), label, "flag", help=help, **more)


def _choice(path: str, label: str, options: dict[str, str], help: str = "") -> RuleField:
    listed = tuple(FieldOption(value, text) for value, text in options.items())
    return RuleField(tuple(path.split(".")), label, "choice", listed, help=help)


def _section(title: str, *fields: RuleField, advanced: bool = False) -> list[RuleField]:
    return [replace(field, section=title, advanced=advanced) for field in fields]


def _natural(die: int) -> list[RuleField]:
    key, on = f"natural_{die}", f"A natural {die}"
    return [
        _text(f"{key}.text", f"{on} also says", "A line for the card.", blank="", needs=_CHECK),
        _text(f"{key}.points", f"{on} gives points", "Such as cost. A minus takes them.", blank=0, needs=_CHECK),
        _text(f"{key}.damage", f"{on} deals damage", "Such as level.", blank=0, needs=_CHECK),
        _text(f"{key}.condition", f"{on} gives a condition", "Such as sickened.", blank="", needs=_CHECK),
    ]


_DEFICIT = {"when_short": ("deficit",)}
_SURCHARGE = {"unprepared": ("surcharge",)}
_CHECK = {"check.when": ("overdrawn", "always")}
_WHEN_SHORT = {
    "deficit": "Goes into deficit",
    "refuse": "Cannot cast",
    "hit_points": "Pays with hit points",
    "overcast": "Pays all she has, and makes a save",
}
_UNPREPARED = {
    "surcharge": "Costs more, and discards a prepared one",
    "refuse": "Cannot be cast",
    "allow": "Costs the same",
}
_CHECK_TIMES = {"overdrawn": "When she casts without the points", "always": "On every cast", "never": "Never"}

_FIELDS = [
    *_section(
        "Points and costs",
        _text("pool_name", "Name of the pool", "Cards, sheets and overlays use it."),
        _choice("when_short", "A caster who is short of points", _WHEN_SHORT),
        _text("cost", "Cost of a spell", "Ten numbers for levels 0 to 9, or a formula such as 2 * level + 1."),
        _text(
            "pool",
            "Points for each spellbook",
            "Write slot_value for her slots, each worth its cost, or class for her class's table. "
            "Or give a number for each caster level, with commas between them.",
        ),
        _text(
            "hit_point_cost",
            "Hit points paid when short",
            "Write missing for the points that she lacks.",
            needs={"when_short": ("hit_points",)},
        ),
        _text("once_per_rest", "Levels cast only once a day", "For example: 6, 7, 8, 9.", blank=""),
        _text("max_extra", "Most extra points on one cast", "For augmenting. 0 allows none.", blank=0),
        _flag("separate_pools", "Each spellbook has its own pool"),
    ),
    *_section(
        "Points that come back",
        _text("recovery.long", "A long rest gives", "Write maximum to fill the pool."),
        _text("recovery.short", "A short rest gives", "Half the pool is maximum // 2.", blank=0),
        _text("recovery.hour", "Each hour of rest gives", "Such as caster_level.", blank=0),
    ),
    *_section(
        "Prepared spells",
        _flag("keep_prepared", "A prepared spell stays prepared after it is cast"),
        _flag("raise_when_casting", "Prepared casters add metamagic as they cast"),
        _choice("unprepared", "An unprepared spell", _UNPREPARED),
        _text("discard_cost", "Unprepared cost, with a discard", "Write cost for its usual cost.", needs=_SURCHARGE),
        _text("unprepared_cost", "Unprepared cost, with nothing to discard", needs=_SURCHARGE),
        advanced=True,
    ),
    *_section(
        "Penalties of a deficit",
        _text(
            "deficit_penalty", "Penalty on every d20 roll", "Write missing for the deficit.", blank=0, needs=_DEFICIT
        ),
        _text("deficit_spell_penalty", "Penalty on the overdrawn spell's rolls", blank=0, needs=_DEFICIT),
        _flag("stack_penalties", "An overdrawn spell's rolls take both penalties", needs=_DEFICIT),
        advanced=True,
    ),
    *_section(
        "The save or check, and its natural 20 and 1",
        _choice("check.when", "A save or check is rolled", _CHECK_TIMES),
        _text("check.dc", "DC of the roll", needs=_CHECK),
        _text("check.bonus", "Further bonus on the roll", blank=0, needs=_CHECK),
        _text("check.penalty", "Penalty on the roll", blank=0, needs=_CHECK),
        _flag("check.naturals", "A natural 20 always passes, and a natural 1 always misses", needs=_CHECK),
        *_natural(20),
        *_natural(1),
        advanced=True,
    ),
    *_section(
        "Surges and random tables",
        _text(
            "surge.at_most",
            "A spell surges on a roll of at most",
            "0 means no surges. Write casts for the rolls since the last surge.",
            blank=0,
        ),
        advanced=True,
    ),
    *_section(
        "Metatholm and classes",
        _text("foci", "Metatholm's foci", "With commas between them.", separator=","),
        _choice(
            "hit_points",
            "Hit points from classes",
            {"average": "Average", "maximum": "Maximum", "rolled": "Rolled"},
            "For casters who are built from classes.",
        ),
        advanced=True,
    ),
]


def rule_fields(rules: HouseRules) -> list[RuleField]:
    """Each field's `default` is its value under these rules. Send back only the fields that the GM changes."""
    keys = rules.in_force()
    fields = (*_FIELDS, *_table_fields(keys))
    return [replace(field, default=_shown(field, keys), help=_help(field, keys)) for field in fields]


def _help(field: RuleField, keys: dict[str, Any]) -> str:
    if field.path != ("recovery", "hour") or not (steps := keys["recovery"]["step"]):
        return field.help
    rises = ", ".join(f"to {step['rises_to']} after {counted(step['hours'], 'hour')}" for step in steps)
    return f"While this is 0, the pool rises in steps: {rises}."


def _table_fields(keys: dict[str, Any]) -> Iterator[RuleField]:
    help = "One result on each line. While it is empty, the card leaves the result to you."
    for name in keys["tables"]:
        field = RuleField(("tables", name), f"Your {name} table", "text", help=help, separator="\n")
        yield from _section("Surges and random tables", field, advanced=True)


def _shown(field: RuleField, keys: dict[str, Any]) -> str | bool | None:
    value: Any = keys
    for key in field.path:
        value = value.get(key) if value else None
    if value is None or isinstance(value, bool):
        return value
    return ("\n" if field.separator == "\n" else ", ").join(map(str, value)) if isinstance(value, list) else str(value)
