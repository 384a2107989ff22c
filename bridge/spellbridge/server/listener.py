"""The daemon's port: on the address that it was started with and, if the GM says so, on the home network."""

import asyncio
import errno
import ipaddress
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from spellbridge.errors import UserError
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES
from spellbridge.server import home_network

# The host names that stand for every address, each with the one by which this computer reaches itself.
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}

OnSocket = Callable[[ServerConnection], Awaitable[None]]
OnRequest = Callable[[ServerConnection, Request], Awaitable[Response | None]]


class Listener:
    def __init__(self, host: str, port: int, *, tls: ssl.SSLContext | None, switch_file: Path | None) -> None:
        """`switch_file` exists while the home network is let in. With None, it never is."""
        self._host, self._port = host, port
        self.tls = tls
        self._switch_file = switch_file
        self.is_fixed = not _is_loopback(host)
        """The daemon was told where to listen, so the switch does not apply."""
        self.is_open = self.is_fixed or bool(switch_file and switch_file.exists())
        self._servers: dict[str, Server] = {}
        self._replaced: list[tuple[str, Server]] = []
        """Servers that no longer accept, though their connections go on."""
        self._home_hosts: list[str] = []
        self._changing = asyncio.Lock()

    @property
    def address(self) -> str:
        """The one by which this computer reaches the daemon."""
        return self._address_at(_EVERY_ADDRESS.get(self._host, self._host))

    @property
    def network_addresses(self) -> list[str]:
        """Those by which other devices reach the daemon."""
        if self._host in _EVERY_ADDRESS:
            return [self._address_at(host) for host in self._home_hosts]
        hosts = [self._host] if self.is_fixed else [host for host in self._home_hosts if host in self._servers]
        return [self._address_at(host) for host in hosts]

    async def start(self, on_socket: OnSocket, on_request: OnRequest) -> None:
        self._on_socket, self._on_request = on_socket, on_request
        await self._listen(self._host)
        self._port = next(iter(self._servers[self._host].sockets)).getsockname()[1]
        await self.refresh()

    async def set_open(self, is_open: bool) -> None:
        if self.is_fixed or self._switch_file is None:
            raise UserError("The way that Spellbridge was started decides who can connect. See its --host option.")
        note = "While this file exists, devices on the home network can reach Spellbridge.\n"
        try:
            if is_open:
                await asyncio.to_thread(self._switch_file.write_text, note, encoding="utf-8")
            else:
                await asyncio.to_thread(self._switch_file.unlink, missing_ok=True)
        except OSError as fault:
            raise UserError(f"The choice could not be saved in {self._switch_file}: {fault.strerror}.") from fault
        self.is_open = is_open
        await self.refresh()

    async def refresh(self) -> None:
        """Listen wherever that is wanted now. A laptop's address changes when it joins another network."""
        async with self._changing:
            self._home_hosts = await asyncio.to_thread(home_network.addresses) if self.is_open else []
            wanted = [self._host, *([] if self.is_fixed else self._home_hosts)]
            for host, server in list(self._servers.items()):
                if host not in wanted:
                    self._servers.pop(host).close()
                # On Windows, asyncio closes the listening socket if a client hangs up while it is being accepted.
                elif all(socket.fileno() < 0 for socket in server.sockets):
                    self._replaced.append((host, self._servers.pop(host)))
            for host, server in self._replaced:
                if host not in wanted:
                    server.close()
            for host in wanted:
                if host not in self._servers:
                    with suppress(UserError):
                        await self._listen(host)

    async def close(self) -> None:
        servers = [*self._servers.values(), *(server for _, server in self._replaced)]
        for server in servers:
            server.close()
        # A browser's idle preconnection would hold this up until its handshake timed out.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(server.wait_closed() for server in servers)), 2)

    async def _listen(self, host: str) -> None:
        try:
            self._servers[host] = await serve(
                self._on_socket,
                host,
                self._port,
                ssl=self.tls,
                process_request=self._on_request,
                max_size=MAX_MESSAGE_BYTES,
                compression=None,
                server_header=None,
                close_timeout=1,
                backlog=1024,
            )
        except OSError as fault:
            if fault.errno == errno.EADDRINUSE:
                raise UserError(f"Port {self._port} is in use by another program. Stop it, or use --port.") from fault
            cause = fault.strerror or fault
            raise UserError(f"Spellbridge cannot listen on {host}: {cause}. Check --host and --port.") from fault

    def _address_at(self, host: str) -> str:
        return f"{'https' if self.tls else 'http'}://{f'[{host}]' if ':' in host else host}:{self._port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
