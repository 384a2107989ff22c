"""What clients send. The rule systems' own requests are in `spellrules`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spellbridge.protocol import invitations, rule_queries, sheet_queries  # noqa: F401 (they define queries)
from spellbridge.protocol.base import Query, Seq
from spellbridge.protocol.stream import View
from spellbridge.protocol.table_requests import TABLE_CHANGES
from spellrules import Adjust, EndSpell, Rest
from spellrules.registry import SYSTEMS
from spellrules.system import Request
from spellrules.values import Id, Name, Strict, Text


class Hello(Struct, tag="hello"):
    protocol: int
    token: str
    client: Literal["tabletop", "console", "overlay", "preview", "player"]
    after: Seq | None = None


class Pair(Struct, tag="pair"):
    protocol: int
    name: Name
    table: Text = ""


class SignIn(Struct, tag="sign_in"):
    ticket: str


Greeting = Hello | Pair | SignIn


class AskRecap(Query, frozen=True, tag="recap"):
    spoilers: bool = False
    before: Seq | None = None
    format: Literal["markdown", "csv", "jsonl"] | None = None
    stream_start: Seq | None = None


class AskTokens(Query, frozen=True, tag="tokens"):
    replace: Literal["gm", "viewer"] | None = None


class Approve(Query, frozen=True, tag="approve"):
    code: Id
    allow: bool


class SampleAlert(Query, frozen=True, tag="test_alert"):
    pass


class AskPresence(Query, frozen=True, tag="presence"):
    pass


class AskCheckup(Query, frozen=True, tag="checkup"):
    tabletop: bool = True


class InstallModule(Query, frozen=True, tag="install_module"):
    folder: Text | None = None


class AskRoll20Script(Query, frozen=True, tag="roll20_script"):
    pass


class Notice(Strict, frozen=True, tag_field="type"):
    """A message that has no id, and gets no error."""


class Renew(Notice, frozen=True, tag="heartbeat"):
    sent: float = 0


class Applied(Notice, frozen=True, tag="applied"):
    seq: Seq


class TabletopReport(Notice, frozen=True, tag="report"):
    platform: Text = ""
    platform_version: Text = ""
    system: Text = ""
    system_version: Text = ""
    version: Text = ""
    world: Text = ""
    keeps_time: bool = True
    """False if the tabletop sends no `clock`, so that the console keeps the time."""
    mod_ok: bool | None = None
    """For Roll20: whether the Mod script answers with the current key."""
    problems: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()


class OverlayReport(Notice, frozen=True, tag="overlay_report"):
    """What an overlay's address says. From then on it is sent `styling`."""

    design: Id | None = None
    view: View | None = None


REQUESTS: tuple[type[Request | Notice], ...] = (
    *(action for system in SYSTEMS for action in system.actions),
    *(Rest, Adjust, EndSpell),
    *TABLE_CHANGES,
    *Query.__subclasses__(),
    *Notice.__subclasses__(),
)
