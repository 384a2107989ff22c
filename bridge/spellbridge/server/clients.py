"""One admitted connection, and sending to connections without waiting for them."""

import asyncio
import time
from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection, broadcast

from spellbridge.protocol.requests import TabletopReport
from spellbridge.server.roles import Role, Sender

# A client with this much unread is dropped. It loses nothing, since it catches up when it reconnects.
MAX_UNREAD_BYTES = 8 * 1024 * 1024
MAX_VIEWER_UNREAD_BYTES = 256 * 1024
# With this much unread, a client's own requests wait, for up to `STALL_SECONDS`.
BEHIND_BYTES = 512 * 1024
STALL_SECONDS = 30

Sockets = tuple[ServerConnection, ...]

# The event loop keeps only weak references to its tasks.
_closing: set[asyncio.Task[None]] = set()


@dataclass(eq=False, slots=True, kw_only=True)
class Client:
    socket: ServerConnection
    sender: Sender
    credential: str
    """Which token let it in: `gm`, `viewer` or the id of an invitation."""
    kind: str
    """The `client` of its hello, or `feed`."""
    report: TabletopReport | None = None

    @property
    def is_gm(self) -> bool:
        return self.sender.role in (Role.GM, Role.INVITED_GM)

    @property
    def unread_bytes(self) -> int:
        return self.socket.transport.get_write_buffer_size()

    async def has_caught_up(self) -> bool:
        """Wait until the client has read most of what it was sent. One that has stopped reading is dropped."""
        transport, deadline = self.socket.transport, time.monotonic() + STALL_SECONDS
        while not transport.is_closing() and self.unread_bytes > BEHIND_BYTES:
            if time.monotonic() > deadline:
                transport.abort()
            await asyncio.sleep(0.005)
        return not transport.is_closing()

    def close(self, code: int, reason: str) -> None:
        closing = asyncio.create_task(close_socket(self.socket, code, reason))
        _closing.add(closing)
        closing.add_done_callback(_closing.discard)


async def close_socket(socket: ServerConnection, code: int, reason: str) -> None:
    # A close frame holds 123 bytes of reason.
    await socket.close(code, reason.encode()[:123].decode(errors="ignore"))


def deliver(sockets: Sockets, message: bytes, max_unread: int = MAX_UNREAD_BYTES) -> None:
    """Never waits, so a client that stops reading slows nobody."""
    reading = []
    for socket in sockets:
        transport = socket.transport
        if transport.is_closing():
            continue
        if transport.get_write_buffer_size() > max_unread:
            transport.abort()
        else:
            reading.append(socket)
    broadcast(reading, message, text=True)
