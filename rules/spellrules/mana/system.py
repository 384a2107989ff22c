"""The spell-point system. Its rules are data: see `spellrules.points`."""

from collections.abc import Iterator

from spellrules.caster import Caster, Stock
from spellrules.errors import RuleError, require_unique
from spellrules.house_rules import HouseRules
from spellrules.mana.cast import Cast, CastQuote
from spellrules.mana.castable import castable
from spellrules.mana.conditions import STRAIN, count, counting_stocks, deficit_penalty, statuses
from spellrules.mana.figure_lines import figure_lines
from spellrules.mana.pools import CasterFigures, figures_of
from spellrules.mana.prepare import Prepare
from spellrules.mana.quote import ManaQuote
from spellrules.mana.recovery import recover
from spellrules.mana.regain import Recall, Regain
from spellrules.mana.result import ManaResult
from spellrules.mana.running import Continued, ContinueSpell
from spellrules.mana.spellbook import MANA
from spellrules.offers import Castable, RestLength
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.system import Recovery, Status, System
from spellrules.values import Key
from spellrules.views import Line


class Mana(System):
    actions = (Cast, CastQuote, ContinueSpell, Recall, Regain, Prepare)
    results = (ManaResult, Continued)
    quotes = (ManaQuote,)

    def plays(self, sheet: Sheet) -> bool:
        return bool(sheet.spellbooks)

    def check(self, sheet: Sheet, rules: HouseRules) -> None:
        if not sheet.classes:
            for field in ("hp", "saves"):
                if getattr(sheet, field) is None:
                    raise RuleError(f"{sheet.name} has spellbooks, so needs `{field}` or `classes`.", "bad_request")
            for save in ("fortitude", "will"):
                if getattr(sheet.saves, save) is None:
                    raise RuleError(f"{sheet.name} needs `{save}` under `saves`, or `classes`.", "bad_request")
        require_unique("spellbooks", (book.id for book in sheet.spellbooks))
        with_own_slots = [book.id for book in sheet.spellbooks if not book.slots_from]
        for book in sheet.spellbooks:
            if [book.slots, book.base_slots, book.slots_from].count(None) < 2:
                raise RuleError(
                    f"{book.title} needs only one of `slots`, `base_slots` and `slots_from`.", "bad_request"
                )
            if book.slots_from and book.slots_from not in with_own_slots:
                raise RuleError(f"`slots_from` of {book.title} names no spellbook with slots.", "bad_request")
        figures_of(sheet, rules.points).raise_any_fault()

    def check_typed(self, sheet: Sheet) -> None:
        for book in sheet.spellbooks:
            if book.base_slots and book.ability not in sheet.abilities:
                lacks = f"a score for `{book.ability}` under `abilities`" if book.ability else "its casting `ability`"
                message = f"{book.title} has `base_slots`, so it needs {lacks} to give bonus slots. Or use `slots`."
                raise RuleError(message, "bad_request")

    def stock(self, sheet: Sheet, rules: HouseRules) -> Iterator[tuple[Key, Stock]]:
        points = rules.points
        figures, overdraws = figures_of(sheet, points), points.when_short == "deficit"
        for key, pool in figures.pools.items():
            size = pool.values["maximum"]
            yield key, Stock(pool.name, size, size, daily=True, overdraws=overdraws, bar=points.has_pool)
        yield from counting_stocks(figures)
        for book in sheet.spellbooks:
            for key, row in book.rows_added_up().items():
                yield key, Stock(row.name, row.count, row.per_day, daily=True, on_sheet=book.counts_on_sheet)

    def figures(self, caster: Caster) -> Iterator[Line]:
        return figure_lines(_figures(caster))

    def castable(self, caster: Caster, scene: Scene) -> Castable:
        return castable(caster, _figures(caster))

    def recover(self, caster: Caster, length: RestLength, hours: int) -> Recovery:
        return recover(caster, _figures(caster), length, hours)

    def penalty(self, caster: Caster) -> int:
        if caster.left(MANA) >= 0 and STRAIN not in caster.spent and not caster.rules.points.separate_pools:
            return 0
        return deficit_penalty(caster, _figures(caster)) - count(caster, STRAIN)

    def statuses(self, caster: Caster, penalty: int) -> list[Status]:
        rules = caster.rules.points
        if penalty or rules.thresholds or rules.leaves_conditions:
            return statuses(caster, _figures(caster), penalty)
        return []


def _figures(caster: Caster) -> CasterFigures:
    return figures_of(caster.sheet, caster.rules.points)
