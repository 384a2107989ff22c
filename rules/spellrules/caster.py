"""A caster's state, and the one path by which it changes.

Whatever can be used up (mana, hit points, a prepared copy, an ability's uses) is a `Stock`. Rules never change a
caster: they return a `Delta`. So resting, undoing and adjusting are written once, for every rule system.
"""

from collections.abc import Callable

from msgspec import Struct

from spellrules.errors import RuleError
from spellrules.ongoing import Ongoing
from spellrules.sheet import Sheet
from spellrules.values import Key

MAX_ONGOING = 200


class Stock(Struct, frozen=True, gc=False):
    """What a sheet says of one resource."""

    name: str
    left: int
    full: int | None = None
    """The maximum, if the sheet states one."""
    daily: bool = False
    """A rest refills it."""
    on_sheet: bool = False
    """The tabletop counts it, so a new sheet replaces our count."""
    overdraws: bool = False
    bar: bool = False


class Delta(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Amounts to add to what is left, and the ongoing spells that come and go."""

    amounts: dict[Key, int] = {}
    added: tuple[Ongoing, ...] = ()
    removed: tuple[Ongoing, ...] = ()
    refills: tuple[str, ...] = ()
    """The resources that a rest fills, whatever was spent of them."""

    def reversed(self) -> "Delta":
        return Delta({key: -amount for key, amount in self.amounts.items()}, self.removed, self.added)

    def then(self, later: "Delta") -> "Delta":
        """One delta with the effect of both."""
        amounts = dict(self.amounts)
        for key, amount in later.amounts.items():
            amounts[key] = amounts.get(key, 0) + amount
        return Delta(
            amounts,
            _without(self.added, later.removed) + later.added,
            self.removed + _without(later.removed, self.added),
        )


class Caster(Struct, frozen=True):
    """A sheet, and all that has happened to it. Build one with `spellrules.enlist`."""

    sheet: Sheet
    penalties: "tuple[Callable[[Caster], int], ...]"
    """One for each of her rule systems."""
    stock: dict[Key, Stock]
    gauges: tuple[Key, ...]
    """The stocks that are one number each, such as mana and hit points."""
    spent: dict[Key, int] = {}
    """Spending is kept, not the remainder, so that a level-up moves the maximum and the remainder together."""
    peaks: dict[Key, int] = {}
    """The highest values of earlier sheets, which stand in for maximums that no sheet states."""
    ongoing: tuple[Ongoing, ...] = ()

    def left(self, key: Key) -> int:
        stock = self.stock.get(key)
        return stock.left - self.spent.get(key, 0) if stock else 0

    def maximum(self, key: Key) -> int:
        stock = self.stock[key]
        return max(stock.left, self.peaks.get(key, 0)) if stock.full is None else stock.full

    def used(self, key: Key) -> int:
        """How far a stock is below its maximum."""
        return self.maximum(key) - self.left(key) if key in self.stock else self.spent.get(key, 0)

    @property
    def penalty(self) -> int:
        """What every d20 roll takes: 0 or negative."""
        penalty = 0
        for penalty_of in self.penalties:
            penalty += penalty_of(self)
        return penalty

    def after(self, delta: Delta) -> "tuple[Caster, Delta]":
        """The caster after `delta`, and the part of it that took effect: gains stop at the maximum."""
        spent = self.spent.copy()
        amounts = {}
        for key, amount in self._with_refills(delta).items():
            stock = self.stock.get(key)
            used = spent.get(key, 0)
            if stock is None:
                # Spending outlives its stock (see `enlist`), and may be given back meanwhile.
                amount = max(min(amount, used), 0)
            elif amount > 0:
                amount = min(amount, max(self.maximum(key) - stock.left + used, 0))
            elif not stock.overdraws:
                amount = max(amount, min(used - stock.left, 0))
            if amount:
                amounts[key] = amount
                spent[key] = used - amount
                if used == amount:
                    del spent[key]
        ongoing, removed = self.ongoing, delta.removed
        if delta.added or removed:
            kept = _without(ongoing, removed)
            removed = _without(ongoing, kept)
            ongoing = _without(kept, delta.added) + delta.added
            if len(ongoing) > MAX_ONGOING:
                raise RuleError(f"A caster may have at most {MAX_ONGOING} lasting and pending spells.", "limit")
        caster = Caster(self.sheet, self.penalties, self.stock, self.gauges, spent, self.peaks, ongoing)
        return caster, Delta(amounts, delta.added, removed)

    def _with_refills(self, delta: Delta) -> dict[Key, int]:
        if not delta.refills:
            return delta.amounts
        keys = (*self.stock, *self.spent)
        return delta.amounts | {key: max(self.used(key), 0) for key in keys if key[0] in delta.refills}


def _without(spells: tuple[Ongoing, ...], unwanted: tuple[Ongoing, ...]) -> tuple[Ongoing, ...]:
    gone = {(type(spell), spell.id) for spell in unwanted}
    return tuple(spell for spell in spells if (type(spell), spell.id) not in gone)
