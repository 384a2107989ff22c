"""The exact chance of each outcome and consequence of a planned cast."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes.hit_points import HP, TEMP_HP
from spellrules.mana.consequences import Consequence, named_risks, sized
from spellrules.mana.plan import CastPlan
from spellrules.mana.pools import CheckOption


class Chances(Struct, frozen=True):
    """The four outcomes add up to 1. `down` is the chance that the cast leaves her at 0 hit points or fewer."""

    cast: float
    strained: float
    fizzled: float
    lost: float
    down: float


class Risk(Struct, frozen=True):
    """The chance of one consequence."""

    id: str
    name: str
    chance: float


def odds(caster: Caster, plan: CastPlan, option: CheckOption | None) -> tuple[Chances, list[Risk]]:
    """`option` is the bonus that the check is rolled with, if there is a check."""
    outcomes: Counter[str] = Counter()
    risks: Counter[tuple[str, str]] = Counter()
    down = 0.0
    surges = _surges(plan)
    for faces, outcome, checked in _checks(plan, option):
        outcomes[outcome] += faces
        for surge_faces, surged in surges:
            ways, consequences = faces * surge_faces, checked + surged
            down += ways * _chance_to_fall(caster, plan, consequences)
            for risk in named_risks(consequences, plan.book.rules.unit).items() if consequences else ():
                risks[risk] += ways
    throws = 20 * (plan.surge.sides if plan.surge else 1)
    keep = plan.hazards.chance_to_keep() if plan.hazards else 1.0
    chances = Chances(
        cast=outcomes["cast"] / 20 * keep,
        strained=outcomes["strained"] / 20 * keep,
        fizzled=outcomes["fizzled"] / 20,
        lost=(20 - outcomes["fizzled"]) / 20 * (1 - keep),
        down=down / throws,
    )
    return chances, [Risk(id, name, ways / throws) for (id, name), ways in risks.items()]


def _checks(plan: CastPlan, option: CheckOption | None) -> Iterator[tuple[int, str, tuple[Consequence, ...]]]:
    """Each way that the d20 can fall: how many faces, the outcome, and the consequences."""
    check = plan.check
    if check is None or option is None:
        yield 20, "cast", ()
        return
    bonus, rule, values = option.bonus + sum(check.modifiers.values()), check.rule, plan.values
    alike = Counter(
        [(die * (die in rule.additions), rule.band(die, die + bonus, check.dc)) for die in range(20, 0, -1)]
    )
    for (die, band), faces in alike.items():
        outcome, effects = check.judge(die, band)
        yield faces, outcome, tuple([sized(source, one, values) for source, one in effects if not one.is_nothing])


def _surges(plan: CastPlan) -> list[tuple[int, tuple[Consequence, ...]]]:
    surge = plan.surge
    if surge is None:
        return [(1, ())]
    ways = [(surge.sides - surge.at_most, ()), (surge.at_most, (sized("surge", surge.effect, plan.values),))]
    return [(faces, consequences) for faces, consequences in ways if faces]


def _chance_to_fall(caster: Caster, plan: CastPlan, consequences: tuple[Consequence, ...]) -> float:
    if not (plan.hit_points or any(one.hurts for one in consequences)):
        return 0.0
    hp = caster.left(HP) - plan.hit_points
    if hp <= 0:
        return 1.0
    needed = max(hp + caster.left(TEMP_HP) - sum(one.flat for one in consequences), 0)
    ways = _ways_to_reach(tuple([(one.dice, one.sides) for one in consequences if one.dice]))
    return ways[needed] / ways[0] if needed < len(ways) else 0.0


@lru_cache(maxsize=64)
def _ways_to_reach(dice: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """How many throws give at least each total, from 0 up. Each item of `dice` is a count and a number of sides."""
    ways = [1]
    for count, sides in dice:
        for _ in range(count):
            # A total is reached from any of the `sides` totals below it, and running sums give each such window.
            sums = [0] * sides + [0, *accumulate(ways + [0] * sides)]
            ways = [high - low for low, high in zip(sums, sums[sides:-1], strict=False)]
    return tuple(accumulate(reversed(ways)))[::-1]
