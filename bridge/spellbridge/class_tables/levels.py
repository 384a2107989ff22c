"""Makes a sheet from a class table, and moves a sheet to another level."""

from msgspec.structs import replace

from spellbridge.class_tables.catalogue import TOP_CLASS_LEVEL, ClassTable, class_table
from spellbridge.errors import UserError
from spellrules import Sheet
from spellrules.classes import figures
from spellrules.classes.figures import SAVE_ABILITY, modifier, save_total
from spellrules.classes.sheet import Ability, CharacterClass, HitPointMethod, Save, Saves
from spellrules.mana.slots import find_book
from spellrules.mana.spellbook import Spellbook


def new_sheet(
    table: ClassTable, *, name: str, level: int, abilities: dict[Ability, int], max_hp: int | None, extra_slot: bool
) -> Sheet:
    """A rested caster with no spells. `extra_slot` counts only for a class that has the choice."""
    facts = table.facts
    book = Spellbook(
        id=table.id,
        name=table.name,
        class_name=table.name.lower(),
        casting=facts.casting,
        tradition=facts.tradition,
        ability=facts.ability,
        caster_level=facts.caster_levels[level - 1],
    )
    sheet = Sheet(name=name, abilities=abilities, max_hp=max_hp)
    if table.fifth_edition:
        # A sheet's `classes` follow the third edition's arithmetic, so this one has totals instead.
        hp = max_hp or _hit_points(sheet, table, level, "average")
        book = replace(book, slots=table.slots[level], counts_on_sheet=False)
        sheet = replace(sheet, fifth_edition=True, level=level, hp=hp, max_hp=hp)
    else:
        has_extra = facts.domain_slot or (extra_slot and facts.optional_slot is not None)
        book = replace(book, base_slots=table.slots[level], class_level=level, domain_slots=int(has_extra))
        sheet = replace(sheet, classes=(_character_class(table, level),))
    totals = {save: _save(sheet, table, level, save) for save in SAVE_ABILITY}
    return _with_saves(replace(sheet, spellbooks=(book,)), totals)


def with_level_changed(sheet: Sheet, spellbook: str, by: int, method: HitPointMethod) -> Sheet:
    """Each figure changes by the difference between two rows of the table, so whatever the GM has edited stays."""
    book, table = find_book(sheet, spellbook), class_table(spellbook)
    old = sheet.level if table.fifth_edition else book.class_level
    if old is None or old not in table.slots:
        field = "Level, if no classes" if table.fifth_edition else "Level in that class"
        raise UserError(f'Give {sheet.name} a level from 1 to {TOP_CLASS_LEVEL} under "{field}" on her sheet.')
    if (new := old + by) not in table.slots:
        raise UserError(f"{sheet.name} is at level {old}, and the class table goes from 1 to {TOP_CLASS_LEVEL}.")

    totals = {
        save: save_total(sheet, save) + _save(sheet, table, new, save) - _save(sheet, table, old, save)
        for save in figures.known_saves(sheet)
    }
    gain = _hit_points(sheet, table, new, method) - _hit_points(sheet, table, old, method)
    changed = replace(
        sheet.with_spellbook(_book_at(book, table, old, new)),
        classes=tuple(
            _class_at(one, by) if one.name.casefold() == table.name.casefold() else one for one in sheet.classes
        ),
        level=sheet.level and max(sheet.level + by, 1),
        hp=None if sheet.hp is None else sheet.hp + gain,
        max_hp=None if sheet.max_hp is None else max(sheet.max_hp + gain, 1),
    )
    return _with_saves(changed, totals)


def _book_at(book: Spellbook, table: ClassTable, old: int, new: int) -> Spellbook:
    def moved(slots: dict[int, int] | None) -> dict[int, int] | None:
        if slots is None:
            return None
        before, after = table.slots[old], table.slots[new]
        counts = {
            level: max(slots.get(level, 0) + after.get(level, 0) - before.get(level, 0), 0)
            for level in sorted(slots | after)
        }
        return {level: count for level, count in counts.items() if count or level in after}

    gain = table.facts.caster_levels[new - 1] - table.facts.caster_levels[old - 1]
    # The sheet form saves a book that has no slots yet as `slots`, which would never get bonus slots.
    is_empty = not (table.fifth_edition or book.slots or book.base_slots or book.slots_from)
    return replace(
        book,
        slots=None if is_empty else moved(book.slots),
        base_slots=moved({} if is_empty else book.base_slots),
        class_level=book.class_level and new,
        caster_level=None if book.caster_level is None else max(book.caster_level + gain, 0),
        concentration=None if book.concentration is None else book.concentration + gain,
    )


def _class_at(taken: CharacterClass, by: int) -> CharacterClass:
    level = min(max(taken.level + by, 1), TOP_CLASS_LEVEL)
    return replace(taken, level=level, hit_rolls=taken.hit_rolls[: level - 1] if by < 0 else taken.hit_rolls)


def _character_class(table: ClassTable, level: int) -> CharacterClass:
    facts = table.facts
    return CharacterClass(
        name=table.name,
        level=level,
        hit_die=facts.hit_die,
        attack=facts.attack,
        good_saves=facts.good_saves,
        skill_points=facts.skill_points,
    )


def _hit_points(sheet: Sheet, table: ClassTable, level: int, method: HitPointMethod) -> int:
    alone = replace(sheet, classes=(_character_class(table, level),))
    return sum(figures.hit_points(alone, "average" if table.fifth_edition else method).values())


def _save(sheet: Sheet, table: ClassTable, level: int, save: Save) -> int:
    """What this class alone gives at this level, with her ability modifiers."""
    if table.fifth_edition:
        proficiency = 2 + (level - 1) // 4
        total = modifier(sheet, SAVE_ABILITY[save]) + (proficiency if save in table.facts.good_saves else 0)
    else:
        total = save_total(replace(sheet, classes=(_character_class(table, level),), saves=None), save)
    charisma = table.facts.charisma_to_saves
    return total + (max(modifier(sheet, "cha"), charisma.at_least) if charisma and level >= charisma.level else 0)


def _with_saves(sheet: Sheet, totals: dict[Save, int]) -> Sheet:
    """A save that her classes give is not written down, so that it follows a later change of her scores."""
    unstated = replace(sheet, saves=None)
    stated: dict[str, int] = {
        save: total for save, total in totals.items() if not sheet.classes or total != save_total(unstated, save)
    }
    return replace(sheet, saves=Saves(**stated) if stated else None)
