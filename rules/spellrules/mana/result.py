"""The result of a mana cast: its working, its story, and the GM's amendments."""

from typing import ClassVar

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.classes import components, figures
from spellrules.classes.hit_points import rewound
from spellrules.classes.situation import Checks
from spellrules.dice import Check
from spellrules.mana.deficit import roll_backlash
from spellrules.mana.plan import CastPlan
from spellrules.resolution import HEADLINES, Alert, Report, Resolution, Result, Roll, SaveShown
from spellrules.scene import Scene
from spellrules.values import signed


class ManaResult(Result, frozen=True, tag="mana"):
    OUTCOMES = ("cast", "strained", "fizzled", "lost")
    WORKING: ClassVar = ("cast", "strained")

    spell: str
    level: int
    cost: int
    discarded: str | None
    deficit: int
    spell_penalty: int
    damage: int
    damage_dice: list[int]
    save: Check | None
    checks: Checks | None
    settled: bool

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> Resolution:
        faces: list[int] = []
        if damage is None and outcome == "cast":
            damage = 0
        elif damage is None and (self.damage or outcome == "lost"):
            damage, faces = self.damage, self.damage_dice
        elif damage is None:
            damage, faces = roll_backlash(self.level, scene.dice)
        result = replace(self, outcome=outcome, works=outcome in self.WORKING, damage=damage, damage_dice=faces)
        report = Report(self.spell, "", outcome, HEADLINES[outcome])
        result._explain_backlash(report)
        delta = Delta() if self.settled else Delta(rewound(caster, damage, done.amounts))
        return Resolution(delta, report, result, result.alert(None))

    def alert(self, cost: int | None) -> Alert:
        save = SaveShown(self.save.name, self.save.die, self.save.total, self.save.dc) if self.save else None
        return Alert(
            self.spell, self.outcome, HEADLINES[self.outcome], self.level, cost, "Mana", save, self.damage or None
        )

    def report(self, caster: Caster, plan: CastPlan) -> Report:
        level = f"Level {self.level}" if self.level else "Cantrip"
        if self.level != plan.spell.level:
            level += f", raised from {plan.spell.level}"
        lines = [("Cost", f"{self.cost} mana ({plan.price.reason})")]
        report = Report(self.spell, f"{level} · {plan.book.title}", self.outcome, HEADLINES[self.outcome], lines, [])
        if plan.price.discards:
            lines.append(("Discarded", plan.price.discards[0].name))
        if self.save:
            natural = f" (natural {self.save.die})" if self.save.die in (1, 20) else ""
            lines.append((f"{self.save.name} save", f"{self.save}{natural}"))
            report.rolls.append(Roll(self.save.name, 20, [self.save.die]))
            self._explain_backlash(report)
        if self.checks:
            self.checks.explain(report)
        if self.works and self.spell_penalty:
            rolls = (
                "attack and concentration" if caster.sheet.fifth_edition else "attack, concentration and caster level"
            )
            lines.append(("Spell rolls", f"{signed(self.spell_penalty)} in all on {rolls}"))
        if plan.spell.components or plan.spell.material or plan.spell.action or plan.book.ability:
            _explain_casting(report, caster, plan)
        if self.settled:
            lines.append(("Settled late", "It was cast while Spellbridge was away, so it stands."))
        else:
            lines += [("Waved through", obstacle) for obstacle in plan.waived]
        return report

    def _explain_backlash(self, report: Report) -> None:
        if not self.damage:
            return
        text = f"{self.damage} damage"
        if self.damage_dice:
            text += f" ({len(self.damage_dice)}d4: {' + '.join(map(str, self.damage_dice))})"
            report.rolls.append(Roll("Backlash", 4, self.damage_dice))
        report.lines.append(("Backlash", f"{text}, for the GM to apply" if self.settled else text))


def _explain_casting(report: Report, caster: Caster, plan: CastPlan) -> None:
    spell, book = plan.spell, plan.book
    if spell.material and spell.needs_material(book.tradition):
        report.lines.append(("Consumed", spell.material))
    if caster.sheet.fifth_edition:
        return
    action = spell.action or "standard"
    provokes = components.provokes(action) and not plan.situation.defensive
    facts = [action.capitalize(), "provokes" if provokes else "does not provoke"]
    if book.ability:
        facts.append(f"save DC {10 + spell.level + figures.modifier(caster.sheet, book.ability)}")
    if "verbal" in (spell.components or ()):
        facts.append(f"heard at DC {components.hearing_dc(plan.situation)}")
    report.lines.append(("Casting", "; ".join(facts)))
