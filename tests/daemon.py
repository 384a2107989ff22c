"""The real daemon as a child process, and clients of it."""

import asyncio
import itertools
import json
import os
import re
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import connect

from spellbridge.data_folder import DataFolder
from spellbridge.journal import tables

PATIENCE = 30
_numbers = itertools.count(1)


async def run_cli(*arguments, cwd=None):
    """Run `spellbridge`, and return its exit code and all that it printed."""
    process = await _spawn(*arguments, cwd=cwd)
    output, _ = await process.communicate()
    return process.returncode, output.decode()


def _spawn(*arguments, launcher=("-m", "spellbridge"), **options):
    pipes = {
        "stdin": asyncio.subprocess.DEVNULL,
        "stdout": asyncio.subprocess.PIPE,
        "stderr": asyncio.subprocess.STDOUT,
    }
    return asyncio.create_subprocess_exec(sys.executable, *launcher, *map(str, arguments), **pipes, **options)


class Daemon:
    """`start` after `stop` or `kill` serves the same folder on the same port."""

    def __init__(self, data: Path, *options):
        self.data, self.options, self.port, self.process = data, options, 0, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    async def start(self, *, env=None, **launch):
        arguments = ("serve", "--data", self.data, "--port", self.port, *self.options)
        self.process = await _spawn(*arguments, env=os.environ | (env or {}), **launch)
        self.output = ""
        while not (running := re.search(r"running at \S+:(\d+)", self.output)):
            line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
            assert line, self.output
            self.output += line.decode()
        self.port = int(running[1])
        return self

    async def stop(self, *, kill=False):
        """Returns what it printed after its first line."""
        if self.process.returncode is None:
            self.process.kill() if kill else self.process.terminate()
        return (await self.process.communicate())[0].decode()

    async def kill(self):
        await self.stop(kill=True)

    async def restart(self):
        await self.stop()
        await self.start()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

    def add_table(self, name=None):
        folder = DataFolder(self.data)
        with folder.transaction() as database:
            return self._table(folder, database, folder.add_table(database, name or f"Table {next(_numbers)}"))

    def table(self, name=None):
        """The table of that name, or the only one."""
        folder = DataFolder(self.data)
        with folder.transaction() as database:
            return self._table(folder, database, tables.find_table(database, name))

    def _table(self, folder, database, ref):
        tokens = tables.tokens(database, ref)
        return Table(self, ref, ref.name, tokens["gm"], tokens["viewer"], folder.rules_file(ref))

    async def get(self, path, **headers):
        """The status, headers and body of an HTTP GET."""

        def fetch():
            request = urllib.request.Request(self.url + path, headers=headers)
            try:
                response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                return response.status, response.headers, response.read()

        return await asyncio.to_thread(fetch)

    async def dial(self, path="/ws", **options):
        """A connection that has said nothing yet."""
        options = {"proxy": None, "max_size": None, "max_queue": None} | options
        return Client(await connect(f"ws://127.0.0.1:{self.port}{path}", **options))


@dataclass
class Table:
    daemon: Daemon
    ref: tables.TableRef
    name: str
    gm_token: str
    viewer_token: str
    rules_file: Path

    async def gm(self, client="console", **hello):
        return await (await self.daemon.dial()).hello(self.gm_token, client, **hello)

    async def viewer(self):
        """Its first message after `welcome` is in `snapshot`."""
        viewer = await (await self.daemon.dial()).hello(self.viewer_token, "overlay")
        viewer.snapshot = await viewer.next("snapshot")
        return viewer

    async def invited(self, gm, role, name="Alice", **fields):
        """A client of a new invitation, whose id and token are in `invite` and `token`."""
        invited = await gm.ask(type="invite", role=role, name=name, **fields)
        kind = {"gm": "console", "player": "player", "producer": "overlay"}[role]
        client = await (await self.daemon.dial()).hello(invited["token"], kind)
        client.invite, client.token = invited["invite"], invited["token"]
        return client

    def console_link(self):
        with DataFolder(self.daemon.data).transaction() as database:
            return f"{self.daemon.url}/#ticket={tables.issue_ticket(database, self.ref)}"


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.skipped = []
        """What came while it waited for something else."""

    async def hello(self, token, client, **fields):
        await self.send({"type": "hello", "protocol": 1, "token": token, "client": client, **fields})
        self.welcome = await self.next("welcome")
        return self

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def next(self, type=None, **fields):
        """The next message that has this type and these fields."""
        wanted = ({"type": type} if type else {}) | fields
        async with asyncio.timeout(PATIENCE):
            while True:
                message = json.loads(await self.socket.recv())
                if all(key in message and message[key] == value for key, value in wanted.items()):
                    return message
                self.skipped.append(message)

    async def ask(self, request=None, /, **fields):
        """The answer, whatever its type."""
        request = {"id": f"t{next(_numbers)}"} | (request or {}) | fields
        await self.send(request)
        return await self.next(id=request["id"])

    async def do(self, request=None, /, **fields):
        """The answer, which must be an entry."""
        answer = await self.ask(request, **fields)
        assert answer["type"] == "entry", answer
        return answer

    async def closed(self):
        """The close code."""
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
