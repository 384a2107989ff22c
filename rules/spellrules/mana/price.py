"""What a spell costs, in mana and in preparation."""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes.spell import Spell
from spellrules.errors import Option, RuleError
from spellrules.mana.spellbook import Spellbook
from spellrules.values import Key


class Price(Struct, frozen=True):
    cost: int
    reason: str
    copy: Key | None = None
    """The prepared copy that is used up or discarded."""
    discards: tuple[Option, ...] = ()
    """The spell that is discarded or, if the caster has yet to choose, the candidates."""
    surcharge: bool = False


FREE = Price(0, "a free cast")


def price(
    caster: Caster, book: Spellbook, spell: Spell, level: int, *, keep_prepared: bool, discard: str | None
) -> Price:
    """The price at `level`, which metamagic may have raised. Raises `RuleError` if `discard` is no candidate."""
    chosen = None if discard is None else book.copies(discard, level)
    # Checked even where none is needed, since a wrong one shows that the caller has misread the sheet.
    if chosen and caster.left(chosen) <= 0:
        raise RuleError(f"`discard`: {discard!r} is not prepared at level {level} in {book.title}.")
    if book.casting == "spontaneous" or spell.at_will:
        return Price(level, "its level" if level else "a cantrip")
    if not book.prepares_cantrips and (level == 0 or (spell.level == 0 and book.casting == "hybrid")):
        return Price(level, "its level" if level else "a cantrip")

    # A hybrid caster may raise a spell as she casts it; others prepare it in the higher slot.
    for slot in range(level, -1, -1) if book.casting == "hybrid" else (level,):
        if caster.left(copy := book.copies(spell.id, slot)) > 0:
            kept = keep_prepared or level == 0 or book.casting == "hybrid"
            return Price(level, "prepared", None if kept else copy)

    candidates = [chosen] if chosen else [key for key in book.prepared_by_level.get(level, ()) if caster.left(key) > 0]
    if not candidates:
        reason = "unprepared, with nothing of its level to discard"
        return Price(2 * level or 2, f"{reason}: twice its level" if level else reason, surcharge=True)
    options = tuple([Option(key[2], caster.stock[key].name) for key in candidates])
    reason = "unprepared: 1.5 × its level, rounded up" if level else "an unprepared cantrip"
    return Price((3 * level + 1) // 2 or 1, reason, candidates[0], options, surcharge=True)
