"""Getting points back outside a rest: one spell, as from a pearl of power, or slots, as from Arcane Recovery."""

from typing import Annotated

from msgspec import Meta

from spellrules.caster import Caster, Delta
from spellrules.classes.sheet import Gives
from spellrules.classes.spell import Spell
from spellrules.classes.uses import giving_ability, has_use, none_left, uses_key, uses_line
from spellrules.errors import RuleError
from spellrules.mana.conditions import lost_key
from spellrules.mana.pools import BookFigures, book_figures
from spellrules.resolution import Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Count, Id, Key, Name, SpellLevel, counted, in_units


class _GivingBack(Action, frozen=True, kw_only=True):
    spellbook: Id | None = None
    ability: Id | None = None
    """An item or feature, of which this takes one use."""

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        book = self._book(caster)
        self._check(caster, book)
        if not caster.after(Delta(self._gains(book)))[1].amounts:
            raise RuleError(f"{caster.sheet.name} has spent nothing that {self._what()} would give back.")
        return self._resolution(caster, book)

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        try:
            return self._resolution(as_seen, self._book(as_seen))
        except RuleError:
            report = resolution.report
            return Resolution(Delta(), Report(report.title, "", report.tone, report.headline))

    def _resolution(self, caster: Caster, book: BookFigures) -> Resolution:
        amounts = self._gains(book)
        gained = caster.after(Delta(amounts))[1].amounts
        parts = [in_units(gained.get(book.pool, 0), book.rules.unit)] if caster.stock[book.pool].bar else []
        parts += ["one prepared copy" if key[0] == "prepared" else "the lost spell" for key in gained if len(key) > 1]
        report = self._report(book)
        report.lines.append(("Regained", " and ".join(parts) or "Nothing"))
        for ability in caster.sheet.special_abilities:
            if ability.id == self.ability:
                amounts[uses_key(ability)] = -1
                report.lines += uses_line(caster, ability)
        return Resolution(Delta(amounts), report)

    def _require(
        self, caster: Caster, book: BookFigures, levels: tuple[int, ...], gives: tuple[Gives, ...]
    ) -> int | None:
        """Checks the levels and the ability, and returns the most that the ability gives, if it says."""
        for level in levels:
            if level and level not in book.levels:
                raise RuleError(f"{caster.sheet.name} has no level {level} slots in {book.book.title}.")
        if self.ability is None:
            return None
        ability = giving_ability(caster, self.ability, gives, max(levels, default=0))
        if not has_use(caster, ability):
            raise RuleError(none_left(ability))
        if ability.gives and ability.amount is None:
            # One that states no amount gives a single slot.
            return 0 if ability.gives == "points" else max((1, *levels))
        return ability.amount

    def _book(self, caster: Caster) -> BookFigures:
        return book_figures(caster, self.spellbook)

    def _check(self, caster: Caster, book: BookFigures) -> None:
        raise NotImplementedError

    def _gains(self, book: BookFigures) -> dict[Key, int]:
        raise NotImplementedError

    def _what(self) -> str:
        raise NotImplementedError

    def _report(self, book: BookFigures) -> Report:
        raise NotImplementedError


class Recall(_GivingBack, frozen=True, tag="recall"):
    """Gives back one copy of a spell, and its price."""

    spell: Spell

    def _check(self, caster: Caster, book: BookFigures) -> None:
        self._require(caster, book, (self.spell.level,), ("recall",))

    def _gains(self, book: BookFigures) -> dict[Key, int]:
        id, level = book.book.identified(self.spell).id, self.spell.level
        return {book.pool: book.cost(level), book.book.copies(id, level): 1, lost_key(book.book.id, id): 1}

    def _what(self) -> str:
        return f"recalling {self.spell.name}"

    def _report(self, book: BookFigures) -> Report:
        return Report(self.spell.name, f"Level {self.spell.level} · {book.book.title}", "note", "Recalled")


class Regain(_GivingBack, frozen=True, tag="regain"):
    """Gives back the price of some slots, or a number of points."""

    name: Name
    levels: Annotated[tuple[SpellLevel, ...], Meta(max_length=40)] = ()
    points: Count = 0

    def _book(self, caster: Caster) -> BookFigures:
        """Books that share one pool need no choice among them."""
        books = caster.sheet.spellbooks
        if self.spellbook is None and books and not caster.rules.points.separate_pools:
            every = [book_figures(caster, book.id) for book in books]
            return max(every, key=lambda book: set(self.levels).issubset(book.levels))
        return book_figures(caster, self.spellbook)

    def _check(self, caster: Caster, book: BookFigures) -> None:
        if not (self.levels or self.points):
            raise RuleError("`regain` needs the `levels` of some slots, or `points`.", "bad_request")
        gives: tuple[Gives, ...] = ("slots",)
        if self.points:
            gives = () if self.levels else ("points",)
        elif len(self.levels) == 1:
            gives = ("slots", "recall")
        limit = self._require(caster, book, self.levels, gives)
        # A cantrip's slot counts as one level, since the rules may give it a price.
        if limit is not None and sum(max(level, 1) for level in self.levels) + self.points > limit:
            allowed = in_units(limit, book.rules.unit) if self.points else f"{counted(limit, 'level')} of slots"
            raise RuleError(f"{self.name} gives at most {allowed}.")

    def _gains(self, book: BookFigures) -> dict[Key, int]:
        return {book.pool: self.points + sum(map(book.cost, self.levels))}

    def _what(self) -> str:
        return self.name

    def _report(self, book: BookFigures) -> Report:
        slots = "Slots of level " + ", ".join(map(str, self.levels)) if self.levels else ""
        return Report(self.name, slots, "note", f"{book.rules.pool_name} regained")
