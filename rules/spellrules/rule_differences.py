"""What differs between two sets of house rules: in plain words, and as an edit that can be applied to a third."""

from collections.abc import Iterator

from msgspec import Struct

from spellrules.house_rules import HouseRules
from spellrules.points.layers import Keys, presets
from spellrules.rule_fields import RuleField, rule_fields
from spellrules.views import Line

_OTHER_PARTS = {
    "bonus_pool": "Bonus points",
    "min_score": "The casting score that a spell needs",
    "class": "Points by class",
    "recovery": "Rest by the hour",
    "check": "The save or check, and what it brings",
    "natural_20": "What a natural 20 brings",
    "natural_1": "What a natural 1 brings",
    "surge": "Surges",
    "tables": "Random tables",
}


class RuleChange(Struct, frozen=True):
    subject: str
    detail: str = ""
    label: str = "Changed"

    @property
    def line(self) -> Line:
        return self.label, f"{self.subject}. {self.detail}".rstrip()


def rebased(edited: Keys, *, base: Keys, onto: Keys) -> Keys:
    """`onto`, with whatever was changed between `base` and `edited`. Sections are compared key by key."""
    keys = dict(onto)
    for key in base | edited:
        old, new = base.get(key), edited.get(key)
        if old == new:
            continue
        if all(isinstance(part.get(key, {}), dict) for part in (base, edited, onto)):
            new = rebased(new or {}, base=old or {}, onto=onto.get(key, {})) or None
        if new is None:
            keys.pop(key, None)
        else:
            keys[key] = new
    return keys


def changes(old: HouseRules, new: HouseRules) -> list[RuleChange]:
    """A preset's summary stands for all that it changes. Players may read them, so no random table is quoted."""
    before, after = old.in_force(), new.in_force()
    found = list(_preset_changes(before, after))
    has_same_presets = not found
    old_own, new_own = old.as_written(), new.as_written()
    old_fields, fields = {field.path: field for field in rule_fields(old)}, rule_fields(new)
    for field in fields:
        was = old_fields.get(field.path)
        is_own = _holds(old_own, field.path) or _holds(new_own, field.path)
        if is_own and was and field.path[0] != "tables" and _in_words(was) != _in_words(field):
            found.append(RuleChange(field.label, f"Now {_in_words(field)}. It was {_in_words(was)}."))
    if before["threshold"] != after["threshold"] and "threshold" in old_own | new_own:
        rows = [f"{row['condition']} at {row['at_most']} or less" for row in after["threshold"]]
        found.append(RuleChange("Conditions when low on points", f"Now {', and '.join(rows) or 'none'}."))
    described = {field.path for field in fields if field.path[0] != "tables"}
    for key, label in _OTHER_PARTS.items():
        is_own = has_same_presets or _without_fields(old_own, key, described) != _without_fields(
            new_own, key, described
        )
        if is_own and _without_fields(before, key, described) != _without_fields(after, key, described):
            found.append(RuleChange(label))
    return found


def _preset_changes(before: Keys, after: Keys) -> Iterator[RuleChange]:
    known = {preset.id: preset for preset in presets()}
    if before["preset"] != after["preset"]:
        now = known[after["preset"]]
        yield RuleChange(f"{now.name} replaces {known[before['preset']].name}", now.summary, label="Rule")
    old, new = before.get("also", []), after.get("also", [])
    for added in (known[id] for id in new if id not in old):
        yield RuleChange(f"{added.name} added", added.adds or added.summary, label="Rule")
    for removed in (known[id] for id in old if id not in new):
        yield RuleChange(f"{removed.name} taken away", label="Rule")
    if old != new and set(old) == set(new):
        yield RuleChange("The order of the additions")


def _holds(keys: Keys, path: tuple[str, ...]) -> bool:
    return path[0] in keys and (len(path) == 1 or path[1] in keys[path[0]])


def _without_fields(keys: Keys, key: str, described: set[tuple[str, ...]]) -> object:
    """The part of a key's value that no field shows."""
    value = keys.get(key, {})
    if isinstance(value, dict):
        return {name: item for name, item in value.items() if (key, name) not in described}
    return value


def _in_words(field: RuleField) -> str:
    if field.kind == "flag":
        return "yes" if field.default else "no"
    text = next((option.label for option in field.options if option.value == field.default), field.default)
    return f"“{text}”" if text else "none"
