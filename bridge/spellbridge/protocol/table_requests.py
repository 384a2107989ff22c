"""The requests that a table takes, besides the actions of the rule systems."""

from typing import Annotated

from msgspec import Meta

from spellbridge.protocol.base import Query, Seq
from spellbridge.protocol.constants import PAGE
from spellrules import HouseRules, Sheet
from spellrules.system import Faces, Request
from spellrules.values import MAX_NAME, Amount, Id, Text

MAX_CASTERS = 5000

WorldTime = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class PutCaster(Request, frozen=True, tag="put_caster"):
    caster: Sheet
    seen: Seq | None = None
    hidden_like: Id | None = None
    """A new caster is kept from viewers if this one is."""
    typed: bool = False
    """A person typed the sheet, so figures that look like slips are refused."""


class RemoveCaster(Request, frozen=True, tag="remove_caster"):
    caster: Id
    keep: bool = False
    """A later `put_caster` of this id resumes her spending and spells."""


class ShowCaster(Request, frozen=True, tag="show_caster"):
    caster: Id
    shown: bool
    alias: Annotated[str, Meta(max_length=MAX_NAME)] | None = None


class Blank(Request, frozen=True, tag="blank"):
    on: bool


class MoveClock(Request, frozen=True, tag="clock"):
    round: Amount | None = None
    time: WorldTime | None = None
    seconds: Annotated[int, Meta(ge=-(2**40), le=2**40)] | None = None
    from_round: Amount | None = None
    """Nothing is booked unless the round is still this one."""
    casters: Annotated[tuple[Id, ...], Meta(max_length=MAX_CASTERS)] | None = None
    """The casters whose own fight is in `round`. Left out, the round is the table's."""
    cast_since: Annotated[tuple[Id, ...], Meta(max_length=MAX_CASTERS)] = ()
    """The spells that began only after this time had passed, so that it does not age them."""


class Undo(Request, frozen=True, tag="undo"):
    entry: Seq | None = None
    request: Id | None = None


class Amend(Request, frozen=True, tag="amend"):
    entry: Seq
    outcome: Id | None = None
    damage: Amount | None = None
    dice: Faces = ()


class SetRules(Request, frozen=True, tag="set_rules"):
    rules: HouseRules
    base: HouseRules | None = None
    """The rules that the sender started from. Only the keys that differ from them change."""
    source: str | None = None
    """The text of the file that the rules were loaded from. The table's file takes its comments and layout."""


class AskState(Query, frozen=True, tag="state"):
    caster: Id | None = None


class AskHistory(Query, frozen=True, tag="history"):
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, le=PAGE)] = 50


class CatchUp(Query, frozen=True, tag="catch_up"):
    after: Seq
    key: Text = ""


class AskCastable(Query, frozen=True, tag="castable"):
    caster: Id


TABLE_CHANGES = (PutCaster, RemoveCaster, ShowCaster, Blank, MoveClock, Undo, Amend, SetRules)
TableQuery = AskState | AskCastable | AskHistory | CatchUp
