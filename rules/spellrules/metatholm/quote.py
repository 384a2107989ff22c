"""The odds of a spell at each speed and strength."""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.metatholm.foci import focus_dice
from spellrules.metatholm.odds import chances_of_cost
from spellrules.metatholm.sheet import LIFE_FORCE, MAGIC_POWER, SPEED_DICE, FocusSpell, Speed, Strength
from spellrules.resolution import Quote
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import percent


class FocusOdds(Struct, frozen=True):
    speed: Speed
    strength: int
    dice: int
    free: float
    expected_cost: float
    life_force: float
    """The cost is more than the Magic Power left."""
    death: float
    """Paying would take the last Life Force."""
    unpayable: float


class OddsTable(Quote, frozen=True, tag="quote"):
    speed: Speed
    """The one to offer first."""
    rows: list[FocusOdds]

    def table(self) -> list[list[str]]:
        return [["Speed", "Strength", "Dice", "Free", "Expected cost", "Life Force", "Death", "Unpayable"]] + [
            [
                *map(str, (row.speed, row.strength, row.dice)),
                percent(row.free),
                f"{row.expected_cost:.2f}",
                *map(percent, (row.life_force, row.death, row.unpayable)),
            ]
            for row in self.rows
        ]


class FocusQuote(Action, frozen=True, tag="focus_quote"):
    spell: FocusSpell
    up_to: Strength = 6

    def resolve(self, caster: Caster, scene: Scene) -> OddsTable:
        dice = focus_dice(caster, self.spell, scene.rules)
        rows = [
            _odds(caster, speed, dice + extra, strength)
            for speed, extra in SPEED_DICE.items()
            if dice + extra > 0
            for strength in range(1, self.up_to + 1)
        ]
        return OddsTable(self.id, "normal" if scene.clock.round else "slow", rows)


def _odds(caster: Caster, speed: Speed, dice: int, strength: int) -> FocusOdds:
    chances = chances_of_cost(dice, strength)

    def above(cost: int) -> float:
        return min(chances[max(cost, 0)], 1.0) if cost < len(chances) else 0.0

    power = max(caster.left(MAGIC_POWER), 0)
    everything = power + caster.left(LIFE_FORCE)
    death = above(everything - 1) - above(everything)
    return FocusOdds(speed, strength, dice, 1 - above(0), sum(chances), above(power), death, above(everything))
