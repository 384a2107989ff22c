"""The odds of the opposed roll, to better than 1e-9."""

from functools import cache
from itertools import accumulate
from operator import mul

# Exploding dice have no highest total, so each distribution stops where less than this is left.
_NEGLIGIBLE = 1e-16


def cost_of(caster_total: int, opposing_total: int) -> int:
    """A higher roll is free. A tie costs 1, and each full 10 beyond it 1 more."""
    return 0 if caster_total > opposing_total else 1 + (opposing_total - caster_total) // 10


def chances_of_cost(dice: int, strength: int) -> list[float]:
    """Item k is the chance that the cost is more than k. Beyond the list it is negligible."""
    own, opposing = totals(dice), at_least(strength)
    lowest = next(total for total, chance in enumerate(own) if chance > _NEGLIGIBLE)
    own = own[lowest:]
    return [sum(map(mul, own, opposing[lowest + margin :])) for margin in range(0, len(opposing), 10)]


@cache
def totals(dice: int) -> tuple[float, ...]:
    """The chance of each total of so many exploding d10, from 0 up."""
    if dice == 0:
        return (1.0,)
    fewer = totals(dice - 1)
    # The last die shows 1 to 9 and stops, or shows 10 and is rolled again.
    chances = [0.0] * 10
    total = 0
    while total < len(fewer) + 10 or sum(chances[-10:]) > _NEGLIGIBLE:
        chances.append((sum(fewer[max(total - 9, 0) : total]) + chances[-10]) / 10)
        total += 1
    while chances[-1] < _NEGLIGIBLE:
        chances.pop()
    return tuple(chances[10:])


@cache
def at_least(dice: int) -> tuple[float, ...]:
    return tuple(accumulate(reversed(totals(dice))))[::-1]
