"""Reads the presets, and lays a table's own keys over them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from msgspec import Struct

from spellrules.points.format import PresetName

Keys = dict[str, Any]
"""Rules as plain data, in the shape that `PointSettings` has checked."""

DEFAULT_PRESET = "deficit"
BY_CLASS = "class"
"""As the `pool`, it says that only the columns give one."""


class Preset(Struct, frozen=True):
    """The first two comment lines of a preset's file are its name and its summary."""

    id: str
    name: str
    summary: str
    text: str
    adds: str
    """What it does under `also`, or "" if it is not meant to be combined. It is a comment line of the file."""
    keys: tuple[str, ...]
    """The keys that it sets. Two additions that share one would override each other."""


def presets() -> list[Preset]:
    """Every preset, the default first."""
    return [_preset(id) for id in get_args(PresetName)]


def class_key(name: str) -> str:
    """`Psychic Warrior`, `psychic-warrior` and `psychicWarrior` are one class."""
    return "".join(filter(str.isalnum, name.casefold()))


def is_by_class(pool: object) -> bool:
    return isinstance(pool, str) and pool.strip().casefold() == BY_CLASS


def merged(own: Keys) -> Keys:
    """Every key in force: those of the preset, then those of each preset in `also`, then `own`."""
    keys = _inherited(own.get("preset", DEFAULT_PRESET))
    for id in own.get("also", ()):
        keys = _overlaid(keys, _keys(id))
    return _overlaid(keys, own) | {"preset": own.get("preset", DEFAULT_PRESET)}


@cache
def _preset(id: str) -> Preset:
    text = (files("spellrules.points") / "presets" / f"{id}.toml").read_text(encoding="utf-8")
    name, summary = (line.removeprefix("# ") for line in text.splitlines()[:2])
    adds = text.partition("# Added to another rule: ")[2].partition("\n")[0]
    keys = tuple(key for key in tomllib.loads(text) if key != "preset")
    return Preset(id=id, name=name, summary=summary, text=text, adds=adds, keys=keys)


@cache
def _keys(id: str) -> Keys:
    return tomllib.loads(_preset(id).text)


def _inherited(id: str) -> Keys:
    return _keys(id) if id == DEFAULT_PRESET else merged(_keys(id))


def _overlaid(below: Keys, above: Keys) -> Keys:
    """Sections merge key by key, and a column replaces those of its own classes. Any other list is replaced whole."""
    keys = dict(below)
    # A new pool or hourly recovery is the whole of it, so the parts that refined the old one go.
    columns = below["class"]
    if not is_by_class(above.get("pool", BY_CLASS)):
        keys["bonus_pool"] = 0
        columns = [{key: value for key, value in row.items() if key != "pool"} for row in columns]
    if "hour" in above.get("recovery", ()):
        keys["recovery"] = below["recovery"] | {"step": []}
    for key, value in above.items():
        keys[key] = keys.get(key, {}) | value if isinstance(value, dict) else value
    own = above.get("class", [])
    taken = {class_key(name) for row in own for name in row["names"]}
    others = (row | {"names": [name for name in row["names"] if class_key(name) not in taken]} for row in columns)
    keys["class"] = [*own, *(row for row in others if row["names"])]
    return keys
