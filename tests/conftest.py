"""Fixtures that every suite shares."""

import shutil

import pytest
from playwright.async_api import async_playwright

from tests.daemon import Daemon

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def launch(playwright, *args):
    """The system's Chromium or, where there is none, the one that Playwright installed."""
    # The headless shell has no window of its own to draw, so it opens a page at a third of the cost.
    browser = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=browser, args=[*QUIET_CHROMIUM, "--disable-gpu", *args])


@pytest.fixture(scope="session")
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
async def browser(playwright):
    browser = await launch(playwright)
    yield browser
    await browser.close()


@pytest.fixture(scope="session")
async def shared_daemon(tmp_path_factory):
    async with Daemon(tmp_path_factory.mktemp("data")) as daemon:
        yield daemon


@pytest.fixture
def table(shared_daemon):
    """A new table on a daemon that other tests use too. To stop a daemon, use `daemon`."""
    return shared_daemon.add_table()


@pytest.fixture
async def daemon(tmp_path):
    """A daemon of the test's own. `daemon.table()` is its one table."""
    async with Daemon(tmp_path / "data") as daemon:
        yield daemon
