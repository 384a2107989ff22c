import pytest

from tests.roll20.game import Game
from tests.roll20.sheets import SHEETS


@pytest.fixture
def sheet():
    return SHEETS["official"]


@pytest.fixture
async def game(table, sheet):
    async with Game(table, sheet) as game:
        yield await game.begin()
