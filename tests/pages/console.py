"""The console in a browser, signed in to a table of its own on the real daemon."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from spellbridge.cli.client import gm_connection
from tests.daemon import Daemon

expect.set_options(timeout=20_000)

# `Daemon` passes the arguments of `serve`, which this replaces.
DEMO = ["-c", "import sys; from spellbridge.cli.main import main; sys.argv[1:] = ['demo', '--link']; main()"]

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


def with_book(sheet=MIRA, **fields):
    return sheet | {"spellbooks": [sheet["spellbooks"][0] | fields]}


def focus_cast(name, dice, **spell):
    spell = {"name": name, "focus": "Body", "level": 3} | spell
    return {"type": "focus_cast", "caster": "ilka", "spell": spell, "strength": 1, "speed": "normal", "dice": dice}


async def press(scope, name):
    await scope.get_by_role("button", name=name, exact=True).click()


async def open_files(scope, button, files):
    async with scope.page.expect_file_chooser() as choosing:
        await press(scope, button)
    await (await choosing.value).set_files(files)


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
    """Uses a new table on the shared daemon, unless the test first calls `start` or `start_demo`."""

    def __init__(self, page, table, data):
        self.page, self.table = page, table
        self.dialog = page.get_by_role("dialog")
        self.log = page.get_by_role("region", name="Log")
        self._own_daemon = Daemon(data)

    @property
    def address(self):
        return self.table.daemon.url

    async def start(self, **launch):
        """Start a daemon that the test may stop, on the port that it had before."""
        self.table = (await self._own_daemon.start(**launch)).table()

    async def start_demo(self):
        daemon = await self._own_daemon.start(launcher=DEMO)
        while "#ticket=" not in (line := (await daemon.process.stdout.readline()).decode()):
            assert line, "The demo stopped before it printed its link."
            if line.startswith("Its data is in "):
                daemon.data = Path(line.removeprefix("Its data is in ").strip())
        self.table = daemon.table()

    async def stop(self):
        if self._own_daemon.process:
            await self._own_daemon.stop()

    def link(self):
        return self.table.console_link()

    async def send(self, *requests):
        """Make requests as another GM client would, and return the last answer."""
        async with gm_connection(self.table.daemon.data, self.table.name) as gm:
            for request in requests:
                answer = await gm.ask(request)
                assert answer["type"] not in ("error", "question"), answer
        return answer

    async def open(self, *sheets, tab="Table"):
        if sheets:
            await self.send(*({"type": "put_caster", "caster": sheet} for sheet in sheets))
        await self.page.goto(self.link())
        await self.go(tab)

    async def go(self, tab):
        await self.page.get_by_role("link", name=tab, exact=True).click()

    def caster(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def entry(self, seq):
        return self.log.locator(f'[data-seq="{seq}"]')

    async def offer(self, caster, name):
        """Press a spell or ability on a caster's card."""
        await self.caster(caster).locator(".chip", has_text=name).first.click()

    async def choose(self, name):
        """Choose an offer in the cast dialog."""
        picker = self.dialog.get_by_label("Spell or ability")
        await picker.select_option(await picker.locator("option", has_text=name).first.get_attribute("value"))

    async def more(self, caster, action):
        await press(self.caster(caster), "More")
        await press(self.dialog, action)

    async def full_sheet(self):
        """Open the form for a new sheet."""
        await press(self.page, "Add caster")
        await press(self.dialog, "Full sheet")
        await expect(self.dialog).to_have_accessible_name("Fill in a sheet")

    async def state(self, name="Mira"):
        """What the daemon holds for one caster."""
        casters = (await self.send({"type": "state"}))["casters"]
        return next(caster for caster in casters if caster["standing"]["name"] == name)


@pytest.fixture
async def console(browser, table, tmp_path):
    """Also fails a test in which the page throws, breaks its security policy or reaches beyond the daemon."""
    context = await browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-GB")
    await context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, faults = await context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    console = Console(page, table, tmp_path / "data")
    yield console
    await context.close()
    await console.stop()
    assert faults == []
