"""Dice and d20 checks. Randomness is always passed in."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from spellrules.errors import RuleError
from spellrules.values import counted, number, signed

# Exploding dice have no end of their own.
MAX_DICE = 1000

Roller = Callable[[int], int]
"""Takes a die's number of sides and returns a face, from 1 up."""


class Dice:
    """The dice of one request: first the faces rolled at a real table, then the roller's."""

    __slots__ = ("_entered", "_roller", "_thrown")

    def __init__(self, roller: Roller, entered: Sequence[int] = ()) -> None:
        self._roller = roller
        self._entered = entered
        self._thrown = 0

    @property
    def has_entered(self) -> bool:
        return bool(self._entered)

    def note(self) -> str | None:
        """What a card says of the dice that were rolled at the table, if there were any."""
        used, spare = self._entered[: self._thrown], self._entered[self._thrown :]
        parts = [f"{counted(len(used), 'roll')} entered from real dice"] if used else []
        if spare:
            shown = ", ".join(map(str, spare[:10])) + (", …" if spare[10:] else "")
            parts.append(f"{counted(len(spare), 'spare roll')} not needed ({shown})")
        return "; ".join(parts) or None

    def roll(self, sides: int) -> int:
        index = self._thrown
        self._thrown += 1
        if index >= MAX_DICE:
            raise RuleError(f"One request may roll at most {MAX_DICE} dice.", "limit")
        if index >= len(self._entered):
            return self._roller(sides)
        face = self._entered[index]
        # A real d10 shows 0 for 10, and a pair of them 00 for 100.
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise RuleError(f"Die {index + 1} of `dice` is {face}, which a d{sides} cannot show.", "bad_dice")
        return face

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def explode(self, sides: int) -> list[int]:
        """The faces of one die that is rolled again for as long as it shows its highest."""
        faces = [self.roll(sides)]
        while faces[-1] == sides:
            faces.append(self.roll(sides))
        return faces


class Check(Struct, frozen=True):
    """A d20 plus named terms, against a DC."""

    name: str
    die: int
    terms: dict[str, int]
    total: int
    dc: int

    @classmethod
    def roll(cls, name: str, terms: dict[str, int], dc: int, dice: Dice) -> "Check":
        die = dice.roll(20)
        return cls(name, die=die, terms=terms, total=die + sum(terms.values()), dc=dc)

    @property
    def passed(self) -> bool:
        return self.total >= self.dc

    def __str__(self) -> str:
        return f"{self.die} on the d20, {working(self.terms)} = {number(self.total)} against DC {self.dc}"


def working(terms: dict[str, int]) -> str:
    return ", ".join([f"{signed(value)} {name}" for name, value in terms.items()])


def chance_to_pass(bonus: int, dc: int) -> float:
    """For a check on which a natural 1 or 20 means nothing special."""
    return min(max(21 + bonus - dc, 0), 20) / 20
