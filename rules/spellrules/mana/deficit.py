"""What overdrawing does: the penalties, the save, and the backlash."""

from functools import cache

from spellrules.caster import Caster
from spellrules.classes import figures
from spellrules.classes.sheet import Save
from spellrules.dice import Dice

DEFICIT_SAVES: tuple[Save, ...] = ("fortitude", "will")


def general_penalty(deficit: int) -> int:
    """Half the deficit, rounded up, as a negative number."""
    return -deficit // 2


def spell_penalty(deficit: int, *, stack: bool) -> int:
    """All that the overdrawn spell's own rolls take."""
    return -deficit + (general_penalty(deficit) if stack else 0)


def save_bonus(caster: Caster, save: Save) -> int:
    return sum(figures.save(caster.sheet, save).values())


def best_save(caster: Caster) -> Save:
    return "will" if save_bonus(caster, "will") > save_bonus(caster, "fortitude") else "fortitude"


def save_dc(level: int) -> int:
    return 10 + level


def save_outcome(die: int, total: int, dc: int) -> str:
    """A natural 20 succeeds, and a natural 1 is at best strained."""
    if die == 20 or (total >= dc and die != 1):
        return "cast"
    return "strained" if dc - total <= 5 else "fizzled"


def roll_backlash(level: int, dice: Dice) -> tuple[int, list[int]]:
    """The damage, and its dice."""
    faces = dice.roll_many(level, 4)
    return sum(faces) or 1, faces


def chance_of_backlash(level: int, at_least: int) -> float:
    if level == 0:
        return float(at_least <= 1)
    ways = _ways_to_roll(level)
    return sum(ways[max(at_least, 0) :]) / sum(ways)


@cache
def _ways_to_roll(d4s: int) -> tuple[int, ...]:
    """How many throws of so many d4 give each total, from 0 up."""
    if d4s == 0:
        return (1,)
    fewer = _ways_to_roll(d4s - 1)
    return tuple(sum(fewer[max(total - 4, 0) : total]) for total in range(4 * d4s + 1))
