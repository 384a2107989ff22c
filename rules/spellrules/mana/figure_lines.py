"""A caster's pools and costs in words, with their working."""

from collections.abc import Iterator

from spellrules.classes.figures import bonus_slots
from spellrules.mana.pools import BookFigures, CasterFigures
from spellrules.points.formula import Formula
from spellrules.values import counted, in_units, number, signed
from spellrules.views import Line


def figure_lines(figures: CasterFigures) -> Iterator[Line]:
    rules = figures.rules
    if figures.fault:
        yield rules.pool_name, str(figures.fault)
        return
    if rules.has_pool:
        yield rules.pool_name, f"{figures.values['maximum']} in all"
    for one in figures.books.values():
        book, levels = one.book, sorted({0, *one.levels})
        if rules.has_pool:
            yield book.title, f"{in_units(one.points + one.bonus_points, rules.unit)} ({_working(one)})"
        else:
            yield book.title, f"spells up to level {levels[-1]}"
        if book.base_slots and book.ability:
            score = one.values["mod"]
            bonus = [f"{extra} at level {level}" for level in one.slots if (extra := bonus_slots(score, level))]
            yield f"{book.title} bonus slots", f"{', '.join(bonus) or 'None'} ({signed(score)} {book.ability.title()})"
        if rules.has_pool and any(one.costs[level] != level for level in levels):
            yield f"{book.title} costs", ", ".join(f"{one.costs[level]} at level {level}" for level in levels)
    if figures.values["maximum"]:
        for at_most, condition in rules.thresholds:
            yield condition.capitalize(), f"at {in_units(at_most(figures.values), rules.unit)} or fewer"


def _working(one: BookFigures) -> str:
    pool = one.column.pool or one.rules.pool
    if one.book.slots_from:
        return "no slots of its own"
    if not isinstance(pool, Formula):
        working = f"{one.points} at level {one.values['class_level']}"
    elif pool.text == "slot_value":
        working = _slots(one)
    else:
        working = ", ".join([pool.text, *(f"{name} is {number(one.values[name])}" for name in pool.names)])
    return f"{working}, and a bonus of {one.bonus_points}" if one.bonus_points else working


def _slots(one: BookFigures) -> str:
    parts = [
        f"{count} × level {level}" + ("" if one.costs[level] == level else f" at {one.costs[level]}")
        for level, count in one.slots.items()
        if one.costs[level]
    ]
    if parts and one.book.domain_slots:
        return f"{' + '.join(parts)}, counting {counted(one.book.domain_slots, 'domain or school slot')} a level"
    return " + ".join(parts) or "no slots of its own"
