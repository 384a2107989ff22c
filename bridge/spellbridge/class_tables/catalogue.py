"""Reads the class tables in `games/`."""

from functools import cache
from importlib.resources import files
from typing import Literal

from msgspec import Struct, toml

from spellbridge.errors import UserError
from spellbridge.files.text import clipped
from spellrules.classes.sheet import Ability, Save
from spellrules.classes.spell import Tradition
from spellrules.values import Strict

TOP_CLASS_LEVEL = 20
_GAMES = ("pathfinder", "3.5", "5e-2014", "5e-2024")


class CharismaToSaves(Strict, frozen=True):
    """From this class level on, the Charisma modifier is added to every save."""

    level: int
    at_least: int


class ClassFacts(Strict, frozen=True):
    casting: Literal["prepared", "spontaneous", "hybrid"]
    tradition: Tradition
    ability: Ability
    hit_die: Literal[4, 6, 8, 10, 12]
    good_saves: tuple[Save, ...]
    attack: Literal["full", "medium", "half"] = "half"
    skill_points: int = 0
    caster_levels: tuple[int, ...] = tuple(range(1, TOP_CLASS_LEVEL + 1))
    """By class level. In the fifth edition it is the level of a full caster with the same slots."""
    charisma_to_saves: CharismaToSaves | None = None
    domain_slot: bool = False
    """One more slot at each spell level above 0."""
    optional_slot: Literal["domain", "school"] | None = None
    """A choice that gives such a slot."""


class _Slots(Strict, frozen=True):
    classes: tuple[str, ...]
    lowest: int
    rows: tuple[tuple[int, ...], ...]


class _Game(Strict, frozen=True):
    name: str
    classes: dict[str, ClassFacts]
    slots: tuple[_Slots, ...]
    fifth_edition: bool = False


class ClassTable(Struct, frozen=True, kw_only=True):
    id: str
    """Such as "pathfinder-wizard". A spellbook made from the table has this id too, so a level-up can find it."""
    game: str
    name: str
    fifth_edition: bool
    facts: ClassFacts
    slots: dict[int, dict[int, int]]
    """By class level and then by spell level, without bonus slots."""


@cache
def class_tables() -> dict[str, ClassTable]:
    """By id, in the order in which they are offered."""
    tables = []
    for game_id in _GAMES:
        game = toml.decode((files(__package__) / "games" / f"{game_id}.toml").read_bytes(), type=_Game)
        for name, facts in game.classes.items():
            (slots,) = (slots for slots in game.slots if name in slots.classes)
            table = ClassTable(
                id=f"{game_id}-{name}",
                game=game.name,
                name=name.title(),
                fifth_edition=game.fifth_edition,
                facts=facts,
                slots={level: dict(enumerate(row, slots.lowest)) for level, row in enumerate(slots.rows, 1)},
            )
            tables.append(table)
    return {table.id: table for table in tables}


def class_table(id: str) -> ClassTable:
    if id not in class_tables():
        raise UserError(f'There is no class table "{clipped(id)}". The query `class_tables` lists them.')
    return class_tables()[id]
