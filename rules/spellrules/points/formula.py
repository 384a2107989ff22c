"""The formulas of house rules: whole numbers, `+ - * //`, `min`, `max` and a few names."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from spellrules.errors import RuleError
from spellrules.suggestions import suggestion

MAX_LENGTH = 200
MAX_VALUE = 1_000_000

Values = Mapping[str, int]
"""What each name of a formula stands for."""

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {"min": min, "max": max}
_GRAMMAR = "A formula has only whole numbers, names, + - * //, brackets, min(a, b) and max(a, b)."
_DICE = "A formula rolls no dice. For 2d6 of damage, write damage_dice = 2 and damage_die = 6."
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*"})


class BadRule(RuleError, ValueError):
    """A fault in house rules. It is a `ValueError` so that a decoder reports it like any other invalid value."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(f"`{key}`: {message}", "house_rules")


class Formula:
    """Call it with the values of its names. Each answer is remembered, so a repeated cast only looks it up."""

    def __init__(self, key: str, text: str, allowed: Collection[str]) -> None:
        """Raises `BadRule`, naming `key`, unless `text` keeps to the grammar and uses only the `allowed` names."""
        self.key = key
        if len(text) > MAX_LENGTH:
            raise BadRule(key, f"the formula has {len(text)} characters, and the limit is {MAX_LENGTH}.")
        self.text = " ".join(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).lower().split())
        for name in allowed:
            self.text = self.text.replace(name.replace("_", " "), name)
        try:
            self.tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError):
            advice = _DICE if re.search(r"\dd\d", self.text) else _GRAMMAR
            raise BadRule(key, f'"{self.text}" cannot be read. {advice}') from None
        self.names = tuple(sorted(self._checked_names(self.tree, allowed)))
        self._answers = lru_cache(maxsize=512)(self._evaluate)
        self._numbers: Callable[[Values], Any] = operator.itemgetter(*self.names) if self.names else lambda values: ()

    def __call__(self, values: Values) -> int:
        return self._answers(self._numbers(values))

    def amount(self, values: Values) -> int:
        """Its value where less than nothing makes no sense."""
        value = self._answers(self._numbers(values))
        return value if value > 0 else 0

    def _evaluate(self, numbers: int | tuple[int, ...]) -> int:
        values = dict(zip(self.names, (numbers,) if isinstance(numbers, int) else numbers, strict=True))
        try:
            value: int = SimpleEval(OPERATORS, _FUNCTIONS, values).eval(self.text, self.tree)
        except ZeroDivisionError:
            # Only a figure beyond the range that was tried when the rules were saved can get here.
            raise BadRule(self.key, f'"{self.text}" divides by zero{example_of(values)}.') from None
        return min(max(value, -MAX_VALUE), MAX_VALUE)

    def _checked_names(self, node: ast.expr, allowed: Collection[str]) -> set[str]:
        match node:
            case ast.Constant(value=int(value)) if not isinstance(value, bool):
                if value > MAX_VALUE:
                    raise BadRule(self.key, f"a number in a formula may be at most {MAX_VALUE:,}.")
                return set()
            case ast.Name(id=name):
                if name not in allowed:
                    raise BadRule(self.key, f"the name `{name}` is unknown here. {suggestion(name, allowed)}")
                return {name}
            case ast.UnaryOp(op=op, operand=operand) if type(op) in OPERATORS:
                parts = [operand]
            case ast.BinOp(op=op, left=left, right=right) if type(op) in OPERATORS:
                parts = [left, right]
            case ast.BinOp(op=ast.Div()):
                raise BadRule(self.key, f'"{self.text}" uses /. Write // to divide and round down.')
            case ast.Call(func=ast.Name(id=name), args=[_, _, *_] as parts, keywords=[]) if name in _FUNCTIONS:
                pass
            case _:
                raise BadRule(self.key, f'"{ast.unparse(node)}" is not allowed. {_GRAMMAR}')
        return {name for part in parts for name in self._checked_names(part, allowed)}


class Column:
    """A list of numbers that stands in for a formula of one name. Past its end, the last number holds."""

    def __init__(self, numbers: Collection[int], name: str, *, first: int) -> None:
        self.names = (name,)
        self._numbers = tuple(numbers)
        self._first = first

    def amount(self, values: Values) -> int:
        index = values[self.names[0]] - self._first
        return self._numbers[min(index, len(self._numbers) - 1)] if index >= 0 else 0


class BonusTable:
    """Rows by casting modifier from +1, and columns by highest spell level from 1."""

    names = ("highest", "mod")

    def __init__(self, rows: Collection[Collection[int]]) -> None:
        self._rows = [Column(row, "highest", first=1) for row in rows]

    def amount(self, values: Values) -> int:
        return self._rows[min(values["mod"], len(self._rows)) - 1].amount(values) if values["mod"] > 0 else 0


Lookup = Formula | Column | BonusTable


def example_of(values: Values) -> str:
    return " when " + " and ".join(f"{name} is {value}" for name, value in values.items()) if values else ""
