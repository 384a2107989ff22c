"""The cost and the exact odds of a cast, before it is made."""

from hashlib import blake2b

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes import components
from spellrules.classes.hit_points import HP
from spellrules.dice import working
from spellrules.errors import Option
from spellrules.mana.odds import Chances, Risk, odds
from spellrules.mana.plan import CastPlan
from spellrules.mana.report import payment_lines, spell_rolls_line
from spellrules.resolution import Quote
from spellrules.values import in_units, number, percent, signed
from spellrules.views import Line, QuoteView, ViewChoice, ViewOption, ViewRow, ViewTable, pool_of

_MAX_EXTRA_OPTIONS = 40


class SaveChoice(Struct, frozen=True):
    id: str
    name: str
    bonus: int
    chances: Chances
    risks: list[Risk]


class ManaQuote(Quote, frozen=True, tag="quote", kw_only=True):
    cost: int
    reason: str
    discard: Option | None
    options: tuple[Option, ...]
    mana: int
    mana_after: int
    max_mana: int
    deficit: int
    hit_points: int
    """Paid in place of missing points."""
    penalty: int
    spell_penalty: int
    confirm: bool
    dc: int | None
    save: str | None
    chances: Chances
    risks: list[Risk]
    saves: list[SaveChoice]

    def table(self) -> list[list[str]]:
        saves = [(f"{save.name} {signed(save.bonus)}, DC {self.dc}", save.chances) for save in self.saves]
        after = f"{self.view.pools[0].name} after" if self.view.pools else "Left"
        return [["Cost", after, "Save", "Cast", "Strained", "Fizzled", "Lost", "Down"]] + [
            [str(self.cost), str(self.mana_after), save, *map(percent, (c.cast, c.strained, c.fizzled, c.lost, c.down))]
            for save, c in saves or [("none", self.chances)]
        ]


class Forecast:
    """The odds of a plan with each bonus that she may roll, and with the one that she would."""

    def __init__(self, caster: Caster, plan: CastPlan) -> None:
        self.plan = plan
        options = plan.check.options if plan.check else []
        self.saves = [SaveChoice(one.id, one.name, one.bonus, *odds(caster, plan, one)) for one in options]
        chosen = self.saves[options.index(plan.check.chosen)] if plan.check else None
        self.chances, self.risks = (chosen.chances, chosen.risks) if chosen else odds(caster, plan, None)

    def terms(self, discard: Option | None) -> str:
        """A digest of the price and the odds. It covers every save on offer, so she may still choose among them."""
        plan = self.plan
        agreed = (plan.cost, plan.missing, plan.hit_points, bool(plan.price.candidates), discard and discard.id)
        chances = [(save.chances, save.risks) for save in self.saves] or (self.chances, self.risks)
        return blake2b(repr((agreed, chances)).encode(), digest_size=8).hexdigest()

    def matches(self, terms: str) -> bool:
        """Terms that left the discard open hold for whichever she then names."""
        price = self.plan.price
        return terms == self.terms(price.discard) or (len(price.candidates) > 1 and terms == self.terms(None))


def needs_confirming(plan: CastPlan, *, extra_stated: bool) -> bool:
    """Whether the caster has anything to choose, or pays with more than the listed points."""
    offers_extra = plan.extra_allowed > 0 and not extra_stated
    return plan.price.unprepared or plan.missing > 0 or plan.condition is not None or offers_extra


def quote(id: str, caster: Caster, forecast: Forecast, *, extra_stated: bool) -> ManaQuote:
    plan = forecast.plan
    price, pool = plan.price, pool_of(caster, plan.book.pool)
    return ManaQuote(
        id,
        cost=plan.cost,
        reason=price.reason,
        discard=price.discard,
        options=price.candidates if price.undecided else (),
        mana=pool.value,
        mana_after=pool.value - plan.from_pool,
        max_mana=pool.max,
        deficit=plan.deficit,
        hit_points=plan.hit_points,
        penalty=plan.penalty,
        spell_penalty=plan.spell_penalty,
        confirm=needs_confirming(plan, extra_stated=extra_stated),
        dc=plan.check.dc if plan.check else None,
        save=plan.check.chosen.id if plan.check else None,
        chances=forecast.chances,
        risks=forecast.risks,
        saves=forecast.saves,
        terms=forecast.terms(price.discard),
        view=QuoteView(
            title=plan.spell.name,
            lines=_lines(caster, forecast),
            pools=[pool_of(caster, plan.book.pool, -plan.from_pool)] if caster.stock[plan.book.pool].bar else [],
            warning=_warning(caster, forecast),
            choices=_choices(plan),
            table=_table(forecast),
            ready=not price.undecided,
        ),
    )


def _lines(caster: Caster, forecast: Forecast) -> list[Line]:
    plan = forecast.plan
    lines, stock = payment_lines(caster, plan, discard_label="Discards"), caster.stock[plan.book.pool]
    if stock.bar:
        before = pool_of(caster, plan.book.pool).value
        lines.append((stock.name, f"{number(before)} → {number(before - plan.from_pool)}"))
    if check := plan.check:
        bonuses = working({check.chosen.name: check.chosen.bonus} | check.modifiers)
        lines.append((check.rule.noun.capitalize(), f"d20 with {bonuses}, against DC {check.dc}"))
    if forecast.risks:
        lines.append(("Risks", "; ".join(f"{risk.name}: {percent(risk.chance)}" for risk in forecast.risks)))
    if plan.spell_penalty:
        lines.append(spell_rolls_line(caster, plan.spell_penalty))
    return lines


def _warning(caster: Caster, forecast: Forecast) -> str:
    plan, down = forecast.plan, forecast.chances.down
    unit, warnings = plan.book.rules.unit, []
    if plan.deficit:
        cost = f", with {signed(plan.penalty)} on every d20 roll" if plan.penalty else ""
        warnings.append(f"This leaves a deficit of {plan.deficit}{cost}.")
    elif plan.missing:
        warnings.append(f"{caster.sheet.name} is {in_units(plan.missing, unit)} short.")
    if plan.hit_points:
        warnings.append(
            f"Hit points fall from {number(caster.left(HP))} to {number(caster.left(HP) - plan.hit_points)}."
        )
    if down and not (plan.hit_points and down == 1):
        warnings.append(f"The chance of dropping to 0 hit points is {percent(down)}.")
    if uncounted := components.uncounted_armour(caster, plan.spell, plan.book.book.tradition):
        warnings.append(uncounted)
    return " ".join(warnings)


def _choices(plan: CastPlan) -> list[ViewChoice]:
    price, choices = plan.price, []
    if len(price.candidates) > 1:
        options = [ViewOption(one.name, {"discard": one.id}, one == price.discard) for one in price.candidates]
        choices.append(ViewChoice("Prepared spell to discard", options))
    if plan.extra_allowed:
        amounts = range(min(plan.extra_allowed, _MAX_EXTRA_OPTIONS) + 1)
        options = [ViewOption(f"+{n}" if n else "None", {"extra": n}, n == plan.extra) for n in amounts]
        choices.append(ViewChoice(f"Extra {plan.book.rules.unit}", options))
    return choices


def _table(forecast: Forecast) -> ViewTable | None:
    """It has a column for each outcome that can happen, and a row for each save."""
    check = forecast.plan.check
    if check is None:
        lost = forecast.chances.lost
        return ViewTable(["Cast", "Lost"], [ViewRow([percent(1 - lost), percent(lost)])]) if lost else None
    possible = [
        outcome
        for outcome in Chances.__struct_fields__
        if any(getattr(save.chances, outcome) for save in forecast.saves)
    ]
    several = len(forecast.saves) > 1
    rows = [
        ViewRow(
            [f"{save.name} {signed(save.bonus)}", *(percent(getattr(save.chances, outcome)) for outcome in possible)],
            set={"save": save.id} if several else None,
            selected=several and save.id == check.chosen.id,
        )
        for save in forecast.saves
    ]
    return ViewTable([check.rule.noun.capitalize(), *map(str.capitalize, possible)], rows)
