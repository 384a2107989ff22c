"""The result of a Metatholm cast, and the GM's amendments."""

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.errors import RuleError
from spellrules.ongoing import Lasting, Ongoing, Pending
from spellrules.resolution import HEADLINES, Alert, Report, Resolution, Result
from spellrules.scene import Scene


class FocusResult(Result, frozen=True, tag="focus"):
    OUTCOMES = ("cast", "abandoned")

    cost: int
    spell: Pending
    caster_dice: list[list[int]] = []
    opposing_dice: list[list[int]] = []
    life_force_paid: int = 0

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> Resolution:
        """An amended spell costs nothing, whichever outcome the GM gives it."""
        if damage:
            raise RuleError("`damage`: a Metatholm spell has no backlash to amend.")
        works = outcome == "cast"
        report = Report(self.spell.name, "", outcome, HEADLINES[outcome], [("Cost", "None")])
        result = replace(self, outcome=outcome, works=works, cost=0, life_force_paid=0)
        added: tuple[Ongoing, ...] = ()
        removed = tuple(spell for spell in caster.ended + caster.ongoing if spell.id == self.spell.id)
        if self.outcome == "pending":
            added = begun(self.spell, scene, works=works)
        elif works == self.works:
            removed = ()
        else:
            # Its time has run since it was first decided, so an amendment never starts it afresh.
            added = tuple(replace(spell, stopped=not works) for spell in removed if isinstance(spell, Lasting))
        delta = Delta(done.reversed().amounts, added, removed)
        return Resolution(delta, report, result, Alert(self.spell.name, outcome, report.headline))


def begun(spell: Pending, scene: Scene, *, works: bool) -> tuple[Lasting, ...]:
    """A spell that is given up is timed too, in case the GM later amends it to a cast."""
    return tuple(replace(lasting, stopped=not works) for lasting in spell.begun(scene.clock))


def explain_duration(report: Report, spell: Pending) -> None:
    if spell.duration.seconds:
        until = f", or until: {spell.trigger}" if spell.trigger else ""
        report.lines.append(("Lasts", f"{spell.duration}{until}"))
