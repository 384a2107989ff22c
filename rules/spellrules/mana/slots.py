"""A spellbook's slots, and the pool that they give."""

from spellrules.classes.figures import bonus_slots, modifier
from spellrules.errors import RuleError
from spellrules.mana.spellbook import Spellbook
from spellrules.sheet import Sheet
from spellrules.values import TOP_LEVEL


def find_book(sheet: Sheet, id: str | None) -> Spellbook:
    for book in sheet.spellbooks:
        if book.id == id or (id is None and len(sheet.spellbooks) == 1):
            return book
    if not sheet.spellbooks:
        raise RuleError(f"`spellbook`: {sheet.name} has none.")
    raise RuleError(f"`spellbook` must be one of {sheet.name}'s: {', '.join(book.id for book in sheet.spellbooks)}.")


def slots_at(sheet: Sheet, book: Spellbook, level: int) -> int:
    """Slots per day, bonus and domain slots included."""
    if book.slots_from:
        book = find_book(sheet, book.slots_from)
    if book.slots is not None:
        slots = book.slots.get(level, 0)
    elif book.base_slots and level in book.base_slots:
        slots = book.base_slots[level] + (bonus_slots(modifier(sheet, book.ability), level) if book.ability else 0)
    else:
        return 0
    return slots + book.domain_slots if slots and level else slots


def pool_slots(sheet: Sheet, book: Spellbook) -> dict[int, int]:
    """The slots that feed the pool, by level."""
    if book.slots_from:
        return {}
    return {level: slots for level in range(1, TOP_LEVEL + 1) if (slots := slots_at(sheet, book, level))}


def mana_of(slots: dict[int, int]) -> int:
    return sum(level * count for level, count in slots.items())
