"""The GM's browser with the real extension: in Node for most tests, and in Chromium where the page matters."""

import asyncio
import io
import itertools
import re
import shutil
import zipfile
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict

from playwright.async_api import Error

from spellbridge import __version__
from spellbridge.bundled import SHIM
from tests.conftest import QUIET_CHROMIUM
from tests.roll20.standin_process import STANDIN, StandinProcess

EDITOR = "https://app.roll20.net/editor/"
_numbers = itertools.count()


class NodeBrowser(StandinProcess):
    def __init__(self):
        worker = SHIM / "roll20/extension/worker.mjs"
        super().__init__("--experimental-websocket", "--no-warnings", STANDIN / "browser.mjs", worker, __version__)
        self._tabs = {}

    def on_event(self, kind, value):
        self._tabs[value["tab"]].type(value["text"])

    async def open_tab(self, sandbox, player):
        tab = NodeTab(self, sandbox, player)
        self._tabs[tab.id] = tab
        await tab.open()
        return tab


class NodeTab:
    """Tells the worker what the content script would."""

    def __init__(self, browser, sandbox, player):
        self.browser, self.sandbox, self.player, self.id = browser, sandbox, player, next(_numbers)

    async def open(self):
        self.browser.open(tab=self.id)
        self.sandbox.listeners.append(self._show)
        for message in self.sandbox.archive(self.player):
            self._show(message)

    async def close(self):
        with suppress(ValueError):
            self.sandbox.listeners.remove(self._show)
        await self.browser.close(tab=self.id)

    async def reload(self):
        await self.close()
        await self.open()

    def alarm(self):
        return self.browser.alarm(tab=self.id)

    def type(self, text):
        self.sandbox.say(player=self.player, text=text)

    def _show(self, message):
        if not message.is_shown_to(self.player):
            return
        if frame := re.search(r'display:none">(.*?)<', message.content):
            news = {"line": frame[1]}
        else:
            news = {"chatter": True, "template": message.template_text}
        has_cards = any('href="!mana ' in each.content for each in self.sandbox.archive(self.player))
        self.browser.tell(tab=self.id, news=news | {"hasCards": has_cards})


class Chromium:
    def __init__(self, popup):
        self.popup = popup

    async def pair(self, paired):
        await self.popup.evaluate("paired => chrome.storage.local.set({paired})", paired)

    async def open_tab(self, sandbox, player):
        """A Playwright page."""
        page, arrivals = await self.popup.context.new_page(), asyncio.Queue()

        def fields(message):
            return asdict(message) | {"template_text": message.template_text}

        async def say(text):
            await sandbox.say(player=player, text=text)

        async def show():
            while message := await arrivals.get():
                with suppress(Error):
                    await page.evaluate("message => show(message)", fields(message))

        await page.expose_function("say", say)
        history = [fields(message) for message in sandbox.archive(player)]
        await page.expose_function("archive", lambda: history)
        sandbox.listeners.append(lambda message: message.is_shown_to(player) and arrivals.put_nowait(message))
        await page.goto(EDITOR)
        showing = asyncio.create_task(show())
        page.on("close", lambda _: showing.cancel())
        return page


@asynccontextmanager
async def chromium_with_extension(playwright, folder, archive):
    """Roll20's address is answered inside the browser, and no other name can be looked up."""
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder / "extension")
    options = [f"--{name}={folder / 'extension'}" for name in ("disable-extensions-except", "load-extension")]
    context = await playwright.chromium.launch_persistent_context(
        folder / "profile",
        channel="chromium",
        executable_path=shutil.which("chromium"),
        args=[*QUIET_CHROMIUM, *options, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    )
    try:
        await context.route(EDITOR, lambda route: route.fulfill(path=STANDIN / "editor.html"))
        while not context.service_workers:
            await asyncio.sleep(0.02)
        popup = await context.new_page()
        await popup.goto(context.service_workers[0].url.replace("worker.mjs", "popup.html"))
        yield Chromium(popup)
    finally:
        await context.close()
