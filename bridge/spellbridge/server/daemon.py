"""The daemon's life: it joins the parts, hands each connection to them, and stops them in order."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from spellbridge.data_folder import DataFolder
from spellbridge.journal.database import is_damage
from spellbridge.journal.writer import Writer
from spellbridge.protocol.requests import Hello, Pair, SignIn
from spellbridge.server import session
from spellbridge.server.authenticator import Authenticator, Rejected
from spellbridge.server.delivery import close_socket
from spellbridge.server.handlers import Context
from spellbridge.server.handshake import token_in
from spellbridge.server.listener import Listener
from spellbridge.server.log_file import logging_to
from spellbridge.server.open_tables import OpenTables
from spellbridge.server.storage import open_storage
from spellbridge.server.web import WebSite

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
    """It serves one command, so it publishes no address and never opens to the home network."""


@asynccontextmanager
async def running(folder: DataFolder, options: Options) -> AsyncIterator[str]:
    """Serve the folder, and give the address at which this computer reaches the daemon."""
    tables: OpenTables | None = None

    def on_failed_commit(fault: Exception) -> None:
        log.error("commit failed", fault=str(fault))
        if tables:
            tables.abandon(_DAMAGED if is_damage(fault) else f"The journal could not be written: {fault}")

    async with AsyncExitStack() as stack:
        folder.make()
        stack.enter_context(logging_to(folder.log))
        writer = await stack.enter_async_context(open_storage(folder, on_failure=on_failed_commit))
        loop = asyncio.get_running_loop()
        stack.callback(loop.set_exception_handler, loop.get_exception_handler())
        loop.set_exception_handler(_log_loop_fault)

        tables = OpenTables(folder, writer, heartbeat_seconds=options.heartbeat_seconds)
        authenticator = Authenticator(writer, tables)
        switch_file = None if options.temporary else folder.path / "home-network"
        listener = Listener(options.host, options.port, tls=options.tls, switch_file=switch_file)
        site = WebSite(authenticator, host_names=options.host_names, tls=bool(options.tls), demo=options.demo)
        stack.push_async_callback(listener.close)
        await listener.start(_Connections(authenticator, writer, listener, demo=options.demo).serve, site.respond)
        repeated: list[Callable[[], Awaitable[None]]] = [tables.heartbeat, listener.refresh]
        if not options.temporary:
            repeated.append(partial(_publish_address, folder, listener.address))
            await repeated[-1]()
        for work in repeated:
            stack.callback(asyncio.create_task(_repeat(work, options.heartbeat_seconds)).cancel)
        log.info("serving", address=listener.address)
        yield listener.address


@dataclass(frozen=True)
class _Connections:
    authenticator: Authenticator
    writer: Writer
    listener: Listener
    demo: bool

    async def serve(self, socket: ServerConnection) -> None:
        try:
            await self._greet(socket)
        except Rejected as rejection:
            await close_socket(socket, rejection.code, str(rejection))
        except ConnectionClosed:
            pass
        except Exception as fault:
            log.exception("connection failed")
            reason = _DAMAGED if is_damage(fault) else "Spellbridge failed. See spellbridge.log."
            await close_socket(socket, CloseCode.INTERNAL_ERROR, reason)

    async def _greet(self, socket: ServerConnection) -> None:
        target = socket.request.path if socket.request else ""
        if target.startswith("/feed"):
            await self._admit(socket, token_in(target), kind="feed", after=None)
            return
        match await self.authenticator.greeting(socket):
            case Hello() as hello:
                await self._admit(socket, hello.token, kind=hello.client, after=hello.after)
            case Pair() as pair:
                await self.authenticator.pair(socket, pair)
            case SignIn() as sign_in:
                await self.authenticator.sign_in(socket, sign_in)

    async def _admit(self, socket: ServerConnection, token: str, *, kind: str, after: int | None) -> None:
        live, client = await self.authenticator.admit(socket, token, kind)
        if client.is_gm:
            log.info("connected", table=live.ref.name, client=kind)
        context = Context(client=client, live=live, writer=self.writer, listener=self.listener)
        await session.serve(context, after=after, demo=self.demo)


async def _publish_address(folder: DataFolder, address: str) -> None:
    """Other commands find the daemon by this file, so it is written again if it is deleted."""
    with suppress(OSError):
        if not folder.address.exists():
            folder.address.write_text(address, encoding="utf-8")


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
        except Exception:
            log.exception("a repeated task failed")


def _log_loop_fault(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio reports every connection that is reset, and would do so in the GM's window."""
    log.error(context["message"], exc_info=context.get("exception"))
