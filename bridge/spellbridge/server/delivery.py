"""Sending to connections without waiting for them, so that a client that reads slowly slows nobody else."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Coroutine

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

# A client with this much unread is dropped. It loses nothing, since it catches up when it reconnects.
MAX_UNREAD_BYTES = 8 * 1024 * 1024
MAX_VIEWER_UNREAD_BYTES = 256 * 1024
# With this much unread, a client's own requests wait. A longer message is sent in pieces of this size.
BEHIND_BYTES = 512 * 1024
STALL_SECONDS = 30

Sockets = tuple[ServerConnection, ...]


class _Queue:
    """The messages of a connection that is being sent a long one. Nothing may come between its pieces."""

    def __init__(self, first: bytes) -> None:
        self.messages = deque([first])
        self.waiting_bytes = 0
        """Of the messages behind the one that is being sent."""


_queues: dict[ServerConnection, _Queue] = {}
# The event loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


def deliver(sockets: Sockets, message: bytes, max_unread: int = MAX_UNREAD_BYTES) -> None:
    ready = []
    for socket in sockets:
        transport, queue = socket.transport, _queues.get(socket)
        if transport.is_closing():
            continue
        if (queue.waiting_bytes if queue else transport.get_write_buffer_size()) > max_unread:
            transport.abort()
        elif queue:
            queue.messages.append(message)
            queue.waiting_bytes += len(message)
        elif len(message) > BEHIND_BYTES:
            _queues[socket] = _Queue(message)
            _start(_send_queue(socket))
        else:
            ready.append(socket)
    broadcast(ready, message, text=True)


def unread_bytes(socket: ServerConnection) -> int:
    if queue := _queues.get(socket):
        return BEHIND_BYTES + 1 + queue.waiting_bytes
    return 0 if socket.transport.is_closing() else socket.transport.get_write_buffer_size()


async def has_caught_up(socket: ServerConnection) -> bool:
    """Wait until the client has read most of what it was sent. One that has stopped reading is dropped."""
    deadline = time.monotonic() + STALL_SECONDS
    while unread_bytes(socket) > BEHIND_BYTES:
        if socket in _queues:
            # Each piece of a long message has a time limit of its own.
            deadline = time.monotonic() + STALL_SECONDS
        elif time.monotonic() > deadline:
            socket.transport.abort()
        await asyncio.sleep(0.005)
    return not socket.transport.is_closing()


async def close_socket(socket: ServerConnection, code: int, reason: str) -> None:
    # A close frame holds 123 bytes of reason.
    await socket.close(code, reason.encode()[:123].decode(errors="ignore"))


def close_soon(socket: ServerConnection, code: int, reason: str) -> None:
    _start(close_socket(socket, code, reason))


def _start(work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _send_queue(socket: ServerConnection) -> None:
    queue, loop = _queues[socket], asyncio.get_running_loop()

    async def pieces(message: bytes) -> AsyncIterator[memoryview]:
        for start in range(0, len(message), BEHIND_BYTES):
            limit.reschedule(loop.time() + STALL_SECONDS)
            yield memoryview(message)[start : start + BEHIND_BYTES]
            await asyncio.sleep(0)

    try:
        async with asyncio.timeout(None) as limit:
            while queue.messages:
                await socket.send(pieces(queue.messages.popleft()), text=True)
                queue.waiting_bytes -= len(queue.messages[0]) if queue.messages else 0
    except (ConnectionClosed, TimeoutError):
        socket.transport.abort()
    finally:
        del _queues[socket]
