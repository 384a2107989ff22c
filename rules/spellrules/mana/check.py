"""The two rolls that house rules may add to a cast: a d20 check, and a roll for a surge."""

from operator import attrgetter

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.dice import Check, Dice
from spellrules.mana.conditions import CASTS_SINCE_SURGE, STRAIN, count
from spellrules.mana.consequences import Cause
from spellrules.mana.pools import BookFigures, CheckOption
from spellrules.points.format import CheckBonus, CheckOutcome
from spellrules.points.formula import Values
from spellrules.points.model import CheckRule, Effect, SurgeRule

_BONUS = attrgetter("bonus")
_CHECK: Cause = "check"
_NATURALS: dict[int, Cause] = {1: "natural_1", 20: "natural_20"}


class PlannedCheck(Struct, frozen=True):
    rule: CheckRule
    dc: int
    options: tuple[CheckOption, ...]
    chosen: CheckOption
    modifiers: dict[str, int]
    class_key: str

    def roll(self, dice: Dice) -> Check:
        return Check.roll(self.chosen.name, {self.chosen.name: self.chosen.bonus} | self.modifiers, self.dc, dice)

    def judge(self, die: int, band: int) -> tuple[CheckOutcome, list[tuple[Cause, Effect]]]:
        """The outcome and the effects of a die that fell in this band."""
        found = self.rule.bands[band]
        effects = [(_CHECK, found.effect)] if found.effect.reaches(self.class_key) else []
        natural = self.rule.additions.get(die)
        if natural and natural.effect.reaches(self.class_key):
            effects.append((_NATURALS[die], natural.effect))
        return (natural and natural.outcome) or found.outcome, effects


def plan_check(
    caster: Caster, book: BookFigures, rule: CheckRule, values: Values, choice: CheckBonus | None
) -> PlannedCheck:
    """With no `choice` among the rule's bonuses, the highest is rolled. Of equal ones, the first is."""
    options = book.check_options
    chosen = next((option for option in options if option.id == choice), None) if choice else None
    modifiers = {}
    if rule.bonus and (bonus := rule.bonus.amount(values)):
        modifiers["caster level" if rule.bonus.text == "caster_level" else "bonus"] = bonus
    if penalty := rule.penalty.amount(values):
        modifiers["deficit" if "missing" in rule.penalty.names else "penalty"] = -penalty
    if strain := count(caster, STRAIN):
        modifiers["strain"] = -strain
    chosen = chosen or max(options, key=_BONUS)
    return PlannedCheck(
        rule, dc=rule.dc(values), options=options, chosen=chosen, modifiers=modifiers, class_key=book.class_key
    )


class SurgeRoll(Struct, frozen=True):
    sides: int
    at_most: int
    die: int

    @property
    def surged(self) -> bool:
        return self.die <= self.at_most


class PlannedSurge(Struct, frozen=True):
    effect: Effect
    sides: int
    at_most: int

    def roll(self, dice: Dice) -> SurgeRoll:
        return SurgeRoll(self.sides, self.at_most, dice.roll(self.sides))


def plan_surge(caster: Caster, book: BookFigures, rule: SurgeRule, values: dict[str, int]) -> PlannedSurge | None:
    if values["level"] < rule.from_level or not rule.effect.reaches(book.class_key):
        return None
    values = values | {"casts": count(caster, CASTS_SINCE_SURGE)}
    sides = rule.die.amount(values)
    return PlannedSurge(rule.effect, sides, min(rule.at_most.amount(values), sides))
