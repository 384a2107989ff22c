"""A client that stops reading is dropped, and the others go on."""

import asyncio
import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge.requests import adjust, cast, journal, sorcerer

# Far more than the limit and the system's own buffers together.
MAX_ROUNDS = 20_000


async def stalled(table, token, client):
    # A fixed buffer keeps the system from growing it to take up the backlog.
    connection = socket.create_connection(("127.0.0.1", table.daemon.port))
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    reader = await (await table.daemon.dial(sock=connection)).hello(token, client)
    reader.socket.transport.pause_reading()
    return reader


async def assert_dropped(client):
    client.socket.transport.resume_reading()
    with pytest.raises(ConnectionClosed):
        await client.next("nothing")
    assert client.socket.close_code == 1006


async def test_a_tabletop_is_dropped_and_catches_up_afterwards(table):
    gm, tabletop = await table.gm(), await stalled(table, table.gm_token, "tabletop")
    entries = [await gm.do(sorcerer())]
    while (await gm.ask(type="presence"))["tabletops"]:
        entries.append(await gm.do(adjust(grant=1, reason="🔥" * 1000, origin=dict.fromkeys("abcdefgh", "🔥" * 1000))))
        assert len(entries) < MAX_ROUNDS
    await assert_dropped(tabletop)
    assert await journal(table) == entries


async def test_an_overlay_is_dropped_and_rejoins_with_a_snapshot(table):
    gm, healthy = await table.gm(), await table.viewer()
    overlay = await stalled(table, table.viewer_token, "overlay")
    await gm.do(sorcerer(name="🔥" * 200))
    events = 1
    while (await gm.ask(type="presence"))["overlays"] == 2:
        await gm.do(cast(0, "🔥" * 200))
        events += 1
        assert events < MAX_ROUNDS
    await assert_dropped(overlay)
    assert [(await healthy.next("event"))["seq"] for _ in range(events)] == list(range(1, events + 1))
    assert (await table.viewer()).snapshot["seq"] == events


async def test_entries_wait_behind_a_long_answer_and_keep_their_order(table):
    gm = await table.gm()
    spells = [{"id": str(number), "name": "🔥" * 200, "level": 1} for number in range(1000)]
    for number in range(20):
        sheet = sorcerer(id=str(number))
        sheet["caster"]["spellbooks"][0]["spells"] = spells
        await gm.socket.send(json.dumps(sheet | {"id": str(number)}, ensure_ascii=False))
    await gm.next(id="19")
    slow = await stalled(table, table.gm_token, "console")
    await slow.send({"type": "state", "id": "long"})
    await gm.ask(type="state", caster="0")
    entries = [await gm.do(adjust("0", grant=1)) for _ in range(3)]
    slow.socket.transport.resume_reading()
    await slow.ask(type="presence")
    [state] = [message for message in slow.skipped if message["type"] == "state"]
    assert [len(caster["sheet"]["spellbooks"][0]["spells"]) for caster in state["casters"]] == [1000] * 20
    assert [message for message in slow.skipped if message["type"] == "entry"] == entries


async def test_a_client_that_sends_far_ahead_of_its_reading_is_slowed_and_not_dropped(table):
    watcher = await table.gm()
    await watcher.do(sorcerer())
    await watcher.close()
    hasty = await (await table.daemon.dial(max_queue=1)).hello(table.gm_token, "console")
    # Answers of 40 MB in all, far more than a client may leave unread.
    requests = [adjust(grant=1, reason="🔥" * 1000) | {"id": f"h{number}"} for number in range(5000)]

    async def send_all():
        for request in requests:
            await hasty.socket.send(json.dumps(request, ensure_ascii=False))

    sending = asyncio.create_task(send_all())
    await asyncio.wait([sending], timeout=1)
    assert [(await hasty.next("entry"))["id"] for _ in requests] == [request["id"] for request in requests]
    await sending


async def test_an_event_waits_behind_the_many_events_of_one_entry(table):
    gm = await table.gm()
    await gm.do(type="blank", on=True)
    for number in range(150):
        await gm.do(sorcerer(id=str(number)))
    overlay = await table.viewer()
    await gm.send({"type": "blank", "on": False, "id": "back"})
    await gm.do(adjust("0", set=0))
    events = [await overlay.next("event") for _ in range(152)]
    assert [event["seq"] - overlay.snapshot["seq"] for event in events] == list(range(1, 153))
    assert [event["caster"]["id"] for event in events[1:]] == [*map(str, range(150)), "0"]
