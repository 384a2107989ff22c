"""A connection with its own flow control. It leans on inner parts of `websockets`, whose major version is pinned."""

import asyncio

from websockets.asyncio.server import ServerConnection

BEHIND_BYTES = 512 * 1024
STALL_SECONDS = 30


class Socket(ServerConnection):
    @property
    def is_behind(self) -> bool:
        """Whether so much is unread that what the client asks for should wait."""
        return self.transport.get_write_buffer_size() > BEHIND_BYTES

    async def keeps_up(self) -> bool:
        """Wait until the client has read what it was sent. One that has stopped reading is dropped."""
        try:
            await asyncio.wait_for(self.drain(), STALL_SECONDS)
        except OSError:
            self.transport.abort()
        return not self.transport.is_closing()
