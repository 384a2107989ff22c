import pytest

from tests.foundry.drivers import DRIVERS, SYSTEMS
from tests.foundry.game import Game


@pytest.fixture(params=SYSTEMS)
def driver(request):
    return DRIVERS[request.param]


@pytest.fixture
async def empty(browser, driver, tmp_path):
    """A daemon and a world that nobody has joined."""
    async with Game(browser, driver, tmp_path / "data") as game:
        yield game


@pytest.fixture
async def game(empty):
    """The GM and Alice are in, and Alice's caster `mira` is imported."""
    return await empty.begin()
