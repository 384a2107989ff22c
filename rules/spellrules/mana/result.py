"""The result of a cast, and the GM's amendments to it."""

from typing import ClassVar

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.classes.hit_points import amended_damage
from spellrules.classes.situation import Checks
from spellrules.dice import Check
from spellrules.mana.check import SurgeRoll
from spellrules.mana.conditions import lost_key
from spellrules.mana.consequences import (
    Consequence,
    alert_words,
    explain,
    lingering_amounts,
    rolled,
    sized,
    total_damage,
)
from spellrules.mana.pools import figures_of
from spellrules.mana.spellbook import MANA
from spellrules.ongoing import Running
from spellrules.resolution import HEADLINES, Alert, Report, Resolution, Result, SaveShown
from spellrules.scene import Scene
from spellrules.values import Key, counted, differences

# What the names of a formula stand for once the book of a cast has left the sheet.
_WITHOUT_BOOK = {"caster_level": 1, "mod": 0, "slot_value": 0, "highest": 0, "maximum": 0}
FOR_THE_GM = ", for the GM to apply"


def points_paid(cost: int, *, missing: int, deficit: int) -> int:
    """What a cast took from the pool. Missing points are taken only where the rules allow a deficit."""
    return cost if deficit else cost - missing


class ManaResult(Result, frozen=True, tag="mana", kw_only=True, omit_defaults=True):
    OUTCOMES = ("cast", "strained", "fizzled", "lost")
    SUCCESSES: ClassVar = ("cast", "strained")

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
    spell_id: str = ""
    spellbook: str = ""
    extra: int = 0
    missing: int = 0
    hit_points: int = 0
    """Paid in place of missing points. They are no part of `damage`."""
    consequences: tuple[Consequence, ...] = ()
    surge: SurgeRoll | None = None
    running: Running | None = None
    """What the cast leaves running if it works."""

    def alert(self, pool: str, *, with_cost: bool) -> Alert:
        cost = points_paid(self.cost, missing=self.missing, deficit=self.deficit) if with_cost else None
        save = SaveShown(self.save.name, self.save.die, self.save.total, self.save.dc) if self.save else None
        headline, damage = HEADLINES[self.outcome], self.damage or None
        alert = Alert(
            self.spell, self.outcome, headline, level=self.level, cost=cost, pool=pool, save=save, damage=damage
        )
        if not self.hit_points and (not self.consequences or all(one.is_only_damage for one in self.consequences)):
            return alert
        surge, effects = alert_words(self.consequences)
        if self.hit_points:
            effects = (f"{counted(self.hit_points, 'hit point')} paid", *effects)
        headline += "" if surge is None else ", and the magic surges"
        return replace(alert, headline=headline, surge=surge, effects=effects)

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> Resolution:
        before = self.consequences
        if self.damage and not before:
            # A result that was stored with its damage alone is a backlash of d4s.
            faces, flat = tuple(self.damage_dice), self.damage - sum(self.damage_dice)
            before = (Consequence(source="check", dice=len(faces), sides=4, flat=flat, faces=faces),)
        after = self._consequences(caster, scene, before, outcome, damage)
        total, rolls = total_damage(after)
        works = outcome in self.SUCCESSES
        result = replace(self, outcome=outcome, works=works, consequences=after, damage=total, damage_dice=rolls)

        rules = caster.rules.points
        report = Report(self.spell, "", outcome, HEADLINES[outcome])
        for one in result.consequences:
            explain(one, report, rules.unit, damage_note=FOR_THE_GM if self.settled else "")
        amounts = self._lingering_change(caster, before, result.consequences)
        if not self.settled:
            amounts |= amended_damage(
                caster, done.amounts, before=self.damage, after=result.damage, paid=self.hit_points
            )
        delta = Delta(amounts)
        if self.running and result.works and not self.works:
            delta = Delta(amounts, added=(replace(self.running, unplayed=True),))
        elif self.running and not result.works:
            delta = Delta(amounts, removed=(self.running,))
        # Viewers may not have seen the check that these effects come from.
        return Resolution(delta, report, result, replace(result.alert(rules.pool_name, with_cost=False), effects=()))

    def _consequences(
        self, caster: Caster, scene: Scene, before: tuple[Consequence, ...], outcome: str, damage: int | None
    ) -> tuple[Consequence, ...]:
        """Those of the new outcome. Backlash that was rolled stays, unless the GM gives damage or dice."""
        after, reroll = before, damage is None and scene.dice.has_entered
        if outcome != "lost" and (outcome != self.outcome or reroll):
            # A spell that now works loses what a natural 1 brought, and one that now fails what a natural 20 did.
            dropped = {"check", "natural_1" if outcome in self.SUCCESSES else "natural_20"}
            others = tuple(
                one for one in before if one.source not in (dropped if outcome != self.outcome else {"check"})
            )
            old = next((one for one in before if one.source == "check" and one.damage and not reroll), None)
            after = self._from_check(caster, scene, outcome, old, roll=damage is None) + others
        elif reroll:
            after = tuple(one.with_damage_rolled(scene.dice) if one.source == "check" else one for one in before)
        if damage is None:
            return after
        harmless = [replace(one, dice=0, sides=0, flat=0, faces=()) for one in after]
        own = next((one for one in harmless if one.source == "check"), Consequence(source="check"))
        return (replace(own, flat=damage), *(one for one in harmless if one is not own))

    def _from_check(
        self, caster: Caster, scene: Scene, outcome: str, old: Consequence | None, *, roll: bool
    ) -> tuple[Consequence, ...]:
        """The consequences of the mildest check result that has this outcome.

        If they include damage, that of `old` is kept. Without `old`, damage dice are rolled only if `roll` is true.
        """
        rules = caster.rules.points
        bands = rules.check.bands if rules.check and (self.save or outcome != "cast") else ()
        effect = next((band.effect for band in bands if band.outcome == outcome), None)
        book = figures_of(caster.sheet, rules).books.get(self.spellbook)
        if effect is None or not effect.reaches(book.class_key if book else ""):
            return ()
        cast = {"level": self.level, "cost": self.cost, "missing": self.missing or self.deficit}
        values = (book.values if book else _WITHOUT_BOOK) | cast
        if roll and not (old and sized("check", effect, values).hurts):
            return rolled("check", effect, values, scene.dice)
        found = rolled("check", replace(effect, damage_dice=None), values, scene.dice)
        if old is None:
            return found
        kept = found[0] if found else old
        return (replace(kept, dice=old.dice, sides=old.sides, flat=old.flat, faces=old.faces),)

    def _lingering_change(
        self, caster: Caster, before: tuple[Consequence, ...], after: tuple[Consequence, ...]
    ) -> dict[Key, int]:
        book = figures_of(caster.sheet, caster.rules.points).books.get(self.spellbook)
        lost = lost_key(self.spellbook, self.spell_id)
        old, new = lingering_amounts(before, lost), lingering_amounts(after, lost)
        pool = book.pool if book else MANA
        old[pool], new[pool] = sum(one.points for one in before), sum(one.points for one in after)
        return differences(new, old)
