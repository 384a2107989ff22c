"""What a spell costs, in points and in preparation."""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes.spell import Spell
from spellrules.errors import Option, RuleError
from spellrules.mana.pools import BookFigures
from spellrules.values import Key, Named, Strict


class Discarded(Named, frozen=True, kw_only=True):
    """The prepared spell that was given up for a late cast."""


class Late(Strict, frozen=True):
    """How things stood when a late cast was made. With neither field, it was unprepared with nothing to discard."""

    prepared: bool = False
    discard: Discarded | None = None


class Price(Struct, frozen=True, gc=False):
    cost: int
    reason: str
    copy: Key | None = None
    """The prepared copy that is used up or discarded."""
    discard: Option | None = None
    """None while the caster has yet to choose among several `candidates`."""
    candidates: tuple[Option, ...] = ()
    unprepared: bool = False

    @property
    def undecided(self) -> bool:
        return self.discard is None and self.candidates != ()


class StaleDiscard(RuleError):
    """The spell that was named as the discard is not prepared."""


def listed_price(figures: BookFigures, level: int) -> Price:
    cost = figures.cost(level)
    return Price(cost, "a cantrip" if level == 0 else "its level" if cost == level else f"level {level}")


def needs_preparing(figures: BookFigures, spell: Spell, level: int) -> bool:
    book = figures.book
    if book.casting == "spontaneous" or spell.at_will or spell.feature:
        return False
    return book.prepares_cantrips or not (level == 0 or (spell.level == 0 and _raises_when_casting(figures)))


def price(caster: Caster, figures: BookFigures, spell: Spell, level: int, discard: str | None) -> Price:
    """The price at `level`, which metamagic may have raised. Raises `StaleDiscard` if `discard` is no candidate."""
    book = figures.book
    # Checked even where none is needed, since a wrong one shows that the caller has misread the sheet.
    if discard is not None and caster.left(book.copies(discard, level)) <= 0:
        raise StaleDiscard(f"`discard`: {discard!r} is not prepared at level {level} in {book.title}.")
    if not needs_preparing(figures, spell, level):
        return listed_price(figures, level)
    return prepared_price(caster, figures, spell, level) or unprepared_price(caster, figures, level, discard)


def prepared_price(caster: Caster, figures: BookFigures, spell: Spell, level: int) -> Price | None:
    """None if no copy is prepared. Some casters raise a spell as they cast it; others prepare it in the higher slot."""
    for slot in range(level, -1, -1) if _raises_when_casting(figures) else (level,):
        if caster.left(copy := figures.book.copies(spell.id, slot)) > 0:
            kept = figures.rules.keep_prepared or level == 0 or figures.book.casting == "hybrid"
            return Price(figures.cost(level), "prepared", None if kept else copy)
    return None


def unprepared_price(caster: Caster, figures: BookFigures, level: int, discard: str | None = None) -> Price:
    prepared = figures.book.prepared_by_level.get(level, {}) if figures.rules.unprepared == "surcharge" else {}
    candidates, chosen = [], None
    for key, option in prepared.items():
        if caster.left(key) > 0:
            candidates.append(option)
            if option.id == discard:
                chosen = option
    return _unprepared(figures, level, candidates[0] if len(candidates) == 1 else chosen, tuple(candidates))


def late_price(caster: Caster, figures: BookFigures, spell: Spell, level: int, late: Late) -> Price:
    """The price as things stood then, whatever the sheet says today."""
    if not needs_preparing(figures, spell, level):
        return listed_price(figures, level)
    if late.prepared:
        return prepared_price(caster, figures, spell, level) or Price(figures.cost(level), "prepared")
    chosen = Option(late.discard.id, late.discard.name) if late.discard else None
    return _unprepared(figures, level, chosen, (chosen,) if chosen else ())


def _unprepared(figures: BookFigures, level: int, chosen: Option | None, candidates: tuple[Option, ...]) -> Price:
    if figures.rules.unprepared == "allow":
        return listed_price(figures, level)
    if figures.rules.unprepared == "refuse":
        return Price(figures.cost(level), "unprepared", unprepared=True)
    case = (level, bool(candidates))
    if case not in figures.surcharges:
        figures.surcharges[case] = _surcharged(figures, level, can_discard=bool(candidates))
    cost, reason = figures.surcharges[case]
    copy = figures.book.copies(chosen.id, level) if chosen else None
    return Price(cost, reason, copy=copy, discard=chosen, candidates=candidates, unprepared=True)


def _surcharged(figures: BookFigures, level: int, *, can_discard: bool) -> tuple[int, str]:
    """The cost of an unprepared spell, and the reason for it."""
    rules, listed = figures.rules, figures.cost(level)
    values = figures.values | {"level": level, "cost": listed}
    usual = "its level" if listed == level else f"its usual {listed}"
    if not can_discard:
        cost, reason = rules.unprepared_cost.amount(values), "unprepared, with nothing of its level to discard"
        return cost, f"{reason}: twice {usual}" if cost and cost == 2 * listed else reason
    cost, reason = rules.discard_cost.amount(values), "unprepared" if level else "an unprepared cantrip"
    if cost and cost == (3 * listed + 1) // 2:
        reason = f"unprepared: 1.5 × {usual}, rounded up"
    return cost, reason


def _raises_when_casting(figures: BookFigures) -> bool:
    return figures.book.casting == "hybrid" or figures.rules.raise_when_casting
