"""The odds of a spell at each speed and strength."""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.metatholm.foci import dice_to_roll, focus_dice
from spellrules.metatholm.odds import chances_of_cost
from spellrules.metatholm.sheet import LIFE_FORCE, MAGIC_POWER, MAX_STRENGTH, SPEED_DICE, FocusSpell, Speed, Strength
from spellrules.resolution import Quote
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Text, percent
from spellrules.views import QuoteView, ViewRow, ViewTable, pool_of

_COLUMNS = ["Free", "Expected cost", "Life Force", "Death", "Unpayable"]
_STRENGTHS_SHOWN = 5
_WORTH_A_WARNING = 0.05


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
        rows = [[row.speed, str(row.strength), str(row.dice), *_cells(row)] for row in self.rows]
        return [["Speed", "Strength", "Dice", *_COLUMNS], *rows]


class FocusQuote(Action, frozen=True, tag="focus_quote"):
    """It takes the fields of a cast, which choose what its view shows."""

    spell: FocusSpell
    up_to: Strength = 6
    strength: Strength | None = None
    speed: Speed | None = None
    trigger: Text = ""
    waive: bool = False

    def resolve(self, caster: Caster, scene: Scene) -> OddsTable:
        dice = focus_dice(caster, self.spell, scene.rules)
        if self.speed:
            dice_to_roll(caster, self.spell, self.speed, scene.rules, waive=self.waive)
        rows = [
            _odds(caster, speed, dice + extra, strength)
            for speed, extra in SPEED_DICE.items()
            if dice + extra > 0
            for strength in range(1, self.up_to + 1)
        ]
        first: Speed = "normal" if scene.clock.round else "slow"
        return OddsTable(self.id, first, rows, view=self._view(caster, self.speed or first, dice))

    def _view(self, caster: Caster, speed: Speed, dice: int) -> QuoteView:
        """It shows one speed, and the strengths around the one that is chosen."""
        chosen, dice = self.strength or 1, dice + SPEED_DICE[speed]
        highest = min(max(chosen + 1, _STRENGTHS_SHOWN), MAX_STRENGTH)
        odds = {n: _odds(caster, speed, dice, n) for n in range(highest - _STRENGTHS_SHOWN + 1, highest + 1)}
        lines = [("Roll", f"{dice}d10 against {chosen}d10, at {speed} speed")]
        if self.spell.improves:
            lines.append(("Strength improves", self.spell.improves))
        if (duration := self.spell.duration_at(chosen)).seconds:
            lines.append(("Lasts", str(duration)))
        risk = odds[chosen].life_force
        rows = [
            ViewRow([str(n), *_cells(row)], {"strength": n, "speed": speed}, n == chosen) for n, row in odds.items()
        ]
        return QuoteView(
            title=self.spell.name,
            lines=lines,
            pools=[pool_of(caster, MAGIC_POWER), pool_of(caster, LIFE_FORCE)],
            warning=f"The chance that paying needs Life Force is {percent(risk)}." if risk >= _WORTH_A_WARNING else "",
            table=ViewTable(["Strength", *_COLUMNS], rows),
        )


def _cells(row: FocusOdds) -> list[str]:
    return [percent(row.free), f"{row.expected_cost:.2f}", *map(percent, (row.life_force, row.death, row.unpayable))]


def _odds(caster: Caster, speed: Speed, dice: int, strength: int) -> FocusOdds:
    chances = chances_of_cost(dice, strength)

    def above(cost: int) -> float:
        return min(chances[max(cost, 0)], 1.0) if cost < len(chances) else 0.0

    power = max(caster.left(MAGIC_POWER), 0)
    everything = power + caster.left(LIFE_FORCE)
    return FocusOdds(
        speed=speed,
        strength=strength,
        dice=dice,
        free=1 - above(0),
        expected_cost=sum(chances),
        life_force=above(power),
        death=above(everything - 1) - above(everything),
        unpayable=above(everything),
    )
