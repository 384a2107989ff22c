"""One cast, in the order of the rules: refusals, questions, payment, the check, the other checks, then a surge."""

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.classes import components
from spellrules.classes.hit_points import damage_amounts
from spellrules.classes.situation import Checks
from spellrules.dice import Check, Dice
from spellrules.errors import Question, Refusal, RuleError
from spellrules.mana.check import SurgeRoll
from spellrules.mana.conditions import CASTS_SINCE_SURGE, HOURS_RESTED, MAX_COUNT, lost_key
from spellrules.mana.consequences import Consequence, lingering_amounts, rolled, sized, total_damage
from spellrules.mana.plan import CastFields, CastPlan, plan_cast
from spellrules.mana.price import StaleDiscard
from spellrules.mana.quote import Forecast, ManaQuote, needs_confirming, quote
from spellrules.mana.report import cast_report
from spellrules.mana.result import ManaResult
from spellrules.mana.running import running_casts
from spellrules.ongoing import Running
from spellrules.resolution import HEADLINES, WITHOUT_CHECK, Alert, Report, Resolution
from spellrules.scene import Scene
from spellrules.values import Key


class Cast(CastFields, frozen=True, tag="cast"):
    def resolve(self, caster: Caster, scene: Scene) -> Resolution | ManaQuote:
        if self.settle:
            plan = plan_cast(self, caster, lenient=True)
        else:
            try:
                plan = self._allowed(caster)
            except StaleDiscard:
                if not self.terms:
                    raise
                return self._quote(caster, Forecast(caster, replace(self, discard=None)._allowed(caster)))
            if self.terms and not (forecast := Forecast(caster, plan)).matches(self.terms):
                return self._quote(caster, forecast)
            if self.only_plain and needs_confirming(plan, extra_stated=self.extra is not None):
                return self._quote(caster, Forecast(caster, plan))
            if plan.price.undecided:
                message = f"{self.spell.name} is not prepared. Which level {plan.level} spell is discarded for it?"
                raise Question(message, "discard", list(plan.price.candidates))
        result = self._roll(plan, scene.dice)
        return self._resolution(caster, plan, result, surged=bool(result.surge and result.surge.surged))

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        """It has the price that they would expect. The rolls' figures are left out, as they would show the truth."""
        true = resolution.result
        if not isinstance(true, ManaResult):
            return resolution
        try:
            plan = plan_cast(replace(self, discard=true.discarded or self.discard), as_seen, lenient=True)
        except RuleError:
            outcome = WITHOUT_CHECK.get(true.outcome, true.outcome)
            headline = HEADLINES[outcome]
            return Resolution(
                Delta(), Report(true.spell, "", outcome, headline), alert=Alert(true.spell, outcome, headline)
            )
        outcome = true.outcome if plan.check else WITHOUT_CHECK.get(true.outcome, true.outcome)
        consequences = tuple(one for one in true.consequences if plan.check or one.source == "surge")
        checks = true.checks if plan.spell_penalty == true.spell_penalty else None
        seen = self._result(plan, outcome, consequences, checks=checks)
        shown = self._resolution(as_seen, plan, seen, surged=bool(true.surge and true.surge.surged))
        if shown.alert and any(effect.damage_shows_price for effect in plan.book.rules.effects):
            return replace(shown, alert=replace(shown.alert, damage=None))
        return shown

    def _allowed(self, caster: Caster) -> CastPlan:
        try:
            plan = plan_cast(self, caster)
        except StaleDiscard:
            # A refusal comes before any fault in the choice of discard.
            replace(self, discard=None)._allowed(caster)
            raise
        if plan.obstacles and not (self.waive or self.settle):
            raise Refusal(plan.obstacles[0])
        return plan

    def _quote(self, caster: Caster, forecast: Forecast) -> ManaQuote:
        return quote(self.id, caster, forecast, extra_stated=self.extra is not None)

    def _roll(self, plan: CastPlan, dice: Dice) -> ManaResult:
        if not (plan.check or plan.hazards or plan.surge):
            return self._result(plan)
        outcome: str = "cast"
        save, checks, surge = None, None, None
        consequences: tuple[Consequence, ...] = ()
        if plan.check:
            save = plan.check.roll(dice)
            outcome, effects = plan.check.judge(save.die, plan.check.rule.band(save.die, save.total, save.dc))
            for source, effect in effects:
                consequences += rolled(source, effect, plan.values, dice)
            if outcome == "fizzled" and self.settle:
                outcome, consequences = "strained", tuple(replace(one, lost_spell=False) for one in consequences)
        if plan.hazards and outcome != "fizzled":
            checks = plan.hazards.roll(dice)
            if checks.lost:
                outcome = "lost"
        if plan.surge and (surge := plan.surge.roll(dice)).surged:
            effect, values = plan.surge.effect, plan.values
            consequences += rolled("surge", effect, values, dice) or (sized("surge", effect, values),)
        return self._result(plan, outcome, consequences, save=save, checks=checks, surge=surge)

    def _result(
        self,
        plan: CastPlan,
        outcome: str = "cast",
        consequences: tuple[Consequence, ...] = (),
        *,
        save: Check | None = None,
        checks: Checks | None = None,
        surge: SurgeRoll | None = None,
    ) -> ManaResult:
        works = outcome in ManaResult.SUCCESSES
        damage, faces = total_damage(consequences) if consequences else (0, [])
        spell, book, running = plan.spell, plan.book.book.id, None
        if spell.repeatable or not works:
            running = Running(
                id=self.id,
                name=spell.name,
                spell=spell.id,
                spellbook=book,
                level=plan.level,
                penalty=plan.spell_penalty,
                secret=self.secret,
                repeatable=spell.repeatable,
                use=self.use or "",
                seconds=spell.seconds,
            )
        return ManaResult(
            outcome=outcome,
            works=works,
            spell=spell.name,
            level=plan.level,
            cost=plan.cost,
            discarded=plan.price.discard.id if plan.price.discard else None,
            deficit=plan.deficit,
            spell_penalty=plan.spell_penalty,
            damage=damage,
            damage_dice=faces,
            save=save,
            checks=checks,
            settled=self.settle,
            spell_id=spell.id,
            spellbook=book,
            extra=plan.extra,
            missing=plan.missing,
            hit_points=plan.hit_points,
            consequences=consequences,
            surge=surge,
            running=running,
        )

    def _resolution(self, caster: Caster, plan: CastPlan, result: ManaResult, *, surged: bool) -> Resolution:
        amounts = _payment(plan)
        if result.consequences:
            for one in result.consequences:
                amounts[plan.book.pool] += one.points
            amounts |= lingering_amounts(result.consequences, lost_key(result.spellbook, result.spell_id))
        if plan.surge:
            amounts[CASTS_SINCE_SURGE] = MAX_COUNT if surged else -1
        if (result.damage or plan.hit_points) and not self.settle:
            amounts |= damage_amounts(caster, result.damage, plan.hit_points)
        added = (result.running,) if result.running and result.works else ()
        earlier = running_casts(caster, result.spellbook, result.spell_id) if caster.ongoing else ()
        pool = caster.stock[plan.book.pool]
        return Resolution(
            Delta(amounts, added=added, removed=earlier),
            cast_report(caster, plan, result, waived=self.waive),
            result,
            result.alert(pool.name, with_cost=pool.bar),
        )


class CastQuote(Cast, frozen=True, tag="quote"):
    """Asks what a cast would cost and risk."""

    def resolve(self, caster: Caster, scene: Scene) -> ManaQuote:
        try:
            plan = self._allowed(caster)
        except StaleDiscard:
            if not self.settle:
                raise
            plan = replace(self, discard=None)._allowed(caster)
        return self._quote(caster, Forecast(caster, plan))


def _payment(plan: CastPlan) -> dict[Key, int]:
    amounts = {plan.book.pool: -plan.from_pool}
    if plan.price.copy:
        amounts[plan.price.copy] = -1
    for limit in plan.uses:
        amounts[limit] = -1
    if plan.spell.material and plan.spell.needs_material(plan.book.book.tradition):
        amounts[components.material_key(plan.spell.material)] = -1
    if plan.book.rules.recovery.steps:
        amounts[HOURS_RESTED] = MAX_COUNT
    return amounts
