"""The messages about invited people: their invitations, the network that they come by, and what they ask of the GM."""

from typing import Annotated, Literal

from msgspec import Struct

from spellbridge.protocol.base import FromDaemon, Query
from spellrules.values import SHORT_LIST, Id, Name, Text

InvitedRole = Literal["player", "producer", "gm"]
CasterIds = Annotated[tuple[Id, ...], SHORT_LIST]


class Invite(Query, frozen=True, tag="invite"):
    role: InvitedRole
    name: Name
    casters: CasterIds = ()
    own_dice: bool = False
    """The player may enter the faces of her own dice."""


class ChangeInvite(Query, frozen=True, tag="change_invite"):
    """What is left out stays as it is."""

    invite: Id
    name: Name | None = None
    casters: CasterIds | None = None
    own_dice: bool | None = None


class Revoke(Query, frozen=True, tag="revoke"):
    invite: Id


class AskInviteLink(Query, frozen=True, tag="invite_link"):
    invite: Id
    address: Text | None = None
    """One of the `addresses` in the answer to `network`."""


class AskNetwork(Query, frozen=True, tag="network"):
    open: bool | None = None


class AskGm(Query, frozen=True, tag="ask_gm"):
    """A player passes a refusal to the GM. Without `refused`, she withdraws what she asked."""

    refused: Id | None = None
    """The id of her request that got a waivable error."""


class AnswerReferral(Query, frozen=True, tag="answer_referral"):
    referral: Id
    allow: bool


class Invited(FromDaemon, tag="invited"):
    id: str
    invite: str
    token: str


class InviteLink(FromDaemon, tag="invite_link"):
    id: str
    link: str
    qr: str
    """The link as a QR code: a `data:` address of an SVG picture."""
    reachable: bool
    """False if the link works only on the daemon's own computer."""


class Network(FromDaemon, tag="network"):
    id: str
    open: bool
    addresses: list[str]
    """Those by which other devices reach the daemon, the likeliest first."""
    fixed: bool
    """The daemon was started with `--host`, so the switch does not apply."""


class Invitation(Struct):
    invite: str
    role: str
    name: str
    casters: tuple[str, ...]
    own_dice: bool
    connected: int


class ReferralShown(Struct):
    """A refusal that waits for the GM's answer."""

    referral: str
    player: str
    caster: str
    what: str
    reason: str


class ReferralState(FromDaemon, tag="referral"):
    """Tells a player what has become of the refusal that she passed on."""

    state: Literal["none", "waiting", "allowed", "declined"]
    what: str = ""
