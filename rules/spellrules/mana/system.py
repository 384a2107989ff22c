"""The mana system."""

from collections.abc import Iterator

from spellrules.caster import Caster, Stock
from spellrules.classes.figures import bonus_slots, modifier
from spellrules.errors import RuleError, require_unique
from spellrules.house_rules import HouseRules
from spellrules.mana.cast import Cast, CastQuote
from spellrules.mana.deficit import general_penalty
from spellrules.mana.quote import ManaQuote
from spellrules.mana.recall import Recall
from spellrules.mana.result import ManaResult
from spellrules.mana.slots import mana_of, pool_slots
from spellrules.mana.spellbook import MANA, Spellbook
from spellrules.resolution import Line
from spellrules.sheet import Sheet
from spellrules.system import Status, System
from spellrules.values import Key, counted, signed


class Mana(System):
    actions = (Cast, CastQuote, Recall)
    results = (ManaResult,)
    quotes = (ManaQuote,)

    def plays(self, sheet: Sheet) -> bool:
        return bool(sheet.spellbooks)

    def check(self, sheet: Sheet, rules: HouseRules) -> None:
        for field in ("hp", "saves"):
            if getattr(sheet, field) is None and not sheet.classes:
                raise RuleError(f"{sheet.name} has spellbooks, so needs `{field}` or `classes`.", "bad_request")
        require_unique("spellbooks", (book.id for book in sheet.spellbooks))
        lenders = [book.id for book in sheet.spellbooks if not book.slots_from]
        for book in sheet.spellbooks:
            if [book.slots, book.base_slots, book.slots_from].count(None) != 2:
                raise RuleError(f"{book.title} needs one of `slots`, `base_slots` and `slots_from`.", "bad_request")
            if book.slots_from and book.slots_from not in lenders:
                raise RuleError(f"`slots_from` of {book.title} names no spellbook with slots.", "bad_request")

    def stock(self, sheet: Sheet, rules: HouseRules) -> Iterator[tuple[Key, Stock]]:
        pool = sum(mana_of(pool_slots(sheet, book)) for book in sheet.spellbooks)
        yield MANA, Stock("Mana", pool, pool, daily=True, overdraws=True, bar=True)
        for book in sheet.spellbooks:
            yield from _preparation(book).items()

    def figures(self, caster: Caster, rules: HouseRules) -> Iterator[Line]:
        yield "Mana", f"{caster.maximum(MANA)} in all"
        for book in caster.sheet.spellbooks:
            slots = pool_slots(caster.sheet, book)
            working = " + ".join(f"{count} × level {level}" for level, count in slots.items()) or "no slots of its own"
            if slots and book.domain_slots:
                working += f", counting {counted(book.domain_slots, 'domain or school slot')} a level"
            yield book.title, f"{mana_of(slots)} mana ({working})"
            if book.base_slots and book.ability:
                score = modifier(caster.sheet, book.ability)
                bonus = [f"{extra} at level {level}" for level in slots if (extra := bonus_slots(score, level))]
                yield (
                    f"{book.title} bonus slots",
                    f"{', '.join(bonus) or 'None'} ({signed(score)} {book.ability.title()})",
                )

    def penalty(self, caster: Caster) -> int:
        mana = caster.left(MANA)
        return general_penalty(-mana) if mana < 0 else 0

    def status(self, penalty: int) -> Status:
        return Status("deficit", "deficit", "Mana deficit", f"{signed(penalty)} on every d20 roll.")


def _preparation(book: Spellbook) -> dict[Key, Stock]:
    """A spell that is prepared twice, once as a domain spell, is one spell."""
    copies: dict[Key, Stock] = {}
    for spell in book.prepared:
        key, left, full = book.copies(spell.id, spell.level), spell.count, spell.per_day
        if twin := copies.get(key):
            if full is not None or twin.full is not None:
                full = (left if full is None else full) + (twin.left if twin.full is None else twin.full)
            left += twin.left
        copies[key] = Stock(spell.name, left, full, daily=True, on_sheet=book.counts_on_sheet)
    return copies
