import pytest

from tests.adapters.faces import FoundryFace, Roll20Face
from tests.foundry import game as foundry_game
from tests.foundry.drivers import DRIVERS
from tests.roll20 import game as roll20_game
from tests.roll20.sheets import SHEETS

ROLL20_SHEETS = {f"roll20-{kind}": sheet for kind, sheet in SHEETS.items()}


@pytest.fixture(params=[*DRIVERS, *ROLL20_SHEETS])
def adapter(request):
    return request.param


@pytest.fixture
async def foundry(adapter, browser, tmp_path):
    async with foundry_game.Game(browser, DRIVERS[adapter], tmp_path / "data") as game:
        yield FoundryFace(await game.begin())


@pytest.fixture
async def roll20(adapter, table):
    async with roll20_game.Game(table, ROLL20_SHEETS[adapter]) as game:
        yield Roll20Face(await game.begin())


@pytest.fixture
def game(adapter, request):
    """The GM and Alice are in, and Alice's caster Mira has 20 hit points and a full pool."""
    return request.getfixturevalue("foundry" if adapter in DRIVERS else "roll20")
