"""Everything before a connection is trusted: its first message, its token, and the limits on trying."""

import asyncio
import ipaddress
import secrets
import time
from collections import deque
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, urlsplit

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection

from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.journal.tables import TableRef
from spellbridge.protocol import codec
from spellbridge.protocol.constants import PROTOCOL, Close
from spellbridge.protocol.messages import Paired, Pairing, PairingShown
from spellbridge.protocol.requests import Greeting, Hello, Pair, SignIn

if TYPE_CHECKING:
    from spellbridge.server.daemon import Daemon

HELLO_SECONDS = 5
PAIRING_SECONDS = 300
MAX_SILENT = 2000
MAX_PAIRINGS_WAITING = 5
FAILURES_A_MINUTE = 60
PAIRINGS_A_MINUTE = 20

log = structlog.get_logger()
_greetings: msgspec.json.Decoder[Greeting] = msgspec.json.Decoder(Greeting)


class TurnedAway(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._recent: deque[float] = deque(maxlen=per_minute)

    def count(self, what: str) -> None:
        now = time.monotonic()
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 60:
            raise TurnedAway(Close.TOO_MANY, f"Too many {what}. Wait a minute.")
        self._recent.append(now)


class Door:
    def __init__(self, daemon: "Daemon") -> None:
        self._daemon = daemon
        self._silent: dict[ServerConnection, None] = {}
        self._failures = RateLimit(FAILURES_A_MINUTE)
        self._pairings = RateLimit(PAIRINGS_A_MINUTE)

    async def greeting(self, socket: ServerConnection) -> Greeting:
        if len(self._silent) >= MAX_SILENT:
            # The longest silent goes, so that a crowd of them cannot keep the GM out.
            oldest = next(iter(self._silent))
            del self._silent[oldest]
            oldest.transport.abort()
        self._silent[socket] = None
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                greeting = _greetings.decode(await socket.recv(decode=False))
        except TimeoutError:
            raise TurnedAway(Close.SILENT, "The client speaks first: send a hello.") from None
        except codec.UNREADABLE as fault:
            # The fault may quote what was sent, which may be a token.
            field = str(fault).rpartition(" - at ")[2] if " - at `$" in str(fault) else "its fields"
            raise TurnedAway(Close.BAD_HELLO, f"The first message must be a valid hello: check {field}.") from None
        finally:
            self._silent.pop(socket, None)
        if isinstance(greeting, Hello | Pair) and greeting.protocol != PROTOCOL:
            raise TurnedAway(Close.BAD_HELLO, f"This Spellbridge speaks protocol {PROTOCOL}. Update the older side.")
        return greeting

    def admit(self, token: str) -> tuple[TableRef, str]:
        """A right token always gets in. Otherwise any web page could lock the GM out by guessing."""
        if admitted := tables.admit(self._daemon.writer.reader, token):
            return admitted
        raise self._failed("The token is wrong. Pair again.")

    async def sign_in(self, socket: ServerConnection, greeting: SignIn) -> None:
        table = tables.ticket_table(self._daemon.writer.reader, greeting.ticket)
        if table is None:
            raise self._failed("That link was used or has run out. Start Spellbridge again for a new one.")
        with self._daemon.folder.transaction() as database:
            tables.void_ticket(database, greeting.ticket)
        await self._hand_over(socket, table)

    async def pair(self, socket: ServerConnection, greeting: Pair) -> None:
        self._pairings.count("pairing requests")
        try:
            room = await self._daemon.room(tables.find_table(self._daemon.writer.reader, greeting.table.strip()))
        except UserError as fault:
            raise TurnedAway(Close.BAD_HELLO, str(fault)) from None
        if len(room.pairings) >= MAX_PAIRINGS_WAITING:
            raise TurnedAway(Close.TOO_MANY, "Too many pairing requests are waiting. Decline some in the console.")
        while (code := f"{secrets.randbelow(1000):03} {secrets.randbelow(1000):03}") in room.pairings:
            pass
        verdict: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        gone = asyncio.ensure_future(socket.wait_closed())
        room.pairings[code] = (PairingShown(code, greeting.name, header(socket, "Origin")[:200]), verdict)
        try:
            room.announce()
            await socket.send(codec.encode(Pairing(code)), text=True)
            either: list[asyncio.Future[bool] | asyncio.Future[None]] = [verdict, gone]
            await asyncio.wait(either, timeout=PAIRING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            room.pairings.pop(code, None)
            room.announce()
        if not (verdict.done() and verdict.result()):
            raise TurnedAway(Close.DECLINED, "The pairing was not approved.")
        log.info("paired", table=room.ref.name, name=greeting.name)
        await self._hand_over(socket, room.ref)

    async def _hand_over(self, socket: ServerConnection, table: TableRef) -> None:
        token = tables.tokens(self._daemon.writer.reader, table)["gm"]
        await socket.send(codec.encode(Paired(token, table.name)), text=True)

    def _failed(self, reason: str) -> TurnedAway:
        self._failures.count("failed attempts")
        log.warning("turned away", reason=reason)
        return TurnedAway(Close.WRONG_TOKEN, reason)


def header(socket: ServerConnection, name: str) -> str:
    """Empty if it is missing or repeated."""
    values = socket.request.headers.get_all(name) if socket.request else []
    return values[0] if len(values) == 1 else ""


def token_in(target: str) -> str:
    return parse_qs(target.partition("?")[2]).get("token", [""])[0]


def is_local(socket: ServerConnection) -> bool:
    """A reverse proxy also dials from loopback, but under a public host name."""
    host = urlsplit(f"//{header(socket, 'Host')}").hostname
    on_loopback = ipaddress.ip_address(socket.remote_address[0]).is_loopback
    return on_loopback and host in ("127.0.0.1", "localhost", "::1") and not header(socket, "X-Forwarded-For")
