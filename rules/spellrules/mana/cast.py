"""One cast, in the order of the rules: refusals, questions, payment, the deficit save, then the other checks."""

from typing import Literal

from spellrules.caster import Caster, Delta
from spellrules.classes import components, figures
from spellrules.classes.hit_points import wound
from spellrules.classes.situation import CALM, Hazards, Situation
from spellrules.classes.spell import Spell
from spellrules.dice import Check
from spellrules.errors import Question, Refusal, RuleError
from spellrules.mana import deficit
from spellrules.mana.plan import CastPlan
from spellrules.mana.price import FREE, Price, price
from spellrules.mana.quote import ManaQuote, quote
from spellrules.mana.result import ManaResult
from spellrules.mana.slots import find_book, slots_at
from spellrules.mana.spellbook import MANA, Spellbook
from spellrules.resolution import Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import TOP_LEVEL, Id, SpellLevel


class Cast(Action, frozen=True, tag="cast"):
    spell: Spell
    spellbook: Id | None = None
    metamagic: SpellLevel = 0
    discard: Id | None = None
    save: Literal["fortitude", "will"] | None = None
    situation: Situation = CALM
    free: bool = False
    waive: bool = False
    settle: bool = False
    only_plain: bool = False

    def resolve(self, caster: Caster, scene: Scene) -> Resolution | ManaQuote:
        plan = self.plan(caster, scene)
        if not self.settle:
            if self.only_plain and plan.needs_confirming:
                return quote(self.id, caster, plan)
            if len(plan.price.discards) > 1:
                message = f"{self.spell.name} is not prepared. Which level {plan.level} spell is discarded for it?"
                raise Question(message, "discard", list(plan.price.discards))
        result = self._roll(caster, scene, plan)

        amounts = {MANA: -result.cost}
        if plan.price.copy:
            amounts[plan.price.copy] = -1
        if plan.spell.material and plan.spell.needs_material(plan.book.tradition):
            amounts[components.material_key(plan.spell.material)] = -1
        if result.damage and not self.settle:
            amounts |= wound(caster, result.damage)
        return Resolution(Delta(amounts), result.report(caster, plan), result, result.alert(result.cost))

    def plan(self, caster: Caster, scene: Scene) -> CastPlan:
        """All that is known before any die is rolled."""
        book = find_book(caster.sheet, self.spellbook)
        spell = book.identified(self.spell)
        level = spell.level + self.metamagic
        free = self.free or (spell.at_will and spell.level > 0)
        obstacles = self._obstacles(caster, book, spell, level, free)
        if obstacles and not (self.waive or self.settle):
            raise Refusal(obstacles[0])
        cost = FREE if free else self._price(caster, scene, book, spell, level)
        short = 0 if free else max(cost.cost - caster.left(MANA), 0)
        penalty = deficit.spell_penalty(short, stack=scene.rules.stack_penalties) if short else caster.penalty
        save = (self.save or deficit.best_save(caster)) if short else self.save
        hazards = None if self.settle else self._hazards(caster, book, spell, level, penalty)
        return CastPlan(book, spell, self.situation, level, cost, short, penalty, save, hazards, obstacles)

    def _obstacles(self, caster: Caster, book: Spellbook, spell: Spell, level: int, free: bool) -> list[str]:
        found = list(components.obstacles(caster, spell, book.tradition, self.situation))
        if level > TOP_LEVEL:
            found.append(f"`metamagic` would raise {spell.name} to level {level}, and no slot is above {TOP_LEVEL}.")
        elif level and not free and not slots_at(caster.sheet, book, level):
            found.append(f"{caster.sheet.name} has no level {level} slots in {book.title}.")
        return found

    def _price(self, caster: Caster, scene: Scene, book: Spellbook, spell: Spell, level: int) -> Price:
        keep = scene.rules.keep_prepared
        try:
            return price(caster, book, spell, level, keep_prepared=keep, discard=self.discard)
        except RuleError:
            if not self.settle:
                raise
            # The chosen discard has gone since, and settling never refuses.
            return price(caster, book, spell, level, keep_prepared=keep, discard=None)

    def _hazards(self, caster: Caster, book: Spellbook, spell: Spell, level: int, penalty: int) -> Hazards | None:
        failure = components.failure_chance(caster, spell, book.tradition)
        if self.situation is CALM and not failure:
            return None
        caster_level = _caster_level(caster, book)
        concentration = book.concentration
        if concentration is None:
            concentration = caster_level + (figures.modifier(caster.sheet, book.ability) if book.ability else 0)
        dcs = self.situation.concentration_dcs(level)
        return Hazards(dcs, concentration, caster_level, penalty, self.situation.spell_resistance, failure)

    def _roll(self, caster: Caster, scene: Scene, plan: CastPlan) -> ManaResult:
        outcome, save, damage, checks = "cast", None, 0, None
        faces: list[int] = []
        if plan.deficit and plan.save:
            name = figures.save_name(caster.sheet, plan.save)
            bonuses = {name: deficit.save_bonus(caster, plan.save), "deficit": -plan.deficit}
            save = Check.roll(name, bonuses, deficit.save_dc(plan.level), scene.dice)
            outcome = deficit.save_outcome(save.die, save.total, save.dc)
            if outcome != "cast":
                damage, faces = deficit.roll_backlash(plan.level, scene.dice)
            if outcome == "fizzled" and self.settle:
                outcome = "strained"
        if plan.hazards and outcome != "fizzled":
            checks = plan.hazards.roll(scene.dice)
            if checks.lost:
                outcome = "lost"
        discarded = plan.price.discards[0].id if plan.price.discards else None
        return ManaResult(
            outcome,
            outcome in ManaResult.WORKING,
            self.spell.name,
            plan.level,
            plan.price.cost,
            discarded,
            plan.deficit,
            plan.spell_penalty,
            damage,
            faces,
            save,
            checks,
            self.settle,
        )


class CastQuote(Cast, frozen=True, tag="quote"):
    """Asks what a cast would cost and risk."""

    def resolve(self, caster: Caster, scene: Scene) -> ManaQuote:
        return quote(self.id, caster, self.plan(caster, scene))


def _caster_level(caster: Caster, book: Spellbook) -> int:
    """The sheet's, else the level of the class that the book is named for, else the character's."""
    if book.caster_level is not None:
        return book.caster_level
    for taken in caster.sheet.classes:
        if taken.name.casefold() in (book.id.casefold(), book.title.casefold()):
            return taken.level
    return figures.character_level(caster.sheet)
