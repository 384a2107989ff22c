"""Tries a formula over the whole range of its names, so that a fault shows when the rules are saved and not in play.

There are too many combinations to try one by one. So the formula is evaluated on whole spans of numbers at once, and a
span is halved only while the answer is in doubt. A fault is reported only once single numbers show it.
"""

import ast
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from simpleeval import SimpleEval  # type: ignore[import-untyped]

from spellrules.points.formula import MAX_VALUE, BadRule, Formula, example_of

RANGES = {
    "level": (0, 9),
    "caster_level": (1, 40),
    "mod": (-5, 30),
    "slot_value": (0, 1000),
    "maximum": (0, 1000),
    "highest": (0, 9),
    "first_level": (1, 40),
    "cost": (0, 200),
    "missing": (0, 1000),
    "casts": (0, 100),
}

# The parts of formulas that one set of rules may evaluate, which keeps a check to a few hundredths of a second.
_BUDGET = 8000
MAX_PARTS = 3000
"""The numbers, names and operations of all the formulas together."""


class _Span(Struct):
    """Every number from `low` to `high`, and the names that it depends on."""

    low: int
    high: int
    names: frozenset[str] = frozenset()


class _Doubt(Exception):
    """Some of the numbers in a span may give this fault."""

    def __init__(self, fault: str, remedy: str, span: _Span) -> None:
        self.fault, self.remedy, self.names = fault, remedy, span.names


def _span(value: _Span | int) -> _Span:
    return value if isinstance(value, _Span) else _Span(value, value)


def _by_corners(combine: Callable[[int, int], int], left: _Span | int, right: _Span | int) -> _Span:
    """Each operation of the grammar has its extremes at the ends of its operands' spans."""
    a, b = _span(left), _span(right)
    corners = (combine(a.low, b.low), combine(a.low, b.high), combine(a.high, b.low), combine(a.high, b.high))
    return _Span(min(corners), max(corners), a.names | b.names)


def _divide(left: _Span | int, right: _Span | int) -> _Span:
    divisor = _span(right)
    if divisor.low <= 0 <= divisor.high:
        raise _Doubt("divides by zero", "Write max(1, …) around what it divides by.", divisor)
    return _by_corners(int.__floordiv__, left, divisor)


def _extreme(pick: Callable[[list[int]], int], *values: _Span | int) -> _Span:
    spans = [_span(value) for value in values]
    names = frozenset(name for span in spans for name in span.names)
    return _Span(pick([span.low for span in spans]), pick([span.high for span in spans]), names)


_OPERATORS = {
    ast.Add: partial(_by_corners, int.__add__),
    ast.Sub: partial(_by_corners, int.__sub__),
    ast.Mult: partial(_by_corners, int.__mul__),
    ast.FloorDiv: _divide,
    ast.USub: partial(_by_corners, int.__sub__, 0),
    ast.UAdd: _span,
}
_FUNCTIONS = {"min": partial(_extreme, min), "max": partial(_extreme, max)}


class RangeCheck:
    """Checks the formulas of one set of rules."""

    def __init__(self) -> None:
        self._budget = _BUDGET
        self._parts = 0
        self._evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, {})

    def require(self, formula: Formula, *, low: int = -MAX_VALUE, high: int = MAX_VALUE) -> None:
        """Raises `BadRule` if the formula can divide by zero, or give a value outside these bounds."""
        size = sum(isinstance(node, ast.expr) for node in ast.walk(formula.tree))
        self._parts += size
        if self._parts > MAX_PARTS:
            raise BadRule(formula.key, f"with it, the formulas have over {MAX_PARTS:,} numbers, names and operations.")
        waiting = [{name: _Span(*RANGES[name], frozenset([name])) for name in formula.names}]
        while waiting:
            spans = waiting.pop()
            self._budget -= size
            try:
                self._try(formula, spans, _Span(low, high))
            except _Doubt as doubt:
                names = sorted(doubt.names)
                widest = max(names, key=lambda name: spans[name].high - spans[name].low, default=None)
                if widest is None or (span := spans[widest]).low == span.high:
                    example = example_of({name: spans[name].low for name in names})
                    raise BadRule(formula.key, f'"{formula.text}" {doubt.fault}{example}. {doubt.remedy}') from None
                if self._budget < 0:
                    message = f'"{formula.text}" is too involved to rule out that it {doubt.fault}. {doubt.remedy}'
                    raise BadRule(formula.key, message) from None
                middle = (span.low + span.high) // 2
                waiting.append(spans | {widest: _Span(middle + 1, span.high, span.names)})
                waiting.append(spans | {widest: _Span(span.low, middle, span.names)})

    def _try(self, formula: Formula, spans: dict[str, _Span], bounds: _Span) -> None:
        self._evaluator.names = spans
        value = _span(self._evaluator.eval(formula.text, formula.tree))
        if value.low < bounds.low:
            fault = "is negative" if bounds.low == 0 else f"is below {bounds.low:,}"
            raise _Doubt(fault, f"Write max({bounds.low}, …) around it.", value)
        if value.high > bounds.high:
            raise _Doubt(f"is above {bounds.high:,}", f"Write min({bounds.high}, …) around it.", value)
