"""Choosing a book's prepared spells."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.classes.spell import Spell
from spellrules.errors import RuleError
from spellrules.mana.pools import BookFigures, book_figures
from spellrules.mana.spellbook import Prepared, Spellbook
from spellrules.offers import KnownSpell, PreparedSpell, Preparing, SlotCount
from spellrules.resolution import Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import MAX_SPELLS, SPELL_LIST, Count, Id, Key, Name, SpellLevel, Strict, counted


class ToPrepare(Strict, frozen=True, kw_only=True):
    id: Id = ""
    """Left out, it is that of the book's spell of this name, or else comes from the name."""
    name: Name
    level: SpellLevel
    count: Count = 1
    """Copies a day."""


class Prepare(Action, frozen=True, tag="prepare"):
    """Replaces a book's list. Copies that were spent today stay spent."""

    prepared: Annotated[tuple[ToPrepare, ...], SPELL_LIST]
    spellbook: Id | None = None

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        figures = book_figures(caster, self.spellbook)
        book = figures.book
        if book.casting == "spontaneous":
            raise RuleError(f"`spellbook`: {book.title} is spontaneous, so it prepares nothing.")
        rows: dict[Key, Prepared] = {}
        for row in self.prepared:
            id = row.id or book.id_of(row.name)
            key = book.copies(id, row.level)
            per_day = row.count + ((rows[key].per_day or 0) if key in rows else 0)
            if per_day:
                rows[key] = Prepared(id=id, name=row.name, level=row.level, count=per_day, per_day=per_day)
        copies: Counter[int] = Counter()
        for prepared in rows.values():
            copies[prepared.level] += prepared.per_day or 0
        limits = {slots.level: slots.count for slots in _slots(caster, figures)}
        for level, wanted in sorted(copies.items()):
            if (limit := limits.get(level, 0)) is not None and wanted > limit:
                has = f"{caster.sheet.name} has {counted(limit, 'slot')} of that level in {book.title}"
                raise RuleError(f"`prepared` holds {counted(wanted, f'level {level} spell')}, and {has}.")
        # A spell that the sheet listed only as prepared stays known, so that she can choose it again another day.
        still_prepared = {row.id for row in rows.values()}
        dropped = tuple(spell for spell in _only_prepared(book) if spell.id not in still_prepared)
        changed = replace(book, prepared=tuple(rows.values()), spells=(book.spells + dropped)[:MAX_SPELLS])
        sheet = caster.sheet.with_spellbook(changed)
        # The card may be public, so it does not name the spells.
        lines = [("Prepared", counted(copies.total(), "spell"))]
        return Resolution(Delta(), Report(book.title, "", "note", "Spells are prepared", lines), sheet=sheet)


def preparing(caster: Caster, figures: BookFigures) -> Preparing:
    book = figures.book
    known = [KnownSpell(spell.id, spell.name, spell.level) for spell in (*book.known.values(), *_only_prepared(book))]
    return Preparing(
        spellbook=book.id,
        name=book.title,
        slots=[
            slots
            for slots in _slots(caster, figures)
            if slots.level or book.prepares_cantrips or 0 in book.prepared_by_level
        ],
        known=sorted(known, key=lambda spell: (spell.level, spell.name.casefold())),
        prepared=[
            PreparedSpell(key[2], caster.stock[key].name, level, caster.maximum(key))
            for level, keys in sorted(book.prepared_by_level.items())
            for key in keys
        ],
    )


def _only_prepared(book: Spellbook) -> list[Spell]:
    """The prepared spells that the book does not list as known, each at the lowest level that it is prepared at."""
    found: dict[str, Spell] = {}
    for row in sorted(book.prepared, key=lambda row: row.level):
        if row.id not in book.known and row.id not in found:
            found[row.id] = Spell(id=row.id, name=row.name, level=row.level)
    return list(found.values())


def _slots(caster: Caster, figures: BookFigures) -> Iterator[SlotCount]:
    """Slots are no limit in the fifth edition, for a book that lists none, or for cantrips where it lists none."""
    limited = bool(figures.slots) and not caster.sheet.fifth_edition
    for level in sorted({0, *(figures.slots or figures.levels)}):
        yield SlotCount(level, figures.slots.get(level) if limited else None)
