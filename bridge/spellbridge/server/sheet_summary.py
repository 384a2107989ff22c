"""A sheet in a few lines, for the GM to compare with what she gave."""

from collections.abc import Iterator

from spellrules import HouseRules, Sheet, standing
from spellrules.classes import figures
from spellrules.classes.hit_points import HP
from spellrules.classes.sheet import SpecialAbility
from spellrules.mana.slots import daily_slots
from spellrules.mana.spellbook import Spellbook
from spellrules.roster import rested_caster
from spellrules.values import counted, signed
from spellrules.views import Line


def summary(sheet: Sheet, rules: HouseRules) -> list[Line]:
    """It also describes a sheet that the rules would refuse."""
    caster = rested_caster(sheet, rules)
    lines: list[Line] = [(pool.name, pool.text) for pool in standing(caster)["pools"]]
    if HP in caster.stock:
        lines.append(("Hit points", str(caster.maximum(HP))))
    saves = (
        f"{figures.save_name(sheet, save)} {signed(figures.save_total(sheet, save))}"
        for save in figures.known_saves(sheet)
    )
    lines.append(("Saves", ", ".join(saves)))
    lines.append(("Scores", ", ".join(f"{name.title()} {score}" for name, score in sheet.abilities.items())))
    for book in sheet.spellbooks:
        lines += _book(sheet, book)
    lines.append(("Abilities", ", ".join(map(_ability, sheet.special_abilities))))
    return [line for line in lines if line[1]]


def _book(sheet: Sheet, book: Spellbook) -> Iterator[Line]:
    facts = (
        "Spontaneous" if book.casting == "spontaneous" else "Prepared",
        book.tradition,
        book.ability and f"casts with {book.ability.title()}",
        book.caster_level and f"caster level {book.caster_level}",
    )
    yield book.title, ", ".join(str(fact) for fact in facts if fact)
    slots = daily_slots(sheet, book)
    for level in sorted(slots.keys() | book.names_by_level.keys()):
        rows = [row for row in book.prepared if row.level == level]
        prepared = [row.name + (f" ×{n}" if (n := row.per_day or row.count) > 1 else "") for row in rows]
        ids = {row.id for row in rows}
        known = ", ".join(name for id, name in book.names_by_level.get(level, {}).items() if id not in ids)
        needs_none = book.casting == "spontaneous" or (level == 0 and not book.prepares_cantrips)
        parts = (
            counted(slots[level], "slot") if level in slots else level and "No slots",
            ", ".join(prepared),
            known and (known if needs_none else f"not prepared: {known}"),
        )
        yield f"Level {level}", " · ".join(str(part) for part in parts if part)


def _ability(ability: SpecialAbility) -> str:
    limit = ability.uses_note or "at will" if ability.per_day is None else f"{ability.per_day} a day"
    return f"{ability.name} ({'constant' if ability.passive else limit})"
