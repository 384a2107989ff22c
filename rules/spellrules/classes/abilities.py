"""Using an extraordinary, supernatural or spell-like ability."""

from msgspec import Struct
from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.classes import figures
from spellrules.classes.components import ANTIMAGIC, provokes
from spellrules.classes.sheet import SpecialAbility
from spellrules.classes.situation import UNHINDERED, Checks, Hazards, Situation
from spellrules.classes.uses import find_ability, none_left, uses_key
from spellrules.dice import Dice, working
from spellrules.errors import Refusal, RuleError
from spellrules.resolution import Alert, Report, Resolution, Result, Roll
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id, number, signed

_HEADLINES = {"cast": "The ability is used", "lost": "The ability is lost"}
_CATEGORIES = {"extraordinary": "Extraordinary", "supernatural": "Supernatural", "spell_like": "Spell-like"}


class Attack(Struct, frozen=True):
    die: int
    terms: dict[str, int]
    total: int

    @classmethod
    def roll(cls, caster: Caster, kind: str, dice: Dice) -> "Attack":
        die = dice.roll(20)
        terms = figures.attack(caster.sheet, kind) | ({"deficit": caster.penalty} if caster.penalty else {})
        return cls(die, terms, die + sum(terms.values()))


class AbilityResult(Result, frozen=True, tag="ability"):
    OUTCOMES = ("cast", "lost")

    name: str
    action: str
    save_dc: int
    provokes: bool
    resistible: bool
    uses_left: int | None
    spell_penalty: int
    checks: Checks
    attack: Attack | None = None

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> Resolution:
        if damage:
            raise RuleError("`damage`: an ability has no backlash to amend.")
        report = Report(self.name, "", outcome, _HEADLINES[outcome])
        result = replace(self, outcome=outcome, works=outcome == "cast")
        return Resolution(Delta(), report, result, Alert(self.name, outcome, report.headline))


class UseAbility(Action, frozen=True, tag="use_ability"):
    ability: Id
    situation: Situation = UNHINDERED
    waive: bool = False
    settle: bool = False

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        ability = find_ability(caster.sheet, self.ability)
        uses = uses_key(ability)
        limited = uses in caster.stock and not ability.passive
        obstacle = self._obstacle(ability, spent=limited and caster.left(uses) <= 0)
        if obstacle and not (self.waive or self.settle):
            raise Refusal(obstacle)

        spell_like = ability.category == "spell_like"
        action = "passive" if ability.passive else ability.action or "standard"
        dc_terms = save_dc(caster, ability)
        checks = Checks() if self.settle else self._hazards(caster, ability).roll(scene.dice)
        # Only an ability that takes concentration can be used defensively.
        guarded = self.situation.defensive and _concentrates(ability)
        attacks = not (checks.lost or self.settle)
        result = AbilityResult(
            outcome="lost" if checks.lost else "cast",
            works=not checks.lost,
            name=ability.name,
            action=action,
            save_dc=sum(dc_terms.values()),
            provokes=_stated_or(ability.provokes, spell_like and not ability.passive and provokes(action))
            and not guarded,
            resistible=_stated_or(ability.resistible, spell_like),
            uses_left=max(caster.left(uses) - 1, 0) if limited else None,
            spell_penalty=caster.penalty,
            checks=checks,
            attack=Attack.roll(caster, ability.attack, scene.dice) if ability.attack and attacks else None,
        )
        report = _report(caster, ability, result, dc_terms)
        if obstacle and not self.settle:
            report.lines.append(("Waved through", obstacle))
        alert = Alert(ability.name, result.outcome, report.headline)
        return Resolution(Delta({uses: -1} if limited else {}), report, result, alert)

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        """Rolls that took a penalty which viewers do not expect are left out."""
        true = resolution.result
        if not isinstance(true, AbilityResult):
            return resolution
        ability = find_ability(as_seen.sheet, self.ability)
        uses_left = None if true.uses_left is None else max(as_seen.left(uses_key(ability)) - 1, 0)
        seen = replace(true, uses_left=uses_left, spell_penalty=as_seen.penalty)
        if seen.spell_penalty != true.spell_penalty:
            seen = replace(seen, checks=Checks(lost=true.checks.lost), attack=None)
        return replace(resolution, report=_report(as_seen, ability, seen, save_dc(as_seen, ability)), result=seen)

    def _obstacle(self, ability: SpecialAbility, *, spent: bool) -> str | None:
        if self.situation.antimagic and not _stated_or(ability.works_in_antimagic, ability.category == "extraordinary"):
            return ANTIMAGIC
        return none_left(ability) if spent else None

    def _hazards(self, caster: Caster, ability: SpecialAbility) -> Hazards:
        spell_like, level = ability.category == "spell_like", figures.character_level(caster.sheet)
        spell_level = _spell_level(caster, ability)
        return Hazards(
            concentration_dcs=self.situation.concentration_dcs(spell_level) if _concentrates(ability) else {},
            concentration=level + figures.modifier(caster.sheet, ability.ability or "cha"),
            caster_level=level,
            penalty=caster.penalty,
            spell_resistance=self.situation.spell_resistance if _stated_or(ability.resistible, spell_like) else None,
        )


def save_dc(caster: Caster, ability: SpecialAbility) -> dict[str, int]:
    if ability.save_dc is not None:
        return {"on the sheet": ability.save_dc}
    score = ability.ability or ("con" if ability.category == "extraordinary" else "cha")
    if ability.category == "spell_like":
        level = {"spell level": _spell_level(caster, ability)}
    else:
        level = {"half level": figures.character_level(caster.sheet) // 2}
    return {"base": 10} | level | {score.title(): figures.modifier(caster.sheet, score)}


def _spell_level(caster: Caster, ability: SpecialAbility) -> int:
    return figures.character_level(caster.sheet) // 2 if ability.spell_level is None else ability.spell_level


def _concentrates(ability: SpecialAbility) -> bool:
    return _stated_or(ability.concentration, ability.category == "spell_like" and not ability.passive)


def _stated_or(override: bool | None, default: bool) -> bool:
    return default if override is None else override


def _report(caster: Caster, ability: SpecialAbility, result: AbilityResult, dc_terms: dict[str, int]) -> Report:
    if result.uses_left is not None:
        uses = f"{result.uses_left} of {caster.maximum(uses_key(ability))} left today"
    else:
        uses = "Always active" if ability.passive else ability.uses_note or "At will"
    lines = [
        ("Action", f"{result.action.capitalize()}; {'provokes' if result.provokes else 'does not provoke'}"),
        ("Save DC", f"{result.save_dc} ({working(dc_terms)})"),
        ("Magic", f"{'Can' if result.resistible else 'Cannot'} be resisted, countered or dispelled"),
        ("Uses", uses),
    ]
    subtitle = f"{_CATEGORIES[ability.category]} ability"
    report = Report(ability.name, subtitle, result.outcome, _HEADLINES[result.outcome], lines)
    result.checks.explain(report)
    if attack := result.attack:
        lines.append(("Attack", f"{attack.die} on the d20, {working(attack.terms)} = {number(attack.total)}"))
        report.rolls.append(Roll("Attack", 20, [attack.die]))
    if caster.penalty:
        lines.append(("Its rolls", f"{signed(caster.penalty)} for the deficit"))
    return report
