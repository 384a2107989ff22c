"""The reasons for which a table's spell-point rules refuse a cast. The GM may wave each of them through."""

from spellrules.caster import Caster
from spellrules.classes.spell import Spell
from spellrules.mana.conditions import cantrips_key, level_limit_key, lost_key
from spellrules.mana.pools import BookFigures
from spellrules.mana.price import Price
from spellrules.values import TOP_LEVEL, Key, in_units


def daily_limits(book: BookFigures, spell: Spell, level: int) -> list[Key]:
    """The limits from which a paid cast takes one use."""
    limits = [level_limit_key(book.pool, level)] if level in book.rules.once_per_rest else []
    if level == 0 and book.column.cantrips_per_day and not (spell.at_will or spell.feature):
        limits.append(cantrips_key(book))
    return limits


def paying_obstacles(
    caster: Caster, book: BookFigures, spell: Spell, level: int, price: Price, extra: int = 0
) -> list[str]:
    """Each reason why she cannot pay for this spell now."""
    name, rules, found = caster.sheet.name, book.rules, []
    if level not in book.levels and 0 < level <= TOP_LEVEL:
        if book.column.highest:
            found.append(f"{name} cannot yet cast level {level} spells from {book.book.title}.")
        else:
            found.append(f"{name} has no level {level} slots in {book.book.title}.")
    if rules.min_score and book.book.ability:
        score, needed = caster.sheet.abilities[book.book.ability], rules.min_score({"level": spell.level})
        if score < needed:
            found.append(f"{spell.name} needs {book.book.ability.title()} {needed}, and {name} has {score}.")
    if rules.loses_spells and caster.spent.get(lost_key(book.book.id, spell.id)):
        found.append(f"{name} has lost {spell.name} until a long rest.")
    if price.unprepared and rules.unprepared == "refuse":
        found.append(f"{name} has not prepared {spell.name}.")
    for limit in daily_limits(book, spell, level) if book.has_limits else ():
        if caster.left(limit) <= 0:
            used = (
                f"all the day's {book.book.title} cantrips" if limit == cantrips_key(book) else f"a level {level} spell"
            )
            found.append(f"{name} has already cast {used}, and needs a long rest before another.")
    if rules.when_short == "refuse" and (cost := price.cost + extra) > (left := max(caster.left(book.pool), 0)):
        found.append(f"{spell.name} costs {in_units(cost, rules.unit)}, and {name} has {left}.")
    return found
