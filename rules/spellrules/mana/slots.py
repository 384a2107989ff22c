"""A spellbook's slots."""

from spellrules.classes.figures import bonus_slots, modifier
from spellrules.errors import RuleError
from spellrules.mana.spellbook import Spellbook
from spellrules.sheet import Sheet


def find_book(sheet: Sheet, id: str | None) -> Spellbook:
    for book in sheet.spellbooks:
        if book.id == id or (id is None and len(sheet.spellbooks) == 1):
            return book
    if not sheet.spellbooks:
        raise RuleError(f"`spellbook`: {sheet.name} has none.")
    raise RuleError(f"`spellbook` must be one of {sheet.name}'s: {', '.join(book.id for book in sheet.spellbooks)}.")


def daily_slots(sheet: Sheet, book: Spellbook) -> dict[int, int]:
    """Slots per day at each level that has any, bonus and domain slots included."""
    if book.slots_from:
        book = find_book(sheet, book.slots_from)
    slots = book.slots or {}
    if book.base_slots:
        score = modifier(sheet, book.ability) if book.ability else 0
        slots = {level: count + bonus_slots(score, level) for level, count in book.base_slots.items()}
    return {level: count + (book.domain_slots if level else 0) for level, count in sorted(slots.items()) if count}
