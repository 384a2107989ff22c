"""The requests that a table takes, besides the actions of the rule systems."""

from typing import Annotated

from msgspec import Meta

from spellbridge.protocol.base import Query, Seq
from spellbridge.protocol.constants import PAGE
from spellrules import HouseRules, Sheet
from spellrules.system import Faces, Request
from spellrules.values import MAX_NAME, Amount, Id, Text

Moment = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class PutCaster(Request, frozen=True, tag="put_caster"):
    caster: Sheet
    seen: Seq | None = None


class RemoveCaster(Request, frozen=True, tag="remove_caster"):
    caster: Id


class ShowCaster(Request, frozen=True, tag="show_caster"):
    caster: Id
    shown: bool
    alias: Annotated[str, Meta(max_length=MAX_NAME)] | None = None


class Blank(Request, frozen=True, tag="blank"):
    on: bool


class MoveClock(Request, frozen=True, tag="clock"):
    round: Amount | None = None
    time: Moment | None = None
    seconds: Annotated[int, Meta(ge=0, le=2**40)] | None = None


class Undo(Request, frozen=True, tag="undo"):
    entry: Seq | None = None
    request: Id | None = None


class Amend(Request, frozen=True, tag="amend"):
    entry: Seq
    outcome: Id
    damage: Amount | None = None
    dice: Faces = ()


class SetRules(Request, frozen=True, tag="set_rules"):
    rules: HouseRules


class AskState(Query, frozen=True, tag="state"):
    caster: Id | None = None


class AskHistory(Query, frozen=True, tag="history"):
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, le=PAGE)] = 50


class CatchUp(Query, frozen=True, tag="catch_up"):
    after: Seq
    key: Text = ""


TABLE_CHANGES = (PutCaster, RemoveCaster, ShowCaster, Blank, MoveClock, Undo, Amend, SetRules)
TableQuery = AskState | AskHistory | CatchUp
