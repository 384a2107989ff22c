import pytest

from tests.roll20.browsers import NodeBrowser
from tests.roll20.game import Game
from tests.roll20.sandbox import Sandbox
from tests.roll20.sheets import SHEETS


@pytest.fixture
def sheet():
    return SHEETS["official"]


@pytest.fixture(scope="session")
async def sandbox():
    async with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
async def node_browser():
    async with NodeBrowser() as browser:
        yield browser


@pytest.fixture
async def game(table, sheet, node_browser, sandbox):
    async with Game(table, sheet, node_browser, sandbox) as game:
        yield await game.begin()
