"""All that is known of a cast before any die is rolled: what the quote and the cast itself both start from."""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes import components
from spellrules.classes.sheet import SpecialAbility
from spellrules.classes.situation import UNHINDERED, Hazards, Situation
from spellrules.classes.spell import Spell
from spellrules.classes.uses import giving_ability, has_use, none_left, uses_key
from spellrules.errors import RuleError
from spellrules.mana.check import PlannedCheck, PlannedSurge, plan_check, plan_surge
from spellrules.mana.conditions import STRAIN, count, deficit_penalty, threshold_reached
from spellrules.mana.obstacles import daily_limits, paying_obstacles
from spellrules.mana.pools import BookFigures, book_figures, figures_of
from spellrules.mana.price import Late, Price, StaleDiscard, late_price, price
from spellrules.points.format import CheckBonus
from spellrules.system import Action
from spellrules.values import TOP_LEVEL, Count, Id, Key, Name, SpellLevel, Text

_FREE = Price(0, "a free cast")


class CastFields(Action, frozen=True):
    """What a cast and its quote ask for."""

    spell: Spell
    spellbook: Id | None = None
    metamagic: SpellLevel = 0
    discard: Id | None = None
    save: CheckBonus | None = None
    situation: Situation = UNHINDERED
    free: bool = False
    waive: bool = False
    settle: bool = False
    only_plain: bool = False
    extra: Count | None = None
    """Points paid on top, where the rules allow it."""
    ability: Id | None = None
    """An item or feature, one use of which makes the cast free."""
    terms: Text = ""
    late: Late | None = None
    use: Name | None = None
    """Which of the spell's actions this is. The running spell repeats it."""


class CastPlan(Struct, kw_only=True):
    book: BookFigures
    spell: Spell
    situation: Situation
    level: int
    """Of the slot, so with metamagic."""
    price: Price
    obstacles: list[str]
    cost: int = 0
    """The price and the extra points."""
    extra: int = 0
    extra_allowed: int = 0
    """The most extra points that she may pay."""
    missing: int = 0
    """The points that her pool lacks. For a deficit, how far below 0 it ends."""
    deficit: int = 0
    """The same, but only under rules that let a pool go below 0."""
    from_pool: int = 0
    hit_points: int = 0
    """Paid in place of the missing points."""
    uses: list[Key] = []
    """Each daily limit from which the cast takes one."""
    ability: SpecialAbility | None = None
    penalty: int = 0
    """The general penalty after paying."""
    spell_penalty: int = 0
    condition: str | None = None
    """The condition of a threshold that she reaches only by paying for this cast."""
    check: PlannedCheck | None = None
    surge: PlannedSurge | None = None
    hazards: Hazards | None = None

    @property
    def values(self) -> dict[str, int]:
        """What the names of a formula stand for in this cast."""
        return dict(self.book.values, level=self.level, cost=self.cost, missing=self.missing)


def plan_cast(cast: CastFields, caster: Caster, *, lenient: bool = False) -> CastPlan:
    """A `lenient` plan is for a cast that has happened already, so it puts up with any choice that no longer fits."""
    book = book_figures(caster, cast.spellbook)
    spell = book.book.identified(cast.spell)
    level = spell.level + cast.metamagic
    obstacles = components.obstacles(caster, spell, book.book.tradition, cast.situation)
    if level > TOP_LEVEL:
        obstacles.append(f"`metamagic` would raise {spell.name} to level {level}, and no slot is above {TOP_LEVEL}.")
    plan = CastPlan(book=book, spell=spell, situation=cast.situation, level=level, price=_FREE, obstacles=obstacles)
    if cast.ability:
        plan.ability = ability = giving_ability(caster, cast.ability, ("free_cast",), level)
        plan.price, plan.uses = Price(0, f"free, with {ability.name}"), [uses_key(ability)]
        if not has_use(caster, ability):
            obstacles.append(none_left(ability))
    if cast.free or cast.ability or (spell.at_will and spell.level > 0):
        plan.penalty = plan.spell_penalty = caster.penalty
    else:
        plan.price = _price(cast, caster, plan, lenient=lenient)
        _plan_payment(cast, caster, plan, lenient=lenient)
        if plan.missing or book.rules.rolls_every_cast:
            _plan_rolls(cast, caster, plan, lenient=lenient)
    if not cast.settle and (cast.situation is not UNHINDERED or caster.sheet.armor_check_penalty):
        plan.hazards = _hazards(caster, plan)
    return plan


def _price(cast: CastFields, caster: Caster, plan: CastPlan, *, lenient: bool) -> Price:
    book, spell, level = plan.book, plan.spell, plan.level
    if cast.late and cast.settle:
        return late_price(caster, book, spell, level, cast.late)
    try:
        found = price(caster, book, spell, level, cast.discard)
    except StaleDiscard:
        if not lenient:
            raise
        found = price(caster, book, spell, level, discard=None)
    return price(caster, book, spell, level, discard=found.candidates[0].id) if lenient and found.undecided else found


def _plan_payment(cast: CastFields, caster: Caster, plan: CastPlan, *, lenient: bool) -> None:
    book, rules = plan.book, plan.book.rules
    left, plan.cost = caster.left(book.pool), plan.price.cost
    if rules.max_extra and not plan.spell.feature:
        limit = rules.max_extra.amount(plan.values | {"first_level": book.first_level(plan.spell.level)})
        _plan_extra(cast, plan, limit=limit, left=left)
    elif cast.extra and not lenient:
        raise RuleError("`extra`: this table's rules allow no extra points to be paid.")
    plan.obstacles += paying_obstacles(caster, book, plan.spell, plan.level, plan.price, plan.extra)
    if book.has_limits:
        plan.uses = daily_limits(book, plan.spell, plan.level)
    plan.from_pool = plan.cost
    # Most casts end here: she has the points, and can have no penalty or condition.
    if plan.cost <= left and not (rules.thresholds or rules.separate_pools or STRAIN in caster.spent):
        return

    if rules.when_short == "deficit":
        plan.missing = plan.deficit = max(plan.cost - left, 0)
    else:
        plan.from_pool = min(plan.cost, max(left, 0))
        plan.missing = plan.cost - plan.from_pool
    if plan.missing and rules.when_short == "hit_points":
        plan.hit_points = rules.hit_point_cost.amount(plan.values)

    figures, strain = figures_of(caster.sheet, rules), -count(caster, STRAIN)
    general = deficit_penalty(caster, figures, book.pool, plan.from_pool)
    plan.penalty = plan.spell_penalty = general + strain
    if plan.deficit:
        own = -rules.deficit_spell_penalty.amount(plan.values)
        plan.spell_penalty = own + strain + (general if rules.stack_penalties else 0)
    if rules.thresholds:
        reached = threshold_reached(caster, figures, plan.from_pool)
        plan.condition = None if reached == threshold_reached(caster, figures) else reached


def _plan_extra(cast: CastFields, plan: CastPlan, *, limit: int, left: int) -> None:
    rules = plan.book.rules
    plan.extra_allowed = min(limit, max(left - plan.cost, 0)) if rules.when_short == "refuse" else limit
    plan.extra = cast.extra or 0
    plan.cost += plan.extra
    if plan.extra > limit:
        plan.obstacles.append(f"`extra` is {plan.extra}, and {plan.spell.name} may take at most {limit} on top.")


def _plan_rolls(cast: CastFields, caster: Caster, plan: CastPlan, *, lenient: bool) -> None:
    """A feature is no spell, so it is checked only if it overdraws, and never surges."""
    rules, is_spell = plan.book.rules, not plan.spell.feature
    overdrawn = plan.missing and rules.when_short in ("deficit", "overcast")
    values = plan.values
    if (rule := rules.check) and (overdrawn or (rule.when == "always" and is_spell)):
        if cast.save and cast.save not in rule.roll and not lenient:
            raise RuleError(f"`save` must be {' or '.join(rule.roll)} at this table.", "bad_request")
        plan.check = plan_check(caster, plan.book, rule, values, cast.save)
    if rules.surge and is_spell:
        plan.surge = plan_surge(caster, plan.book, rules.surge, values)


def _hazards(caster: Caster, plan: CastPlan) -> Hazards | None:
    failure = components.failure_chance(caster, plan.spell, plan.book.book.tradition)
    if plan.situation is UNHINDERED and not failure:
        return None
    return Hazards(
        concentration_dcs=plan.situation.concentration_dcs(plan.level),
        concentration=plan.book.concentration,
        caster_level=plan.book.values["caster_level"],
        penalty=plan.spell_penalty,
        spell_resistance=plan.situation.spell_resistance,
        failure_chance=failure,
    )
