"""Everything before a connection is trusted: its first message, its token, and the limits on trying."""

import asyncio
import secrets
import time
from collections import deque
from sqlite3 import Connection

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection

from spellbridge.errors import UserError
from spellbridge.journal import invites, tables
from spellbridge.journal.tables import TableRef
from spellbridge.journal.writer import Writer
from spellbridge.protocol import codec
from spellbridge.protocol.constants import PROTOCOL, Close
from spellbridge.protocol.messages import Paired, Pairing, PairingShown
from spellbridge.protocol.requests import Greeting, Hello, Pair, SignIn
from spellbridge.server.clients import Client
from spellbridge.server.handshake import header
from spellbridge.server.live_table import LiveTable
from spellbridge.server.open_tables import OpenTables
from spellbridge.server.roles import Role, Sender

HELLO_SECONDS = 5
PAIRING_SECONDS = 300
MAX_SILENT = 2000
MAX_PAIRINGS_WAITING = 5
FAILURES_A_MINUTE = 60
PAIRINGS_A_MINUTE = 20

_INVITED_ROLES = {"gm": Role.INVITED_GM, "player": Role.PLAYER, "producer": Role.PRODUCER}
_WATCHING = ("overlay", "preview", "feed")

log = structlog.get_logger()
_greetings: msgspec.json.Decoder[Greeting] = msgspec.json.Decoder(Greeting)


class Rejected(Exception):
    """The connection is to be closed with this code and reason."""

    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._recent: deque[float] = deque(maxlen=per_minute)

    def count(self, what: str) -> None:
        now = time.monotonic()
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 60:
            raise Rejected(Close.TOO_MANY, f"Too many {what}. Wait a minute.")
        self._recent.append(now)


class Authenticator:
    def __init__(self, writer: Writer, open_tables: OpenTables) -> None:
        self._writer = writer
        self._tables = open_tables
        self._silent: dict[ServerConnection, None] = {}
        self._failures = RateLimit(FAILURES_A_MINUTE)
        self._pairings = RateLimit(PAIRINGS_A_MINUTE)

    async def greeting(self, socket: ServerConnection) -> Greeting:
        if len(self._silent) >= MAX_SILENT:
            # The longest silent is dropped, so that a crowd of silent connections cannot keep the GM out.
            oldest = next(iter(self._silent))
            del self._silent[oldest]
            oldest.transport.abort()
        self._silent[socket] = None
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                greeting = _greetings.decode(await socket.recv(decode=False))
        except TimeoutError:
            raise Rejected(Close.SILENT, "The client speaks first: send a hello.") from None
        except codec.UNREADABLE as fault:
            # The fault may quote what was sent, which may be a token.
            field = str(fault).rpartition(" - at ")[2] if " - at `$" in str(fault) else "its fields"
            raise Rejected(Close.BAD_HELLO, f"The first message must be a valid hello: check {field}.") from None
        finally:
            self._silent.pop(socket, None)
        if isinstance(greeting, Hello | Pair) and greeting.protocol != PROTOCOL:
            raise Rejected(Close.BAD_HELLO, f"This Spellbridge speaks protocol {PROTOCOL}. Update the older side.")
        return greeting

    async def admit(self, socket: ServerConnection, token: str, kind: str) -> tuple[LiveTable, Client]:
        """A right token gets in however many wrong ones were tried, or any web page could lock the GM out."""
        if found := tables.admit(self._writer.reader, token):
            ref, credential = found
            sender = Sender(role=Role(credential))
        elif invited := invites.find(self._writer.reader, token):
            ref, invitation = invited
            credential = invitation.id
            sender = Sender(
                role=_INVITED_ROLES[invitation.role],
                name=invitation.name,
                invite=invitation.id,
                casters=frozenset(invitation.casters),
                granted=frozenset(["dice"] if invitation.options.own_dice else []),
            )
        else:
            raise self._failed("The token is wrong. Pair again, or ask the GM for a new link.")
        # What goes on air gets only the public view, whichever token was pasted into it. A producer has no more.
        if kind in _WATCHING and (sender.role, kind) != (Role.PRODUCER, "overlay"):
            sender = Sender(role=Role.VIEWER)
        return await self._tables.get(ref), Client(socket=socket, sender=sender, credential=credential, kind=kind)

    async def sign_in(self, socket: ServerConnection, greeting: SignIn) -> None:
        def spend_ticket(database: Connection) -> TableRef | None:
            table = tables.ticket_table(database, greeting.ticket)
            tables.void_ticket(database, greeting.ticket)
            return table

        # A wrong ticket costs no write.
        is_known = tables.ticket_table(self._writer.reader, greeting.ticket)
        if not is_known or not (table := await self._writer.transact(spend_ticket)):
            raise self._failed("That link was used or has run out. Start Spellbridge again for a new one.")
        await self._send_gm_token(socket, table)

    async def pair(self, socket: ServerConnection, greeting: Pair) -> None:
        self._pairings.count("pairing requests")
        try:
            live = await self._tables.get(tables.find_table(self._writer.reader, greeting.table.strip()))
        except UserError as fault:
            raise Rejected(Close.BAD_HELLO, str(fault)) from None
        if len(live.pairings) >= MAX_PAIRINGS_WAITING:
            raise Rejected(Close.TOO_MANY, "Too many pairing requests are waiting. Decline some in the console.")
        while (code := f"{secrets.randbelow(1000):03} {secrets.randbelow(1000):03}") in live.pairings:
            pass
        approval: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        gone = asyncio.ensure_future(socket.wait_closed())
        live.pairings[code] = (PairingShown(code, greeting.name, origin=header(socket, "Origin")[:200]), approval)
        try:
            live.announce_presence()
            await socket.send(codec.encode(Pairing(code)), text=True)
            either: list[asyncio.Future[bool] | asyncio.Future[None]] = [approval, gone]
            await asyncio.wait(either, timeout=PAIRING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            live.pairings.pop(code, None)
            live.announce_presence()
        if not (approval.done() and approval.result()):
            raise Rejected(Close.DECLINED, "The pairing was not approved.")
        log.info("paired", table=live.ref.name, name=greeting.name)
        await self._send_gm_token(socket, live.ref)

    async def _send_gm_token(self, socket: ServerConnection, table: TableRef) -> None:
        token = tables.tokens(self._writer.reader, table)["gm"]
        await socket.send(codec.encode(Paired(token, table.name)), text=True)

    def _failed(self, reason: str) -> Rejected:
        self._failures.count("failed attempts")
        log.warning("turned away", reason=reason)
        return Rejected(Close.WRONG_TOKEN, reason)
