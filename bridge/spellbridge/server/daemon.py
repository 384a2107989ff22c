"""The daemon's life: one data folder, one port, and the rooms of the tables in use."""

import asyncio
import errno
import gc
import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import structlog
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files.house_rules import RulesFile
from spellbridge.journal.database import is_damage
from spellbridge.journal.history import History
from spellbridge.journal.tables import TableRef
from spellbridge.journal.writer import Writer
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES
from spellbridge.protocol.requests import Hello, Pair, SignIn
from spellbridge.server import session, web
from spellbridge.server.door import Door, TurnedAway, token_in
from spellbridge.server.logbook import logging_to
from spellbridge.server.room import Guest, Room
from spellbridge.server.socket import Socket
from spellbridge.storage import open_storage
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.table import Table

_DAMAGED = "The journal is damaged. `spellbridge restore` brings back a backup."

log = structlog.get_logger()


@dataclass(frozen=True)
class Options:
    port: int
    host: str = "127.0.0.1"
    host_names: tuple[str, ...] = ()
    tls: ssl.SSLContext | None = None
    heartbeat_seconds: float = 2
    demo: bool = False
    temporary: bool = False


class Daemon:
    def __init__(self, folder: DataFolder, options: Options, writer: Writer) -> None:
        self.folder = folder
        self.options = options
        self.writer = writer
        self.door = Door(self)
        self._rooms: dict[int, Room] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def room(self, ref: TableRef) -> Room:
        """A table is read from the journal when it is first needed, so start-up reads none."""
        if ref.id not in self._rooms:
            table = await Table.load(History(self.writer, ref.id), RulesFile(self.folder.rules_file(ref)))
            self._rooms.setdefault(ref.id, Room(ref, table, self.options.heartbeat_seconds))
        return self._rooms[ref.id]

    def dismiss(self, socket: ServerConnection, code: int, reason: str) -> None:
        closing = asyncio.create_task(socket.close(code, reason))
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)

    async def connect(self, socket: ServerConnection) -> None:
        try:
            await self._greet(socket)
        except TurnedAway as fault:
            # A close frame holds 123 bytes of reason.
            await socket.close(fault.code, str(fault).encode()[:123].decode(errors="ignore"))
        except ConnectionClosed:
            pass
        except Exception as fault:
            log.exception("connection failed")
            reason = _DAMAGED if is_damage(fault) else f"Spellbridge failed. See {self.folder.log.name}."
            await socket.close(CloseCode.INTERNAL_ERROR, reason)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.options.heartbeat_seconds)
            for room in [room for room in self._rooms.values() if room.guests]:
                # One table's fault must not end every table's heartbeat.
                try:
                    room.beat()
                    await refresh_rules(room.table)
                except Exception:
                    log.exception("heartbeat failed", table=room.ref.name)

    async def _greet(self, socket: ServerConnection) -> None:
        target = socket.request.path if socket.request else ""
        if target.startswith("/feed"):
            await self._seat(socket, token_in(target), "feed", None)
            return
        match await self.door.greeting(socket):
            case Hello() as hello:
                await self._seat(socket, hello.token, hello.client, hello.after)
            case Pair() as pair:
                await self.door.pair(socket, pair)
            case SignIn() as sign_in:
                await self.door.sign_in(socket, sign_in)

    async def _seat(self, socket: ServerConnection, token: str, client: str, after: int | None) -> None:
        ref, role = self.door.admit(token)
        room, guest = await self.room(ref), Guest(cast(Socket, socket), role, client)
        room.guests.add(guest)
        try:
            if guest.is_viewer:
                await session.serve_viewer(room, guest)
            else:
                log.info("connected", table=ref.name, client=client)
                await session.serve_gm(self, room, guest, after)
        finally:
            room.leave(guest)

    def _commit_failed(self, fault: Exception) -> None:
        """Answer nobody and reload from disk. Clients reconnect and send the same ids again."""
        log.error("commit failed", fault=str(fault))
        reason = _DAMAGED if is_damage(fault) else f"The journal could not be written: {fault}"[:100]
        rooms, self._rooms = self._rooms, {}
        for room in rooms.values():
            # No console could approve these any more.
            while room.pairings:
                room.pairings.popitem()[1][1].set_result(False)
            guests, room.guests = room.guests, set()
            for guest in guests:
                self.dismiss(guest.socket, CloseCode.INTERNAL_ERROR, reason)


@asynccontextmanager
async def running(folder: DataFolder, options: Options) -> AsyncIterator[str]:
    """Serve the folder, and give the address at which this computer reaches the daemon."""
    async with open_storage(folder, lambda fault: daemon._commit_failed(fault)) as writer:
        daemon: Daemon = Daemon(folder, options, writer)
        async with AsyncExitStack() as stack:
            stack.enter_context(logging_to(folder.log))
            servers = [await _listen(daemon, options.port)]
            stack.push_async_callback(_close, servers)
            port = next(iter(servers[0].sockets)).getsockname()[1]
            for chore in (daemon.keep_time(), _keep_listening(daemon, servers, port)):
                stack.callback(asyncio.create_task(chore).cancel)
            loop = asyncio.get_running_loop()
            stack.callback(loop.set_exception_handler, loop.get_exception_handler())
            loop.set_exception_handler(_log_loop_fault)

            host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(options.host, options.host)
            address = f"{'https' if options.tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
            log.info("serving", address=address)
            # What start-up made lives for ever, and requests leave no cycles, so the collector can rest.
            gc.freeze()
            gc.set_threshold(20_000)
            yield address


def _log_loop_fault(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio reports every connection that is reset, and would do so in the GM's window."""
    log.error(context["message"], exc_info=context.get("exception"))


async def _keep_listening(daemon: Daemon, servers: list[Server], port: int) -> None:
    """On Windows, asyncio closes the listening socket if a client hangs up while it is being accepted."""
    while True:
        await asyncio.sleep(daemon.options.heartbeat_seconds)
        if all(socket.fileno() < 0 for socket in servers[-1].sockets):
            with suppress(UserError):
                servers.append(await _listen(daemon, port))


async def _close(servers: list[Server]) -> None:
    for server in servers:
        server.close()
    # A browser's idle preconnection would hold this up until its handshake timed out.
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(server.wait_closed() for server in servers)), 2)


async def _listen(daemon: Daemon, port: int) -> Server:
    options = daemon.options
    try:
        return await serve(
            daemon.connect,
            options.host,
            port,
            ssl=options.tls,
            process_request=partial(web.respond, daemon),
            create_connection=Socket,
            max_size=MAX_MESSAGE_BYTES,
            compression=None,
            server_header=None,
            close_timeout=1,
            backlog=1024,
        )
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} is in use by another program. Stop it, or use --port.") from fault
        cause = fault.strerror or fault
        raise UserError(f"Spellbridge cannot listen on {options.host}: {cause}. Check --host and --port.") from fault
