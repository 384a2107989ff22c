"""A caster's state, and the one path by which it changes.

Whatever can be used up (mana, hit points, a prepared copy, an ability's uses) is a `Stock`. Rules never change a
caster: they return a `Delta`. So resting, undoing and adjusting are written once, for every rule system.
"""

from collections.abc import Callable, Collection, Container, Iterable

from msgspec import Struct
from msgspec.structs import replace

from spellrules.errors import RuleError
from spellrules.house_rules import HouseRules
from spellrules.ongoing import Begun, Lasting, Ongoing, Pending, Running, without
from spellrules.sheet import Sheet
from spellrules.values import Key, signed

MAX_ONGOING = 200
ENDED_SPELLS_KEPT = 30


class Stock(Struct, frozen=True, gc=False):
    """What a sheet says of one resource."""

    name: str
    left: int
    full: int | None = None
    """The maximum, if the sheet states one."""
    daily: bool = False
    """It comes back with rest, so an undo replays its amounts. Other stocks are undone by difference."""
    on_sheet: bool = False
    """The tabletop counts it, so a new sheet replaces our count."""
    overdraws: bool = False
    """It may go below 0."""
    bar: bool = False
    """It is shown as a pool, with a bar."""
    unbounded: bool = False
    """It has no maximum, so any gain counts in full."""
    spent_name: str = ""
    """For a stock that only counts: the name of what is spent of it, such as "Exhaustion"."""

    def change_in_words(self, amount: int) -> str:
        return f"{self.spent_name} {signed(-amount)}" if self.spent_name else f"{self.name} {signed(amount)}"


class Delta(Struct, frozen=True, omit_defaults=True):
    """Amounts to add to what is left, and the ongoing spells that come and go."""

    amounts: dict[Key, int] = {}
    added: tuple[Ongoing, ...] = ()
    removed: tuple[Ongoing, ...] = ()
    refills: tuple[str, ...] = ()
    """The resources that a rest fills, whatever was spent of them."""

    def reversed(self) -> "Delta":
        return Delta({key: -amount for key, amount in self.amounts.items()}, added=self.removed, removed=self.added)

    def then(self, later: "Delta") -> "Delta":
        """One delta with the effect of both."""
        amounts = dict(self.amounts)
        for key, amount in later.amounts.items():
            amounts[key] = amounts.get(key, 0) + amount
        return Delta(
            amounts,
            added=without(self.added, later.removed) + later.added,
            removed=self.removed + without(later.removed, self.added),
            refills=self.refills + later.refills,
        )


def capped(amount: int, used: int, limit: int | None) -> int:
    """The part of an amount that takes effect: a gain gives back at most `used`, and a loss uses up to `limit`."""
    if amount > 0:
        return amount if amount <= used else max(used, 0)
    return amount if limit is None or used - amount <= limit else min(used - limit, 0)


class GaugeNames(Struct, frozen=True, gc=False):
    """The fields of a standing that report one gauge."""

    value: str
    maximum: str
    total: str | None
    """A pool like `mana:cleric` also adds to `mana`."""


class Outline(Struct, frozen=True, gc=False):
    """What follows from a caster's stocks alone. A sheet may have thousands, so no request goes through them all."""

    penalties: "tuple[Callable[[Caster], int], ...]"
    """For each of her rule systems, the function that gives its penalty."""
    gauges: dict[Key, GaugeNames]
    """The stocks that are one number each, such as mana and hit points."""
    daily_resources: frozenset[str]


class Caster(Struct, frozen=True, gc=False):
    """A sheet, and all that has happened to it. Build one with `spellrules.enlist`."""

    sheet: Sheet
    rules: HouseRules
    outline: Outline
    stock: dict[Key, Stock]
    """The key `(resource, "*")` gives the size of any item of that resource which has no stock of its own."""
    below_full: tuple[Key, ...]
    """The stocks that the sheet itself gives as partly used."""
    spent: dict[Key, int] = {}
    """Spending is kept, not the remainder, so that a level-up moves the maximum and the remainder together."""
    peaks: dict[Key, int] = {}
    """The highest values of earlier sheets, which stand in for maximums that no sheet states."""
    ongoing: tuple[Ongoing, ...] = ()
    ended: tuple[Begun, ...] = ()
    """Her latest ended spells. They go on ageing, so that one which a correction brings back has the right time."""

    def left(self, key: Key) -> int:
        stock = self.stock.get(key)
        return stock.left - self.spent.get(key, 0) if stock else 0

    def shown(self, key: Key) -> int:
        """What is left, as people see it. A lowered maximum may leave more spent than there is."""
        return self.left(key) if self.stock[key].overdraws else max(self.left(key), 0)

    def maximum(self, key: Key) -> int:
        stock = self.stock[key]
        if stock.full is None:
            peak = self.peaks.get(key, 0)
            # An unbounded stock may have been given more than any sheet had.
            now = stock.left - min(self.spent.get(key, 0), 0) if stock.unbounded and key in self.spent else stock.left
            return now if now > peak else peak
        return stock.left if stock.daily and stock.left > stock.full else stock.full

    def used(self, key: Key) -> int:
        """How far a stock is below its maximum. Spending outlives a stock that has left the sheet."""
        stock, spent = self.stock.get(key), self.spent.get(key, 0)
        if stock is None or stock.left == stock.full or (stock.full is None and not (self.peaks or stock.unbounded)):
            return spent
        return spent + self.maximum(key) - stock.left

    def limit(self, key: Key) -> int | None:
        """How much of a stock can be used, or None if it may be overdrawn."""
        stock = self.stock.get(key)
        if stock is None:
            return self.left((key[0], "*"))
        return None if stock.overdraws else self.maximum(key)

    def is_daily(self, key: Key) -> bool:
        """Spending on a stock that has left the sheet counts as daily, so that a rest clears it."""
        stock = self.stock.get(key)
        return stock is None or stock.daily

    def daily_use(self) -> dict[Key, int]:
        """How far each daily stock is below its maximum, leaving out those that are full."""
        keys = (*self.below_full, *self.peaks, *self.spent)
        return {key: used for key in keys if self.is_daily(key) and (used := self.used(key))}

    def keys_in_use(self, resources: Container[str]) -> list[Key]:
        """The stocks of these daily resources that are not full."""
        return [key for key in self.daily_use() if key[0] in resources]

    @property
    def gauges(self) -> Collection[Key]:
        return self.outline.gauges

    @property
    def penalty(self) -> int:
        """What every d20 roll takes: 0 or negative."""
        penalty = 0
        for penalty_of in self.outline.penalties:
            penalty += penalty_of(self)
        return penalty

    def after(self, delta: Delta) -> "tuple[Caster, Delta]":
        """The caster after `delta`, and the part of it that took effect: gains stop at the maximum."""
        wanted = delta.amounts
        if delta.refills:
            wanted = {key: amount for key, amount in wanted.items() if key[0] not in delta.refills}
            wanted |= {key: used for key, used in self.daily_use().items() if used > 0 and key[0] in delta.refills}
        spent, amounts = self.spent.copy(), {}
        for key, amount in wanted.items():
            if not amount:
                continue
            stock = self.stock.get(key)
            if stock is None or not (stock.unbounded if amount > 0 else stock.overdraws):
                amount = capped(amount, self.used(key), self.limit(key) if amount < 0 else None)
            if amount:
                amounts[key] = amount
                if total := spent.pop(key, 0) - amount:
                    spent[key] = total
        caster = replace(self, spent=spent)
        if not (delta.added or delta.removed):
            return caster, Delta(amounts)
        caster, removed = caster._with_spells(delta.added, delta.removed)
        return caster, Delta(amounts, delta.added, removed)

    def with_used(self, used: dict[Key, int]) -> "Caster":
        """The caster with these stocks so far below their maximums. No cap applies."""
        spent = self.spent | {key: self.spent.get(key, 0) + amount - self.used(key) for key, amount in used.items()}
        return replace(self, spent={key: amount for key, amount in spent.items() if amount})

    def holding(self, spells: Iterable[Ongoing]) -> "Caster":
        """The caster with exactly these spells. Each is filed as ongoing or as ended."""
        ongoing: list[Ongoing] = []
        ended: list[Begun] = []
        for spell in spells:
            if (isinstance(spell, Lasting) and not spell.in_force) or (isinstance(spell, Running) and spell.stopped):
                ended.append(spell)
            else:
                ongoing.append(spell)
        # Those that have just ended are all kept, as they are the likeliest to be brought back.
        kept = ENDED_SPELLS_KEPT + max(len(ended) - len(self.ended), 0)
        return replace(self, ongoing=tuple(ongoing), ended=tuple(ended[-kept:]))

    def _with_spells(
        self, added: tuple[Ongoing, ...], removed: tuple[Ongoing, ...]
    ) -> "tuple[Caster, tuple[Ongoing, ...]]":
        """Also returns the removed spells that she had. A spell keeps its time when it goes and comes."""
        spells = self.ended + self.ongoing
        held = {spell.id: spell for spell in spells}
        kept = without(spells, removed)
        gone = without(spells, kept)
        stopped = tuple(replace(spell, stopped=True) for spell in gone if not isinstance(spell, Pending))
        arriving = tuple(_with_time_of(spell, held.get(spell.id)) for spell in added)
        caster = self.holding(without(kept + stopped, added) + arriving)
        if len(caster.ongoing) > max(MAX_ONGOING, len(self.ongoing)):
            raise RuleError(f"A caster may have at most {MAX_ONGOING} lasting and pending spells.", "limit")
        return caster, tuple(map(_with_no_time, gone))


def _with_time_of(spell: Ongoing, held: Ongoing | None) -> Ongoing:
    if isinstance(spell, Pending) or held is None or isinstance(held, Pending):
        return spell
    return replace(spell, seconds=held.seconds, length=held.length)


def _with_no_time(spell: Ongoing) -> Ongoing:
    """A timed spell that is put back after it has dropped out of `ended` must stay over."""
    return spell if isinstance(spell, Pending) or spell.seconds is None else replace(spell, seconds=0)
