"""A GM's connection for the command line. Commands change a table only as any other client does."""

import secrets
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from spellbridge.cli.folders import data_folder
from spellbridge.cli.stopping import run_command
from spellbridge.data_folder import AlreadyServing, DataFolder
from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.protocol.constants import PROTOCOL, Message
from spellbridge.server.daemon import Options, running


class GmConnection:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket

    async def ask(self, request: Message) -> Message:
        """The answer, which may be an `error`. A request with no `id` is given one."""
        request = {"id": secrets.token_hex(8)} | request
        await self.socket.send(msgspec.json.encode(request), text=True)
        return await self.answer_to(request["id"])

    async def answer_to(self, id: str | None) -> Message:
        """Passes over heartbeats and others' entries. An unreadable request is answered by an error with no `id`."""
        while True:
            message: Message = msgspec.json.decode(await self.socket.recv(decode=False))
            if (id and message.get("id") == id) or (message["type"] == "error" and message["id"] is None):
                return message

    async def require(self, request: Message) -> Message:
        """The answer. An `error` is raised as a `UserError`."""
        answer = await self.ask(request)
        if answer["type"] == "error":
            raise UserError(answer["message"])
        return answer


@contextmanager
def throwaway_folder() -> Iterator[DataFolder]:
    with TemporaryDirectory(prefix="spellbridge-", ignore_cleanup_errors=True) as path:
        yield DataFolder(Path(path))


@asynccontextmanager
async def gm_connection(data: Path | None, table: str | None) -> AsyncIterator[GmConnection]:
    """To the folder's daemon, which is started for the moment if need be. With no folder, to a throwaway table."""
    async with AsyncExitStack() as stack:
        folder = data_folder(data) if data else stack.enter_context(throwaway_folder())
        try:
            temporary = running(folder, Options(port=0, temporary=True))
            address = folder.serving_at() or await stack.enter_async_context(temporary)
        except AlreadyServing as running_now:
            address = running_now.address
        with folder.transaction() as database:
            token = tables.tokens(database, tables.find_table(database, table))["gm"]
        try:
            socket = await stack.enter_async_context(_dial(address))
            await socket.send(msgspec.json.encode(_hello(token)), text=True)
            await socket.recv()
            yield GmConnection(socket)
        except (ConnectionError, WebSocketException) as fault:
            if isinstance(fault, BrokenPipeError):
                raise
            raise UserError(f"The connection to Spellbridge at {address} failed: {fault}") from fault


def ask_once(data: Path, table: str | None, query: Message) -> Message:
    """For a command that has one thing to ask. An `error` is raised as a `UserError`."""

    async def ask() -> Message:
        async with gm_connection(data, table) as gm:
            return await gm.require(query)

    return run_command(ask())


def _hello(token: str) -> dict[str, object]:
    return {"type": "hello", "protocol": PROTOCOL, "token": token, "client": "console"}


def _dial(address: str) -> connect:
    tls = None
    if address.startswith("https"):
        # The daemon is on this computer, and its certificate names the address that others use.
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    return connect(f"ws{address.removeprefix('http')}/ws", ssl=tls, proxy=None, max_size=None, compression=None)
