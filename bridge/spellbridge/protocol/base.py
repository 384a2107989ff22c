"""What requests and answers are built on."""

from typing import Annotated

from msgspec import Meta, Struct

from spellrules.system import Request

Seq = Annotated[int, Meta(ge=0, le=2**53)]


class Query(Request, frozen=True):
    """A request that makes no entry."""


class FromDaemon(Struct, tag_field="type", omit_defaults=True):
    pass


class Done(FromDaemon, tag="done"):
    id: str
    message: str = ""
