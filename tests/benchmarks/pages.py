"""The pages and the Foundry module, in Chromium."""

import asyncio
import posixpath
import re
import time
from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import async_playwright

from spellbridge.downloads import foundry_module
from tests.benchmarks import growth, servers
from tests.conftest import launch
from tests.daemon import Daemon
from tests.foundry.drivers import DRIVERS
from tests.foundry.game import Game

LOADED = """() => performance.getEntriesByType("resource")
    .filter(file => /modules.spellbridge.*mjs$/.test(file.name)).map(file => file.name.split("/spellbridge/")[1])"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser


def opening():
    """From a new browser profile to every caster on screen."""

    async def time_to(browser, url, selector, count):
        times = []
        for _ in range(5):
            async with await browser.new_context() as context:
                page, address = await context.new_page(), url()
                began = time.perf_counter()
                await page.goto(address)
                await page.locator(selector).nth(count - 1).wait_for(state="attached")
                times.append(time.perf_counter() - began)
        return median(times)

    async def measure():
        figures = []
        with servers.scratch() as data, servers.daemon(data) as server:
            daemon = Daemon(data)
            daemon.port = server.port
            async with chromium() as browser:
                for casters, entries in ((6, 100), (60, 100), (6, 100_000)):
                    table = daemon.add_table()
                    growth.fill(server, {"gm_token": table.gm_token}, entries, casters)
                    overlay = f"{daemon.url}/overlay?token={table.viewer_token}"
                    console = await time_to(browser, table.console_link, ".sb-card", 1)
                    figures.append((console, await time_to(browser, overlay.strip, ".caster", casters)))
        return figures

    usual, crowded, long = asyncio.run(measure())
    yield "Console with 6 and 60 casters", growth.compared(usual[0], crowded[0])
    yield "Console with 100 and 100,000 entries", growth.compared(usual[0], long[0])
    yield "Overlay with 6 and 60 casters", growth.compared(usual[1], crowded[1])


def module():
    packed = foundry_module.files(None)

    def kilobytes(names):
        return f"{sum(len(packed[name]) for name in set(names)) / 1000:.0f} KB"

    def reachable(loaded):
        """With every dialog opened, but no other system's adapter."""
        files = list(loaded)
        for file in files:
            for path in re.findall(r'"(\.[\w./-]+\.mjs)"', packed[file].decode()):
                imported = posixpath.normpath(posixpath.join(file, "..", path))
                if imported not in files and not imported.endswith("/adapter.mjs"):
                    files.append(imported)
        return files

    async def measure():
        figures = []
        async with chromium() as browser:
            for name, driver in DRIVERS.items():
                with servers.scratch() as data:
                    async with Game(browser, driver, data) as game:
                        await game.begin()
                        await game.cast()
                        player, gm = await game.alice.eval(LOADED), await game.gm.eval(LOADED)
                figure = f"player {kilobytes(player)}, GM {kilobytes(gm)}, at most {kilobytes(reachable(gm))}"
                figures.append((f"JavaScript loaded with {name}, after a cast", figure))
        return figures

    yield from asyncio.run(measure())
