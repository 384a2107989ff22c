"""The opposed roll, and the caster's choice once she has seen its cost."""

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.errors import RuleError
from spellrules.metatholm.foci import focus_dice
from spellrules.metatholm.odds import cost_of
from spellrules.metatholm.sheet import LIFE_FORCE, MAGIC_POWER, SPEED_DICE, FocusSpell, Speed, Strength
from spellrules.ongoing import ROUND, Clock, Lasting, Ongoing, Pending
from spellrules.resolution import HEADLINES, Alert, Report, Resolution, Result, Roll
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id, Key, Text


class FocusResult(Result, frozen=True, tag="focus"):
    OUTCOMES = ("cast", "abandoned")

    cost: int
    spell: Pending
    caster_dice: list[list[int]] = []
    opposing_dice: list[list[int]] = []
    life_force_paid: int = 0

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> Resolution:
        """Either outcome, by the GM's word, costs nothing."""
        if damage:
            raise RuleError("`damage`: a Metatholm spell has no backlash to amend.")
        refund = done.reversed()
        in_force = tuple(spell for spell in caster.ongoing if spell.id == self.spell.id)
        begun = _begun(self.spell, scene.clock) if outcome == "cast" else ()
        report = Report(self.spell.name, "", outcome, HEADLINES[outcome], [("Cost", "None")])
        result = replace(self, outcome=outcome, works=outcome == "cast", cost=0, life_force_paid=0)
        alert = Alert(self.spell.name, outcome, report.headline)
        return Resolution(Delta(refund.amounts, begun, in_force), report, result, alert)


class FocusCast(Action, frozen=True, tag="focus_cast"):
    spell: FocusSpell
    strength: Strength
    speed: Speed = "normal"
    trigger: Text = ""

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        count = focus_dice(caster, self.spell, scene.rules) + SPEED_DICE[self.speed]
        if count < 1:
            raise RuleError(f"A snap cast of {self.spell.name} would leave {caster.sheet.name} no die to roll.")
        own = [scene.dice.explode(10) for _ in range(count)]
        opposing = [scene.dice.explode(10) for _ in range(self.strength)]
        cost = cost_of(_total(own), _total(opposing))

        spell = Pending(self.id, self.spell.name, cost, self.spell.duration, self.trigger, self.secret)
        added = (spell,) if cost else _begun(spell, scene.clock)
        if self.speed == "slow" and scene.clock.round:
            added += (Lasting(f"{self.id}/slow", "Slow casting", ROUND, True, "slow", secret=self.secret),)
        result = FocusResult("pending" if cost else "cast", not cost, cost, spell, own, opposing)
        report = self._report(result)
        contest = {"caster": own, "opposing": opposing}
        alert = Alert(
            spell.name, result.outcome, report.headline, self.spell.level, cost, "Magic Power", contest=contest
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
        _explain_duration(report, result.spell)
        return report


class Decide(Action, frozen=True, tag="decide"):
    cast: Id
    pay: bool
    use_life_force: bool = False

    @property
    def follows(self) -> str:
        return self.cast

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        spell = next((s for s in caster.ongoing if isinstance(s, Pending) and s.id == self.cast), None)
        if spell is None:
            raise RuleError(f"`cast`: {caster.sheet.name} has no such cast waiting. It may have been decided already.")
        outcome = "cast" if self.pay else "abandoned"
        report = Report(spell.name, "", outcome, HEADLINES[outcome])
        if not self.pay:
            report.lines.append(("Cost", "Only the time"))
            alert = Alert(spell.name, outcome, report.headline)
            return Resolution(Delta(removed=(spell,)), report, FocusResult(outcome, False, 0, spell), alert)

        power, life = split_cost(caster, spell.cost)
        if life > caster.left(LIFE_FORCE):
            raise RuleError(
                f"{spell.name} costs {spell.cost}, more than all of {caster.sheet.name}'s Magic Power and Life Force."
            )
        if life and not self.use_life_force:
            raise RuleError(
                f"{spell.name} needs {life} Life Force as well. Consent with `use_life_force`, or give it up."
            )
        report.lines.append(("Paid", f"{power} Magic Power" + (f" and {life} Life Force" if life else "")))
        if life and life == caster.left(LIFE_FORCE):
            report.lines.append(("Death", f"That was the last of {caster.sheet.name}'s Life Force"))
        _explain_duration(report, spell)
        return Resolution(
            Delta({MAGIC_POWER: -power, LIFE_FORCE: -life}, _begun(spell, scene.clock), (spell,)),
            report,
            FocusResult(outcome, True, spell.cost, spell, life_force_paid=life),
            Alert(spell.name, outcome, report.headline, cost=spell.cost, pool="Magic Power"),
        )

    def apparent(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> dict[Key, int]:
        power, life = split_cost(as_seen, -sum(resolution.delta.amounts.values()))
        return {MAGIC_POWER: -power, LIFE_FORCE: -life}


def split_cost(caster: Caster, cost: int) -> tuple[int, int]:
    """Magic Power goes first, and Life Force covers the rest."""
    power = min(cost, max(caster.left(MAGIC_POWER), 0))
    return power, cost - power


def _total(dice: list[list[int]]) -> int:
    return sum(map(sum, dice))


def _begun(spell: Pending, clock: Clock) -> tuple[Ongoing, ...]:
    if not spell.duration.seconds:
        return ()
    return (Lasting.begin(spell.id, spell.name, spell.duration, clock, spell.trigger, spell.secret),)


def _explain_duration(report: Report, spell: Pending) -> None:
    if spell.duration.seconds:
        report.lines.append(
            ("Lasts", f"{spell.duration}, or until: {spell.trigger}" if spell.trigger else str(spell.duration))
        )
