"""The circumstances of a cast, and the checks that they force once it is paid for."""

from typing import Literal

from msgspec import Struct

from spellrules.dice import Check, Dice, chance_to_pass
from spellrules.resolution import Report, Roll
from spellrules.values import Amount, Bonus, Count, Strict


class Situation(Strict, frozen=True):
    antimagic: bool = False
    silenced: bool = False
    gagged: bool = False
    bound: bool = False
    paralysed: bool = False
    hands_full: bool = False
    defensive: bool = False
    damage: Amount = 0
    """Taken while casting."""
    grappler_cmb: Bonus | None = None
    motion: Literal["vigorous", "violent"] | None = None
    spell_resistance: Count | None = None
    listener_feet: Amount = 0

    def concentration_dcs(self, level: int) -> dict[str, int]:
        """Each reason to concentrate, in the order that they are rolled."""
        dcs = {}
        if self.defensive:
            dcs["casting defensively"] = 15 + 2 * level
        if self.damage:
            dcs["hurt"] = 10 + self.damage + level
        if self.grappler_cmb is not None:
            dcs["grappled"] = 10 + self.grappler_cmb + level
        if self.motion:
            dcs[f"{self.motion} motion"] = (15 if self.motion == "violent" else 10) + level
        return dcs


UNHINDERED = Situation()


class Checks(Struct, frozen=True, omit_defaults=True):
    """The rolls between paying for a spell and its effect. They stop at the first that loses it."""

    lost: bool = False
    concentration: tuple[Check, ...] = ()
    failure_chance: int = 0
    failure_roll: int | None = None
    resistance: Check | None = None

    def explain(self, report: Report) -> None:
        for check in self.concentration:
            report.lines.append(("Concentration", f"{check}, {check.name}: {'held' if check.passed else 'broken'}"))
            report.rolls.append(Roll("Concentration", 20, [check.die]))
        if self.failure_roll is not None:
            verdict = "fails" if self.lost else "passes"
            report.lines.append(("Spell failure", f"{self.failure_roll} against {self.failure_chance}%: {verdict}"))
            report.rolls.append(Roll("Spell failure", 100, [self.failure_roll]))
        if self.resistance:
            report.lines.append(
                ("Resistance", f"{self.resistance}: {'overcome' if self.resistance.passed else 'resisted'}")
            )
            report.rolls.append(Roll("Caster level", 20, [self.resistance.die]))


class Hazards(Struct, frozen=True):
    """What may still stop a spell that is paid for."""

    concentration_dcs: dict[str, int]
    concentration: int
    caster_level: int
    penalty: int
    spell_resistance: int | None
    failure_chance: int = 0

    def roll(self, dice: Dice) -> Checks:
        penalty = {"deficit": self.penalty} if self.penalty else {}
        rolled: tuple[Check, ...] = ()
        for reason, dc in self.concentration_dcs.items():
            rolled += (Check.roll(reason, {"concentration": self.concentration} | penalty, dc, dice),)
            if not rolled[-1].passed:
                return Checks(lost=True, concentration=rolled)
        failure_roll = dice.roll(100) if self.failure_chance else None
        lost = failure_roll is not None and failure_roll <= self.failure_chance
        resistance = None
        if self.spell_resistance is not None and not lost:
            terms = {"caster level": self.caster_level} | penalty
            resistance = Check.roll("spell resistance", terms, self.spell_resistance, dice)
        return Checks(
            lost=lost,
            concentration=rolled,
            failure_chance=self.failure_chance,
            failure_roll=failure_roll,
            resistance=resistance,
        )

    def chance_to_keep(self) -> float:
        chance = 1 - self.failure_chance / 100
        for dc in self.concentration_dcs.values():
            chance *= chance_to_pass(self.concentration + self.penalty, dc)
        return chance
