"""The console in a browser, signed in to a daemon of its own."""

from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from spellbridge.cli.client import gm_connection
from spellbridge.data_folder import DataFolder
from spellbridge.journal import tables
from spellbridge.server.daemon import Options, running

expect.set_options(timeout=20_000)

MIRA = {
    "id": "mira",
    "name": "Mira",
    "hp": 30,
    "saves": {"fortitude": 3, "will": 6},
    "spellbooks": [
        {
            "id": "wizard",
            "casting": "prepared",
            "slots": {"1": 2, "3": 1},
            "prepared": [{"id": "haste", "name": "Haste", "level": 3, "count": 1, "per_day": 1}],
        }
    ],
}
ILKA = {"id": "ilka", "name": "Ilka", "metatholm": {"magic_force": 3, "life_force": 10, "foci": {"Body": 4}}}


def cast(name, level, **fields):
    return {"type": "cast", "caster": "mira", "spell": {"id": name.lower(), "name": name, "level": level}} | fields


async def press(scope, name):
    await scope.get_by_role("button", name=name, exact=True).click()


async def enter(scope, answers):
    """Fill in visible controls by their labels."""
    for label, answer in answers.items():
        control = scope.get_by_label(label, exact=True).and_(scope.locator("input:visible, select:visible")).first
        if await control.evaluate("control => control.tagName") == "SELECT":
            await control.select_option(label=answer)
        elif isinstance(answer, bool):
            await control.set_checked(answer)
        else:
            await control.fill(str(answer))


class Console:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.dialog = page.get_by_role("dialog")
        self.log = page.get_by_role("region", name="Log")
        self.address = None
        self._daemon = AsyncExitStack()

    async def start(self, *, demo=False):
        """Start the daemon, on the port that it had before."""
        port = urlsplit(self.address).port if self.address else 0
        self.address = await self._daemon.enter_async_context(running(self.folder, Options(port, demo=demo)))

    async def stop(self):
        await self._daemon.aclose()

    def link(self):
        with self.folder.transaction() as database:
            return f"{self.address}/#ticket={tables.issue_ticket(database, tables.find_table(database, None))}"

    async def send(self, *requests):
        """Make requests as another GM client would, and return the last answer."""
        async with gm_connection(self.folder.path, None) as gm:
            for request in requests:
                answer = await gm.ask(request)
                assert answer["type"] not in ("error", "question"), answer
        return answer

    async def open(self, *sheets, tab="Table", demo=False):
        if not self.address:
            await self.start(demo=demo)
        if sheets:
            await self.send(*({"type": "put_caster", "caster": sheet} for sheet in sheets))
        await self.page.goto(self.link())
        await self.go(tab)

    async def go(self, tab):
        await self.page.get_by_role("link", name=tab, exact=True).click()

    def caster(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    async def unfold(self, entry):
        if not await entry.locator("details[open]").count():
            await entry.locator("summary").click()


@pytest.fixture
async def console(browser, tmp_path):
    """Also fails a test in which the page throws, breaks its security policy or reaches beyond the daemon."""
    context = await browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-GB")
    await context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, faults = await context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    console = Console(page, DataFolder(tmp_path / "data"))
    yield console
    await context.close()
    await console.stop()
    assert faults == []
