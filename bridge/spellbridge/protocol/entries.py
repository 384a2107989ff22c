"""What a table tells the GM and the viewers."""

from typing import Any, Literal

from msgspec import Raw, Struct

from spellbridge.cards.card import Card
from spellbridge.protocol.base import FromDaemon
from spellrules import Clock, HouseRules, Sheet
from spellrules.offers import Field, Offer, Preparing
from spellrules.resolution import Alert, Result
from spellrules.roster import Standing
from spellrules.views import Line, Pool


class Change(Struct, tag="change"):
    resource: str
    path: tuple[str, ...]
    amount: int


class Entry(FromDaemon, tag="entry"):
    seq: int
    id: str
    key: str
    at: int
    kind: str
    summary: str
    effects: list[Change | Card]
    caster: Standing | None = None
    result: Result | None = None
    follows: int | None = None
    secret: bool = False
    origin: dict[str, str] | None = None
    casters: list[Standing] | None = None
    by: str | None = None
    """Who sent the request, where that is known."""
    undoes: list[int] | None = None
    amends: list[int] | None = None
    """The entries whose cards this one makes out of date."""


class StockLeft(Struct):
    resource: str
    path: tuple[str, ...]
    name: str
    left: int
    full: int


class CasterState(Struct):
    standing: Standing
    sheet: Sheet
    shown: bool
    alias: str | None
    public_id: str
    stock: list[StockLeft]
    figures: list[Line]


class State(FromDaemon, tag="state"):
    id: str
    seq: int
    rules: HouseRules
    rules_chosen: bool
    clock: Clock
    blank: bool
    casters: list[CasterState]
    rules_fault: str | None = None
    rules_in_force: dict[str, Any] | None = None
    """For GMs: each key's value, whether a preset or the GM gave it. It lacks `class`, `bonus_pool` and `tables`."""


class CastableNow(FromDaemon, tag="castable"):
    id: str
    offers: list[Offer]
    forms: dict[str, list[Field]]
    preparing: list[Preparing]
    rests: list[Literal["short", "hours"]]
    may_prepare: bool
    """Whether a player may still choose today's spells. The GM always may."""


class Entries(FromDaemon, tag="entries"):
    id: str
    entries: list[Raw]
    seq: int
    key: str
    undone: list[int] | None = None
    amended: list[int] | None = None
    restored: Literal["world", "journal"] | None = None


class PublicCaster(Struct, omit_defaults=True):
    id: str
    name: str
    penalty: int
    pools: list[Pool]
    conditions: tuple[str, ...] = ()
    """Their names, such as `Fatigued` or `Exhaustion 2`."""


class Snapshot(FromDaemon, tag="snapshot"):
    seq: int
    blank: bool
    casters: list[PublicCaster]


class Event(FromDaemon, tag="event"):
    seq: int
    at: int
    kind: str
    text: str
    caster: PublicCaster | None = None
    alert: Alert | None = None
    blank: bool | None = None
    removed: str | None = None
    retracts: list[int] | None = None
    amends: list[int] | None = None
    """The earlier events that an undo took back, or that an amendment replaces."""


class Series(Struct):
    name: str
    pool: str
    max: int
    points: list[tuple[int, int]]
    """The time and the new value, at each change."""


class Recap(FromDaemon, tag="recap"):
    id: str
    first: int
    last: int
    """The numbers of the evening's first and last entries, or 0 if there are none."""
    started: int
    ended: int
    """The times of the first and last things that this recap tells of, or 0 if there are none."""
    series: list[Series]
    text: str
