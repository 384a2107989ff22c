"""What the daemon sends about connections, set-up and refused requests."""

from msgspec import Struct

from spellbridge.protocol.base import FromDaemon
from spellbridge.protocol.invitations import Invitation, ReferralShown
from spellbridge.protocol.requests import TabletopReport
from spellbridge.protocol.stream import SetupState, Source
from spellrules.errors import Choice, Option


class Welcome(FromDaemon, tag="welcome"):
    seq: int
    role: str
    table: str
    version: str
    key: str = ""
    demo: bool = False
    name: str | None = None
    """The name on the invitation, for an invited client."""
    casters: tuple[str, ...] | None = None
    own_dice: bool = False


class Pairing(FromDaemon, tag="pairing"):
    code: str


class Paired(FromDaemon, tag="paired"):
    token: str
    table: str


class Asked(FromDaemon, tag="question"):
    id: str
    message: str
    field: str
    options: list[Option]


class Error(FromDaemon, tag="error"):
    id: str | None
    code: str
    message: str
    waivable: bool = False
    choices: list[Choice] | None = None
    """With the code `outdated`: the choices that work now."""


class Tokens(FromDaemon, tag="tokens"):
    gm_token: str
    """Empty for an invited GM."""
    viewer_token: str
    id: str | None = None


class Script(FromDaemon, tag="script"):
    id: str
    text: str


class Tabletop(Struct):
    acting: bool
    report: TabletopReport | None


class PairingShown(Struct):
    code: str
    name: str
    origin: str


class Presence(FromDaemon, tag="presence"):
    tabletops: list[Tabletop]
    overlays: int
    feeds: int
    pairings: list[PairingShown]
    invitations: list[Invitation]
    referrals: list[ReferralShown]
    sources: list[Source] = []
    setup: SetupState | None = None
    """For GMs."""
    id: str | None = None


class Finding(Struct):
    id: str
    name: str
    ok: bool
    text: str


class Checkup(FromDaemon, tag="checkup"):
    id: str
    checks: list[Finding]


class Heartbeat(FromDaemon, tag="heartbeat"):
    pass


class RulesChanged(FromDaemon, tag="rules_changed"):
    """For the acting tabletop, which must then read the state again. A table's first rules book no entry."""


class Lease(FromDaemon, tag="lease"):
    acting: bool
    sent: float
    ms: int
