"""The bounded values that every sheet and request is made of. Bounds are checked when decoding."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Self

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import force_setattr

from spellrules.errors import RuleError
from spellrules.suggestions import with_suggestion

MAX_NAME = 200
MAX_SPELLS = 10_000
MAX_LIST = 200
TOP_LEVEL = 9

Id = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Name = Id
Text = Annotated[str, Meta(max_length=1000)]
SpellLevel = Annotated[int, Meta(ge=0, le=TOP_LEVEL)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
SHORT_LIST = Meta(max_length=MAX_LIST)
SPELL_LIST = Meta(max_length=MAX_SPELLS)

Key = tuple[str, ...]
"""A resource, then the path to one item of it: `("mana",)` or `("prepared", "wizard", "haste", "3")`."""


class Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something that a person or a tabletop wrote. An unknown field is a mistake, so it is refused."""

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> Self:
        """Check plain data, as from JSON or TOML. Raises `RuleError`, which names the field at fault."""
        try:
            return convert(data, cls, str_keys=True)
        except ValidationError as error:
            raise RuleError(with_suggestion(str(error), cls), "bad_request") from None


class Named(Strict, frozen=True, kw_only=True):
    """Something whose `id` may be left out, and then comes from its name."""

    id: Id = ""
    name: Name

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", id_from(self.name))


def differences(one: Mapping[Key, int], other: Mapping[Key, int]) -> dict[Key, int]:
    """`one` less `other`, key by key. A missing key counts as 0, and a difference of 0 is left out."""
    return {key: amount for key in {**one, **other} if (amount := one.get(key, 0) - other.get(key, 0))}


def id_from(name: str) -> str:
    """`Mage Armour` gives `mage-armour`. Letters of every script are kept."""
    name = unicodedata.normalize("NFC", name).lower()
    letters = (char if unicodedata.category(char)[0] in "LMN" else " " for char in re.sub("['’]", "", name))
    return ("-".join("".join(letters).split()) or name)[:MAX_NAME]


def title_of(word: str) -> str:
    """`hands_full` gives `Hands full`."""
    return word.replace("_", " ").capitalize()


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def in_units(amount: int, unit: str, *, with_sign: bool = False) -> str:
    """`unit` is a pool's name, such as "mana" or "spell points". Only a name that ends in "points" has a singular."""
    noun = unit[:-1] if abs(amount) == 1 and unit.lower().endswith("points") else unit
    return f"{signed(amount) if with_sign else number(amount)} {noun}"


def percent(chance: float) -> str:
    """Never round a possibility to 0% or a near certainty to 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
