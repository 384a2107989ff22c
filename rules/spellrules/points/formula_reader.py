"""Reads the formulas of one set of rules, each with the names that its key may use."""

from collections.abc import Collection
from difflib import get_close_matches

from spellrules.points.formula import MAX_VALUE, BadRule, Formula, Lookup
from spellrules.points.layers import Keys
from spellrules.points.ranges import RangeCheck

# The names that each kind of formula may use.
BOOK_NAMES = ("caster_level", "mod")
POOL_NAMES = (*BOOK_NAMES, "slot_value", "highest")
CASTER_NAMES = (*POOL_NAMES, "maximum")
COST_NAMES = ("level", *BOOK_NAMES, "highest", "maximum")
PRICE_NAMES = ("level", "cost", *CASTER_NAMES)
CAST_NAMES = (*PRICE_NAMES, "missing")

_USUAL_CONDITIONS = ("fatigue", "fatigued", "exhausted", "exhaustion", "sickened")


class FormulaReader:
    def __init__(self) -> None:
        self._ranges = RangeCheck()

    def formula(self, key: str, written: str | int, names: Collection[str], *, low: int = -MAX_VALUE) -> Formula:
        formula = Formula(key, str(written), names)
        self._ranges.require(formula, low=low)
        return formula

    def amount(self, key: str, written: str | int, names: Collection[str]) -> Formula:
        """Where a caster's figures make it negative it counts as 0, but a plain negative number is a mistake."""
        formula = self.formula(key, written, names)
        if not formula.names and formula({}) < 0:
            raise BadRule(key, f'"{formula.text}" is negative. Write its size, without the minus sign.')
        return formula

    def optional(self, section: Keys, key: str, names: Collection[str], where: str = "") -> Formula | None:
        """None for a key that is left out or 0."""
        formula = self.amount(where + key, section.get(key, 0), names) if section.get(key, 0) != 0 else None
        return None if formula is None or is_zero(formula) else formula


def is_zero(part: Lookup) -> bool:
    return isinstance(part, Formula) and not part.names and part({}) == 0


def condition_id(key: str, name: str) -> str:
    """A game system may have any condition, but one that nearly spells a usual one would silently do nothing."""
    id = name.strip().lower()
    for usual in get_close_matches(id, _USUAL_CONDITIONS, n=1, cutoff=0.85):
        if usual != id:
            raise BadRule(key, f"`{id}` looks misspelt. Did you mean `{usual}`?")
    return id
