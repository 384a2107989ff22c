"""A slow, failing or full disk loses nothing that was answered."""

import asyncio
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge.requests import cast, first_message, heard, journal, rest, sorcerer, standing
from tests.daemon import PATIENCE, Daemon


class Disk:
    def __init__(self, orders):
        self.orders = orders
        self.order("")

    def order(self, word):
        (draft := self.orders.with_suffix(".new")).write_text(word)
        draft.replace(self.orders)

    async def stall(self, gm, request):
        self.order("stall")
        await gm.send(request)
        async with asyncio.timeout(PATIENCE):
            while self.orders.read_text() != "stalled":
                await asyncio.sleep(0.002)


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path / "orders")


@pytest.fixture
async def table(tmp_path, disk):
    daemon = Daemon(tmp_path / "data", "--heartbeat", 0.05)
    await daemon.start(launcher=(Path(__file__).with_name("flaky_disk.py"), disk.orders))
    await (await daemon.table().gm()).do(sorcerer())
    yield daemon.table()
    disk.order("")
    await daemon.stop()


async def so_far(client):
    """The types of all that a client has been sent. A pong comes after them, unless the connection closes."""
    with suppress(ConnectionClosed):
        await (await client.socket.ping())
    with suppress(ConnectionClosed, TimeoutError):
        await asyncio.wait_for(client.next("nothing"), 0.01)
    return {message["type"] for message in client.skipped} - {"heartbeat", "presence"}


async def test_nothing_that_rests_on_a_commit_is_sent_before_it(table, disk):
    gm, other, viewer = await table.gm(), await table.gm(), await table.viewer()
    neighbour = await table.daemon.add_table().gm()
    await neighbour.ask(type="state")
    await disk.stall(gm, cast(id="slow"))
    for request in (cast(id="slow"), {"type": "undo", "id": "refused", "entry": 1}, {"type": "state", "id": "state"}):
        await other.send(request)
    late_viewer = await table.daemon.dial()
    await late_viewer.send({"type": "hello", "protocol": 1, "token": table.viewer_token, "client": "overlay"})
    late = await table.gm(after=1)
    assert late.welcome["seq"] == 1
    # Another table's heartbeats show that the daemon has had its chance to speak.
    for _ in range(5):
        await neighbour.next("heartbeat")
    for client in (gm, other, late, viewer):
        assert await so_far(client) == set()

    disk.order("")
    assert await gm.next("entry") == await other.next("entry") == await late.next("entry")
    assert (await other.next("state"))["seq"] == (await viewer.next("event"))["seq"] == 2
    assert (await first_message(late_viewer))["type"] == "welcome"


@pytest.mark.parametrize(("outcome", "head"), [("lose", 1), ("keep", 2)])
async def test_after_a_failed_flush_nobody_is_answered_and_the_same_ids_are_booked_once(table, disk, outcome, head):
    gm, viewer, pairing = await table.gm(), await table.viewer(), await table.daemon.dial()
    await pairing.send({"type": "pair", "protocol": 1, "name": "World"})
    await pairing.next("pairing")
    requests = [cast(1, id="first"), cast(2, id="second")]
    await disk.stall(gm, requests[0])
    await gm.send(requests[1])
    await (await gm.socket.ping())
    disk.order(outcome)
    assert [await client.closed() for client in (gm, viewer, pairing)] == [1011, 1011, 4403]
    assert await so_far(gm) == await so_far(viewer) == set()
    assert "could not be written" in gm.socket.close_reason

    gm = await table.gm()
    assert gm.welcome["seq"] == head
    entries = [await gm.do(request) for request in requests]
    assert [(entry["seq"], entry["caster"]["mana"]) for entry in entries] == [(2, 5), (3, 3)]
    assert await heard(gm, "entry") == []
    await table.daemon.kill()
    await table.daemon.start()
    assert (await journal(table))[1:] == entries


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of a process that is running.")
async def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(daemon):
    import resource

    table, size = daemon.table(), resource.RLIMIT_FSIZE
    gm = await table.gm()
    answered = [await gm.do(sorcerer())]
    unlimited = resource.prlimit(daemon.process.pid, size)
    resource.prlimit(daemon.process.pid, size, (600_000, unlimited[1]))
    with pytest.raises(ConnectionClosed, match="could not be written"):
        for number in count():
            request = (rest() if number % 5 == 0 else cast()) | {"id": f"r{number}"}
            answered.append(await gm.do(request))
    assert len(answered) > 2

    resource.prlimit(daemon.process.pid, size, (0, unlimited[1]))
    assert await journal(table) == answered
    gm = await table.gm()
    assert await standing(gm) == answered[-1]["caster"]
    with pytest.raises(ConnectionClosed):
        await gm.ask(request)

    resource.prlimit(daemon.process.pid, size, unlimited)
    answered.append(await (await table.gm()).do(request))
    assert "Traceback" not in await daemon.stop(kill=True)
    await daemon.start()
    assert await journal(table) == answered
