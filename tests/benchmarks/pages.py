"""What a table feels: the pages and the Foundry module, in Chromium."""

import asyncio
import random
import time
from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import async_playwright

from tests.benchmarks import day, growth, servers
from tests.conftest import launch
from tests.daemon import Daemon
from tests.foundry.drivers import DRIVERS
from tests.foundry.game import Game

RUNS = 5
SLOW_PHONE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
SLOW_PHONE_CPU = 4
WATCH_FOR_ONE_MORE = """selector => {
    const before = document.querySelectorAll(selector).length;
    window.appeared = new Promise(resolve => {
        const observer = new MutationObserver(() => {
            if (document.querySelectorAll(selector).length <= before) return;
            observer.disconnect();
            resolve(performance.timeOrigin + performance.now());
        });
        observer.observe(document, {childList: true, subtree: true});
    });
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser


@asynccontextmanager
async def daemon_and_browser():
    with servers.scratch() as data, servers.daemon(data) as server:
        daemon = Daemon(data)
        daemon.port = server.port
        async with chromium() as browser:
            yield server, daemon, browser


def filled_table(server, daemon, entries, casters):
    table = daemon.add_table()
    growth.fill(server, {"gm_token": table.gm_token}, entries, casters).socket.close()
    return table


async def time_to_open(browser, url, selector, count=1, *, slow_phone=False):
    """From a new browser profile to so many elements. `url` is called each time, since a console's link works once."""
    times = []
    for _ in range(RUNS):
        async with await browser.new_context() as context:
            page, address = await context.new_page(), url()
            if slow_phone:
                session = await context.new_cdp_session(page)
                await session.send("Network.enable")
                await session.send("Network.emulateNetworkConditions", SLOW_PHONE)
                await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOW_PHONE_CPU})
            began = time.perf_counter()
            await page.goto(address, wait_until="commit")
            await page.wait_for_function(
                "([css, n]) => document.querySelectorAll(css).length >= n", arg=[selector, count]
            )
            times.append(time.perf_counter() - began)
    return median(times)


async def time_to_appear(page, selector, act):
    """From the start of `act` to one more such element in the page."""
    await page.evaluate(WATCH_FOR_ONE_MORE, selector)
    began = time.time()
    await act()
    return await page.evaluate("() => window.appeared") / 1000 - began


def opening():
    async def measure():
        figures = []
        async with daemon_and_browser() as (server, daemon, browser):
            for casters, entries in ((6, 100), (60, 100), (6, 100_000)):
                table = filled_table(server, daemon, entries, casters)
                overlay = f"{daemon.url}/overlay?token={table.viewer_token}"
                console = await time_to_open(browser, table.console_link, ".sb-card")
                figures.append((console, await time_to_open(browser, overlay.strip, ".caster", casters)))
        return figures

    usual, crowded, long = asyncio.run(measure())
    yield "Console with 6 and 60 casters", growth.compared(usual[0], crowded[0])
    yield "Console with 100 and 100,000 entries", growth.compared(usual[0], long[0])
    yield "Overlay with 6 and 60 casters", growth.compared(usual[1], crowded[1])


def phone():
    async def measure():
        figures = {False: [], True: []}
        async with daemon_and_browser() as (_, daemon, browser):
            for spells in (24, 240):
                gm = await daemon.add_table().gm()
                sheet, known = day.make_sheet(random.Random(2), "mira", spells)
                sheet["spellbooks"][0]["spells"] = known
                await gm.do(type="put_caster", caster=sheet)
                invited = await gm.ask(type="invite", role="player", name="Alice", casters=["mira"])
                address, spell = f"{daemon.url}/player#token={invited['token']}", "main button.row"
                for is_slow, times in figures.items():
                    times.append(await time_to_open(browser, address.strip, spell, slow_phone=is_slow))
                await gm.close()
        return figures

    figures = asyncio.run(measure())
    yield "Player's page with 24 and 240 spells", growth.compared(*figures[False])
    yield "  on a slow phone", growth.compared(*figures[True])


def cast_to_alert():
    async def measure(server, daemon, browser, casters):
        table = filled_table(server, daemon, casters, casters)
        gm, page, times = await table.gm(), await browser.new_page(), []
        for _ in range(RUNS):
            # A new page each time, since an alert waits for the one before it.
            await page.goto(f"{daemon.url}/overlay?token={table.viewer_token}")
            await page.locator(".caster").nth(casters - 1).wait_for(state="attached")
            await asyncio.sleep(1)
            times.append(await time_to_appear(page, ".alert", lambda: gm.do(growth.CAST)))
        await gm.close()
        await page.close()
        return median(times)

    async def both():
        async with daemon_and_browser() as running:
            return [await measure(*running, casters) for casters in (6, 60)]

    yield "Cast to alert, with 6 and 60 casters", growth.compared(*asyncio.run(both()))


def click_to_card():
    async def measure(browser, driver, casters):
        with servers.scratch() as data:
            async with Game(browser, driver, data) as game:
                for number in range(casters - 1):
                    await game.world.add_actor(driver.caster(f"Caster {number}"), owner="alice")
                await game.begin()
                times = []
                for _ in range(RUNS):
                    click = lambda: driver.cast(game.alice, game.mira)  # noqa: E731
                    times.append(await time_to_appear(game.alice.page, "#chat .sb-card", click))
                    await game.finish()
                    await game.ask("rest", caster=(await game.standing())["id"])
                    await game.settled()
                return median(times)

    async def every_system():
        async with chromium() as browser:
            return {name: [await measure(browser, driver, n) for n in (6, 60)] for name, driver in DRIVERS.items()}

    for name, pair in asyncio.run(every_system()).items():
        yield f"Click to card in {name}, with 6 and 60 casters", growth.compared(*pair)
