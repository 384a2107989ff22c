"""What spellcasting leaves on a caster: penalties, conditions, daily limits and counters."""

from collections.abc import Iterator
from functools import lru_cache

from spellrules.caster import Caster, Stock
from spellrules.mana.pools import BookFigures, CasterFigures
from spellrules.system import Status
from spellrules.values import Key, counted, signed

# Each of these is a stock of which something is spent, so rests and undoing treat it like any other.
EXHAUSTION: Key = ("exhaustion", "levels")
STRAIN: Key = ("strain", "penalty")
CASTS_SINCE_SURGE: Key = ("counters", "casts")
HOURS_RESTED: Key = ("counters", "hours")

LIMITS = "limits"

MAX_EXHAUSTION = 6
MAX_COUNT = 1000
"""The size of a stock that only counts. Giving back this much sets the count to 0."""


def condition_key(condition: str) -> Key:
    return ("conditions", condition)


def lost_key(spellbook: str, spell: str) -> Key:
    return ("lost", spellbook, spell)


def level_limit_key(pool: Key, level: int) -> Key:
    return (LIMITS, pool[0], str(level))


def cantrips_key(book: BookFigures) -> Key:
    return (LIMITS, book.book.id, "cantrips")


def counting_stocks(figures: CasterFigures) -> Iterator[tuple[Key, Stock]]:
    """The stocks besides pools and preparation that these rules need."""
    rules = figures.rules
    counts = [(condition_key(one.condition), one.condition.capitalize()) for one in rules.effects if one.condition]
    if any(effect.penalty for effect in rules.effects):
        counts.append((STRAIN, "Penalty until a long rest"))
    if rules.surge:
        counts.append((CASTS_SINCE_SURGE, "Casts since a surge"))
    if rules.recovery.steps:
        counts.append((HOURS_RESTED, "Hours of rest"))
    for key, name in counts:
        yield key, Stock(name, MAX_COUNT, MAX_COUNT, daily=True, spent_name=name)
    if any(effect.exhaustion for effect in rules.effects):
        name = "Levels of exhaustion to spare"
        yield EXHAUSTION, Stock(name, MAX_EXHAUSTION, MAX_EXHAUSTION, daily=True, spent_name="Exhaustion")
    sizes: list[tuple[Key, str, int]] = [(("lost", "*"), "Lost spell", 1)] if rules.loses_spells else []
    for level in sorted(rules.once_per_rest):
        sizes += [(level_limit_key(pool, level), f"Level {level} casts", 1) for pool in figures.pools]
    for book in figures.books.values():
        if limit := book.column.cantrips_per_day:
            sizes.append((cantrips_key(book), f"{book.book.title} cantrips", limit.amount(book.values)))
    for key, name, size in sizes:
        yield key, Stock(name, size, size, daily=True)


def count(caster: Caster, key: Key) -> int:
    """How far a counting stock has counted, or 0 if the rules in force have no such thing."""
    return caster.spent.get(key, 0) if key in caster.stock else 0


def deficit_penalty(caster: Caster, figures: CasterFigures, pool: Key = (), paying: int = 0) -> int:
    """What a deficit takes from every d20 roll, as it would be after `paying` from one pool."""
    missing = 0
    if figures.rules.when_short == "deficit":
        for key in figures.pools:
            if (left := caster.left(key) - (paying if key == pool else 0)) < 0:
                missing -= left
    return -figures.rules.deficit_penalty.amount(figures.values | {"missing": missing}) if missing else 0


def threshold_reached(caster: Caster, figures: CasterFigures, paying: int = 0) -> str | None:
    """The condition of the lowest threshold that her points have reached. A full pool reaches none."""
    if not figures.rules.thresholds or not figures.pools:
        return None
    left = sum(caster.left(key) for key in figures.pools) - paying
    if left >= figures.values["maximum"]:
        return None
    reached = [
        (limit, name) for at_most, name in figures.rules.thresholds if left <= (limit := at_most(figures.values))
    ]
    # Where a small pool makes two limits equal, the later threshold applies.
    return min(reversed(reached), key=lambda pair: pair[0])[1] if reached else None


@lru_cache(maxsize=256)
def _penalty_status(penalty: int, pool_name: str, is_all_strain: bool) -> Status:
    name = "Magical strain" if is_all_strain else f"{pool_name} deficit"
    return Status("deficit", "deficit", name, f"{signed(penalty)} on every d20 roll.")


def statuses(caster: Caster, figures: CasterFigures, penalty: int) -> list[Status]:
    rules, found = figures.rules, []
    if penalty:
        found.append(_penalty_status(penalty, rules.pool_name, penalty == -caster.spent.get(STRAIN, 0)))
    if not (rules.thresholds or rules.leaves_conditions):
        return found
    conditions = {
        effect.condition: "Until a long rest."
        for effect in rules.effects
        if effect.condition and count(caster, condition_key(effect.condition))
    }
    if reached := threshold_reached(caster, figures):
        conditions.setdefault(reached, f"While low on {rules.unit}.")
    if "exhausted" in conditions:
        conditions.pop("fatigued", None)
    levels = min(count(caster, EXHAUSTION) + ("exhaustion" in conditions), MAX_EXHAUSTION)
    conditions.pop("exhaustion", None)
    found += [Status(id, "condition", id.capitalize(), text) for id, text in conditions.items()]
    if levels:
        text = f"{counted(levels, 'level')} from spellcasting."
        found.append(Status("exhaustion", "condition", "Exhaustion", text, level=levels))
    return found
