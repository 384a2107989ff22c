"""The wire between the GM's browser and the daemon, where a test can load the dice or cut the link."""

import asyncio
import contextlib
import json

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class Wire:
    def __init__(self, daemon_url):
        self.daemon_url = daemon_url
        self.sent = []
        """Every message as the module sent it."""
        self.dice = []
        """The faces for each cast. The module never sends dice, so they are added here."""
        self.is_cut = False
        self.cut_after = None
        """A request type: the daemon gets the next one, but the link is cut before its answer."""
        self.sockets = set()
        self.acting = None
        """The socket of the tab that last asked for entries."""

    async def __aenter__(self):
        self.server = await serve(self.carry, "127.0.0.1", 0, max_size=None)
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self.server.close()
        await self.server.wait_closed()

    def cut(self):
        self.is_cut = True
        for socket in self.sockets:
            socket.transport.abort()

    def mend(self):
        self.is_cut = False

    def requests(self, kind):
        return [message for message in self.sent if message["type"] == kind]

    async def carry(self, browser):
        if self.is_cut:
            return browser.transport.abort()
        self.sockets.add(browser)
        doomed = set()
        with contextlib.suppress(OSError, ConnectionClosed):
            async with connect(self.daemon_url, max_size=None, proxy=None) as daemon:
                down = asyncio.create_task(self.carry_answers(daemon, browser, doomed))
                try:
                    async for frame in browser:
                        message = json.loads(frame)
                        self.acting = browser if message["type"] == "catch_up" else self.acting
                        await daemon.send(self.tamper(message, doomed))
                finally:
                    down.cancel()
        return self.sockets.discard(browser)

    def tamper(self, message, doomed):
        self.sent.append(message)
        if message["type"] == self.cut_after:
            self.cut_after = None
            doomed.add(message["id"])
        if self.dice and message["type"] in ("cast", "focus_cast"):
            message = message | {"dice": self.dice}
            if player := message.get("player"):
                message["player"] = player | {"granted": [*player.get("granted", []), "dice"]}
        return json.dumps(message)

    async def carry_answers(self, daemon, browser, doomed):
        with contextlib.suppress(ConnectionClosed):
            async for frame in daemon:
                if json.loads(frame).get("id") in doomed:
                    self.cut()
                    return
                await browser.send(frame)
        await browser.close(daemon.close_code if daemon.close_code >= 4000 else 1001, daemon.close_reason)
