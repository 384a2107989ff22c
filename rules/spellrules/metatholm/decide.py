"""The caster's choice, once she has seen what a spell costs: to pay or to give it up."""

from msgspec import Struct

from spellrules.caster import Caster, Delta
from spellrules.errors import Choice, Outdated, RuleError
from spellrules.metatholm.result import FocusResult, begun, explain_duration
from spellrules.metatholm.sheet import LIFE_FORCE, MAGIC_POWER
from spellrules.ongoing import Pending
from spellrules.resolution import HEADLINES, Alert, Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id, Text


class Payment(Struct, frozen=True):
    """Magic Power goes first, and Life Force covers the rest."""

    power: int
    life: int
    life_left: int

    @classmethod
    def of(cls, caster: Caster, cost: int) -> "Payment":
        power = min(cost, max(caster.left(MAGIC_POWER), 0))
        return cls(power, cost - power, caster.left(LIFE_FORCE) - (cost - power))

    @property
    def is_fatal(self) -> bool:
        return self.life > 0 and self.life_left == 0

    @property
    def terms(self) -> str:
        return f"{self.power}/{self.life}/{'fatal' if self.life and self.life_left <= 0 else 'safe'}"

    def __str__(self) -> str:
        return f"{self.power} Magic Power" + (f" and {self.life} Life Force" if self.life else "")


def ask(caster: Caster, pending: Pending) -> tuple[str, list[Choice]]:
    """The question that a pending cast puts, and the choices that work now."""
    payment = Payment.of(caster, pending.cost)
    decide: dict[str, str | bool] = {"type": "decide", "caster": caster.sheet.id, "cast": pending.id}
    decide["terms"] = payment.terms
    give_up = Choice("Give up", decide | {"pay": False})
    costs = f"{pending.name} costs {pending.cost}"
    if not payment.life:
        return f"{costs} Magic Power.", [Choice(f"Pay {payment}", decide | {"pay": True}), give_up]
    if payment.life_left < 0:
        return f"{costs}, which is more than Magic Power and Life Force together.", [give_up]
    question, label = f"{costs}: {payment}.", f"Pay with {payment.life} Life Force"
    if payment.is_fatal:
        question, label = f"{question} That leaves 0 Life Force, which is death.", f"{label} and die"
    return question, [Choice(label, decide | {"pay": True, "use_life_force": True}), give_up]


class Decide(Action, frozen=True, tag="decide"):
    cast: Id
    pay: bool
    use_life_force: bool = False
    terms: Text | None = None
    """Those of the choice that she was shown. She pays only if they still hold."""

    @property
    def follows(self) -> str:
        return self.cast

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        name = caster.sheet.name
        spell = next((s for s in caster.ongoing if isinstance(s, Pending) and s.id == self.cast), None)
        if spell is None:
            raise RuleError(f"`cast`: {name} has no such cast waiting. It may have been decided already.")
        if not self.pay:
            report = Report(spell.name, "", "abandoned", HEADLINES["abandoned"], [("Cost", "Only the time")])
            delta = Delta(added=begun(spell, scene, works=False), removed=(spell,))
            result = FocusResult(outcome="abandoned", works=False, cost=0, spell=spell)
            return Resolution(delta, report, result, Alert(spell.name, "abandoned", report.headline))

        payment = Payment.of(caster, spell.cost)
        if self.terms not in (None, payment.terms):
            question, choices = ask(caster, spell)
            raise Outdated(f"Things have changed since that choice was offered. {question}", choices)
        if payment.life and payment.life_left < 0:
            raise RuleError(f"{spell.name} costs {spell.cost}, more than all of {name}'s Magic Power and Life Force.")
        if payment.life and not self.use_life_force:
            raise RuleError(
                f"{spell.name} needs {payment.life} Life Force as well. Consent with `use_life_force`, or give it up."
            )
        resolution = _paid(spell, payment, scene)
        if payment.is_fatal:
            resolution.report.lines.append(("Death", f"That was the last of {name}'s Life Force"))
        return resolution

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        result = resolution.result
        if not (self.pay and isinstance(result, FocusResult)):
            return resolution
        return _paid(result.spell, Payment.of(as_seen, result.cost), scene)


def _paid(spell: Pending, payment: Payment, scene: Scene) -> Resolution:
    report = Report(spell.name, "", "cast", HEADLINES["cast"], [("Paid", str(payment))])
    explain_duration(report, spell)
    return Resolution(
        Delta(
            {MAGIC_POWER: -payment.power, LIFE_FORCE: -payment.life}, added=spell.begun(scene.clock), removed=(spell,)
        ),
        report,
        FocusResult(outcome="cast", works=True, cost=spell.cost, spell=spell, life_force_paid=payment.life),
        Alert(
            spell.name, "cast", report.headline, cost=payment.power, pool="Magic Power", life_force=payment.life or None
        ),
    )
