"""The connections of one table, and the only way that anything is sent to them."""

import asyncio
import time
from dataclasses import dataclass, field

from msgspec import Struct
from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN

from spellbridge.journal.history import Row
from spellbridge.journal.tables import TableRef
from spellbridge.protocol.codec import encode
from spellbridge.protocol.messages import Heartbeat, Lease, PairingShown, Presence, Tabletop
from spellbridge.protocol.requests import TabletopReport
from spellbridge.server.socket import Socket
from spellbridge.table.table import Table

# A client with this much unread is dropped. It loses nothing: it catches up when it reconnects.
GM_UNREAD_BYTES = 8 * 1024 * 1024
VIEWER_UNREAD_BYTES = 256 * 1024
HEARTBEATS_PER_LEASE = 3

Sockets = tuple[ServerConnection, ...]
_HEARTBEAT = encode(Heartbeat())


def deliver(sockets: Sockets, message: bytes, most_unread: int) -> None:
    """Never waits, so a client that stops reading slows nobody. Without compression, one frame suits all."""
    frame = Frame(Opcode.TEXT, message).serialize(mask=False)
    for socket in sockets:
        transport = socket.transport
        if socket.protocol.state is not OPEN or transport.is_closing():
            continue
        if transport.get_write_buffer_size() > most_unread:
            transport.abort()
        else:
            transport.write(frame)


@dataclass(eq=False, slots=True)
class Guest:
    socket: Socket
    role: str
    """That of the token."""
    client: str
    """As in a hello, or `feed`."""
    report: TabletopReport | None = None

    @property
    def is_viewer(self) -> bool:
        return self.role == "viewer" or self.client in ("overlay", "preview", "feed")


@dataclass(eq=False)
class Room:
    ref: TableRef
    table: Table
    heartbeat_seconds: float
    guests: set[Guest] = field(default_factory=set)
    """One who is taken out, by a new token or a failed commit, is served no further."""
    # Tuples, so that a frame which waits for its commit goes only to those who were there when it was made.
    gms: Sockets = ()
    viewers: Sockets = ()
    pairings: dict[str, tuple[PairingShown, asyncio.Future[bool]]] = field(default_factory=dict)
    _consoles: Sockets = ()
    _acting: Guest | None = None
    _lease_ends: float = 0

    def __post_init__(self) -> None:
        self.table.publish = self._publish

    def _publish(self, row: Row, viewer_frames: tuple[bytes, ...]) -> None:
        self.post(self.gms, row.body)
        if self.viewers:
            for frame in viewer_frames:
                self.tell_viewers(frame)

    def post(self, sockets: Sockets, frame: bytes, most_unread: int = GM_UNREAD_BYTES) -> None:
        """Send a frame once everything that it may rest on is committed."""
        self.table.history.when_saved(deliver, sockets, frame, most_unread)

    def tell(self, guest: Guest, message: Struct) -> None:
        self.post((guest.socket,), encode(message), VIEWER_UNREAD_BYTES if guest.is_viewer else GM_UNREAD_BYTES)

    def tell_viewers(self, frame: bytes) -> None:
        self.post(self.viewers, frame, VIEWER_UNREAD_BYTES)

    def enter(self, guest: Guest) -> None:
        """From now on the guest gets the live frames."""
        if guest.is_viewer:
            self.viewers += (guest.socket,)
        else:
            self.gms += (guest.socket,)
            if guest.client == "console":
                self._consoles += (guest.socket,)
        self.announce()

    def leave(self, guest: Guest) -> None:
        self.guests.discard(guest)
        self.gms, self.viewers, self._consoles = (
            tuple([socket for socket in group if socket is not guest.socket]) if guest.socket in group else group
            for group in (self.gms, self.viewers, self._consoles)
        )
        if guest is self._acting:
            self._acting = None
            # Standing-by tabs answer a heartbeat by claiming the lease.
            self.post(self.gms, _HEARTBEAT)
        self.announce()

    def renew_lease(self, guest: Guest, sent: float) -> None:
        """The tabletop counts the lease from before it asked, so it always ends there first."""
        now, seconds = time.monotonic(), HEARTBEATS_PER_LEASE * self.heartbeat_seconds
        if guest.client == "tabletop" and (self._acting in (None, guest) or now > self._lease_ends):
            taken_over = self._acting is not guest
            self._acting, self._lease_ends = guest, now + seconds
            if taken_over:
                self.announce()
        self.tell(guest, Lease(self._acting is guest, sent, int(seconds * 1000)))

    def beat(self) -> None:
        # A client that is still taking in a long answer needs no heartbeat, and must not be dropped by one.
        idle = [g.socket for g in self.guests if g.client != "feed" and not g.socket.transport.get_write_buffer_size()]
        self.post(tuple(idle), _HEARTBEAT)
        if self._acting and time.monotonic() > self._lease_ends:
            self._acting = None
            self.announce()

    def presence(self, id: str | None = None) -> Presence:
        tabletops = [guest for guest in self.guests if guest.client == "tabletop" and not guest.is_viewer]
        pairings = [shown for shown, _ in self.pairings.values()]
        overlays = sum(guest.is_viewer and guest.client != "preview" for guest in self.guests)
        return Presence([Tabletop(g is self._acting, g.report) for g in tabletops], overlays, pairings, id)

    def announce(self) -> None:
        if self._consoles:
            self.post(self._consoles, encode(self.presence()))
