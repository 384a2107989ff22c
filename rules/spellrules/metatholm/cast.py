"""The opposed roll, which decides what a spell costs."""

from spellrules.caster import Caster, Delta
from spellrules.metatholm.foci import dice_to_roll
from spellrules.metatholm.odds import cost_of
from spellrules.metatholm.result import FocusResult, explain_duration
from spellrules.metatholm.sheet import FocusSpell, Speed, Strength
from spellrules.ongoing import ROUND, Lasting, Ongoing, Pending
from spellrules.resolution import HEADLINES, Alert, Report, Resolution, Roll
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Text


class FocusCast(Action, frozen=True, tag="focus_cast"):
    spell: FocusSpell
    strength: Strength
    speed: Speed = "normal"
    trigger: Text = ""
    waive: bool = False

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        count, obstacle = dice_to_roll(caster, self.spell, self.speed, scene.rules, waive=self.waive)
        own = [scene.dice.explode(10) for _ in range(count)]
        opposing = [scene.dice.explode(10) for _ in range(self.strength)]
        cost = cost_of(_total(own), _total(opposing))

        duration = self.spell.duration_at(self.strength)
        spell = Pending(self.id, self.spell.name, cost, duration, trigger=self.trigger, secret=self.secret)
        added: tuple[Ongoing, ...] = (spell,) if cost else spell.begun(scene.clock)
        if self.speed == "slow" and scene.clock.round:
            added += (
                Lasting(f"{self.id}/slow", "Slow casting", ROUND, in_rounds=True, kind="slow", secret=self.secret),
            )
        outcome = "pending" if cost else "cast"
        result = FocusResult(outcome, works=not cost, cost=cost, spell=spell, caster_dice=own, opposing_dice=opposing)
        report = self._report(result)
        if obstacle:
            report.lines.append(("Waved through", obstacle))
        contest = {"caster": own, "opposing": opposing}
        alert = Alert(
            spell.name, outcome, report.headline, level=self.spell.level, cost=cost, pool="Magic Power", contest=contest
        )
        return Resolution(Delta(added=added), report, result, alert)

    def _report(self, result: FocusResult) -> Report:
        subtitle = f"{self.spell.focus.title()} {self.spell.level} · strength {self.strength} · {self.speed}"
        report = Report(self.spell.name, subtitle, result.outcome, HEADLINES[result.outcome])
        for label, dice in (("Caster", result.caster_dice), ("Opposing", result.opposing_dice)):
            faces = ", ".join("+".join(map(str, die)) for die in dice)
            report.lines.append((label, f"{_total(dice)} on {len(dice)}d10! ({faces})"))
            report.rolls.append(Roll(label, 10, [face for die in dice for face in die]))
        behind = _total(result.opposing_dice) - _total(result.caster_dice)
        why = f"{behind} behind" if behind else "a tie"
        report.lines.append(("Cost", f"{result.cost} Magic Power ({why})" if result.cost else "None: the higher roll"))
        if self.spell.improves:
            report.lines.append((f"Strength {self.strength}", self.spell.improves))
        if self.speed == "slow":
            report.lines.append(("Slow", "Takes the whole round: cannot move or defend"))
        explain_duration(report, result.spell)
        return report


def _total(dice: list[list[int]]) -> int:
    return sum(map(sum, dice))
