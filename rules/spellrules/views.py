"""Pools and quotes as data that a client can draw without knowing any rule system."""

from functools import lru_cache

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.values import Key, number

Line = tuple[str, str]
"""A label and its text. Always plain text."""

RequestFields = dict[str, str | int | bool]
"""Top-level fields of a request."""


class Pool(Struct, frozen=True, gc=False):
    id: str
    name: str
    value: int
    max: int
    # The defaults serve only for reading events that were stored without these three.
    fill: float = 0.0
    """The bar's length, from 0 to 1. Below 0 it is the size of the deficit."""
    negative: bool = False
    text: str = ""

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(id: str, name: str, value: int, maximum: int) -> "Pool":
        fill = min(abs(value) / maximum, 1.0) if maximum > 0 else float(value != 0)
        return Pool(id, name, value, maximum, fill=fill, negative=value < 0, text=f"{number(value)} / {maximum}")


def pool_of(caster: Caster, key: Key, change: int = 0) -> Pool:
    """One of the caster's pools, as it would be after `change`."""
    stock, value = caster.stock[key], caster.left(key) + change
    return Pool.of(key[0], stock.name, value if stock.overdraws else max(value, 0), caster.maximum(key))


class ViewOption(Struct, frozen=True):
    label: str
    set: RequestFields
    selected: bool = False


class ViewChoice(Struct, frozen=True):
    label: str
    options: list[ViewOption]


class ViewRow(Struct, frozen=True):
    cells: list[str]
    set: RequestFields | None = None
    selected: bool = False


class ViewTable(Struct, frozen=True):
    columns: list[str]
    rows: list[ViewRow]


class QuoteView(Struct, frozen=True):
    """To pick an option or a row, merge its `set` into the request and quote again."""

    title: str
    lines: list[Line] = []
    pools: list[Pool] = []
    """As they would be afterwards."""
    warning: str = ""
    choices: list[ViewChoice] = []
    table: ViewTable | None = None
    ready: bool = True
    """False while a choice is still needed."""
