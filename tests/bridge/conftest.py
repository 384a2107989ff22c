import pytest

from tests.bridge.local_table import open_local
from tests.daemon import Daemon


@pytest.fixture
async def gm(table):
    gm = await table.gm()
    yield gm
    await gm.close()


@pytest.fixture(scope="session")
async def brisk_daemon(tmp_path_factory):
    """Its heartbeats, which time leases and notice edited house rules, come ten times a second."""
    async with Daemon(tmp_path_factory.mktemp("brisk"), "--heartbeat", 0.1) as daemon:
        yield daemon


@pytest.fixture
async def local(tmp_path, monkeypatch):
    return await open_local(tmp_path, monkeypatch)
