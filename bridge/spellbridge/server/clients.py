"""One admitted connection."""

from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection

from spellbridge.protocol.requests import TabletopReport
from spellbridge.server.roles import Role, Sender


@dataclass(eq=False, slots=True, kw_only=True)
class Client:
    socket: ServerConnection
    sender: Sender
    credential: str
    """Which token let it in: `gm`, `viewer` or the id of an invitation."""
    kind: str
    """The `client` of its hello, or `feed`."""
    report: TabletopReport | None = None
    gets_heartbeats: bool = False
    """Not before its welcome, which must come first, and never for a feed."""

    @property
    def is_gm(self) -> bool:
        return self.sender.role in (Role.GM, Role.INVITED_GM)
