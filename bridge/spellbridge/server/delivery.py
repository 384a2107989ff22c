"""Sending to connections without waiting for them, so that a client that reads slowly slows nobody else."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from spellbridge.server.long_messages import PIECE_BYTES, Frame, LongMessage
from spellbridge.slices import Slices

# A client with this much unread is dropped. It loses nothing, since it catches up when it reconnects.
MAX_UNREAD_BYTES = 8 * 1024 * 1024
MAX_VIEWER_UNREAD_BYTES = 256 * 1024
# With this much unread, a client's own requests wait.
BEHIND_BYTES = PIECE_BYTES
STALL_SECONDS = 30

Sockets = tuple[ServerConnection, ...]


class _Queue:
    """The messages of a connection that is being sent a long one, or very many. Nothing may come between them."""

    def __init__(self, first: Sequence[Frame]) -> None:
        self.first = first
        """What the queue was started for. Its size is not the client's fault."""
        self.later: deque[Frame] = deque()
        self.waiting_bytes = 0
        """Of the later messages."""


_queues: dict[ServerConnection, _Queue] = {}
# The event loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


def deliver(sockets: Sockets, message: Frame, max_unread: int = MAX_UNREAD_BYTES) -> None:
    if isinstance(message, bytes) and len(message) <= PIECE_BYTES:
        broadcast(_ready_for(sockets, message, max_unread), message, text=True)
    else:
        for socket in sockets:
            _enqueue(socket, [message], len(message), max_unread)


def _ready_for(sockets: Sockets, message: bytes, max_unread: int) -> Iterator[ServerConnection]:
    """Those that can be sent it at once. It waits for each of the others, or that one is dropped."""
    for socket in sockets:
        transport = socket.transport
        if socket in _queues or transport.is_closing() or transport.get_write_buffer_size() > max_unread:
            _enqueue(socket, [message], len(message), max_unread)
        else:
            yield socket


def deliver_in_turns(sockets: Sockets, messages: list[bytes], max_unread: int = MAX_UNREAD_BYTES) -> None:
    """As `deliver`, for so many messages that other tables must have turns between them."""
    size = sum(map(len, messages))
    for socket in sockets:
        _enqueue(socket, messages, size, max_unread)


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


def _enqueue(socket: ServerConnection, messages: Sequence[Frame], size: int, max_unread: int) -> None:
    transport, queue = socket.transport, _queues.get(socket)
    if transport.is_closing() or (queue.waiting_bytes if queue else transport.get_write_buffer_size()) > max_unread:
        transport.abort()
    elif queue:
        queue.later += messages
        queue.waiting_bytes += size
    else:
        _queues[socket] = _Queue(messages)
        _start(_send_queue(socket))


def _start(work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _send_queue(socket: ServerConnection) -> None:
    queue, loop, slices = _queues[socket], asyncio.get_running_loop(), Slices()

    async def pieces(message: Frame) -> AsyncIterator[bytes]:
        for piece in (LongMessage([message]) if isinstance(message, bytes) else message).pieces():
            limit.reschedule(loop.time() + STALL_SECONDS)
            yield piece
            await asyncio.sleep(0)
            await slices.pause()

    try:
        async with asyncio.timeout(None) as limit:
            for message in queue.first:
                await socket.send(pieces(message), text=True)
            while queue.later:
                message = queue.later.popleft()
                queue.waiting_bytes -= len(message)
                await socket.send(pieces(message), text=True)
    except (ConnectionClosed, TimeoutError):
        socket.transport.abort()
    finally:
        del _queues[socket]
