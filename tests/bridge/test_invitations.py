"""Inviting and revoking, producers and invited GMs, and the switch for the home network."""

import json
import socket
import sys
from types import SimpleNamespace
from urllib.parse import unquote

import psutil
import pytest
import segno
from websockets.asyncio.client import connect

from spellbridge.data_folder import DataFolder
from spellbridge.journal.invites import MAX_INVITATIONS
from spellbridge.server import home_network
from spellbridge.server.daemon import Options, running
from tests.bridge.requests import cast, heard, refusal, sorcerer, undo
from tests.daemon import Client, Daemon


async def close_code(daemon, token):
    client = await daemon.dial()
    await client.send({"type": "hello", "protocol": 1, "token": token, "client": "player"})
    return await client.closed()


async def test_revoking_closes_one_invitation_and_the_rest_survive_a_restart(daemon):
    table = daemon.table()
    gm = await table.gm()
    await gm.do(sorcerer())
    alice, bob = [await table.invited(gm, "player", name=name, casters=["mira"]) for name in ("Alice", "Bob")]
    second_phone = await (await daemon.dial()).hello(alice.token, "player")
    shown = {"invite": bob.invite, "role": "player", "name": "Bob", "casters": ["mira"], "own_dice": False}
    listed = (await gm.ask(type="presence"))["invitations"]
    assert (listed[0]["connected"], listed[1]) == (2, shown | {"connected": 1})
    await gm.ask(type="invite_link", invite=bob.invite)

    await gm.ask(type="revoke", invite=alice.invite)
    assert (await alice.closed(), await second_phone.closed(), await close_code(daemon, alice.token)) == (4401,) * 3
    assert "revoked already" in (await refusal(gm, type="revoke", invite=alice.invite))["message"]
    await bob.do(cast())

    said = await daemon.stop() + (daemon.data / "spellbridge.log").read_text() + json.dumps(listed)
    assert (alice.token in said, bob.token in said) == (False, False)
    await daemon.start()
    assert await close_code(daemon, alice.token) == 4401
    assert (await (await table.gm()).ask(type="presence"))["invitations"] == [shown | {"connected": 0}]
    assert (await (await (await daemon.dial()).hello(bob.token, "player")).do(cast()))["by"] == "Bob"


async def test_an_invitation_belongs_to_one_table_and_is_checked(table, gm):
    neighbour = await table.daemon.add_table().gm()
    invited = await gm.ask(type="invite", role="producer", name="Pat")
    for kind in ("revoke", "invite_link", "change_invite"):
        await refusal(neighbour, type=kind, invite=invited["invite"])
    for fields, named in (({"name": " "}, "`name`"), ({"casters": ["mira"]}, "`casters`"), ({"role": "king"}, "role")):
        assert named in (await refusal(gm, {"type": "invite", "role": "producer", "name": "Pat"} | fields))["message"]


async def test_invitations_are_limited(table):
    gm = await table.gm("tabletop")
    for number in range(MAX_INVITATIONS):
        await gm.send({"type": "invite", "id": str(number), "role": "player", "name": "Twin"})
    assert "Revoke one" in (await refusal(gm, type="invite", role="player", name="One more"))["message"]


async def test_a_link_holds_the_token_and_its_qr_code_holds_the_link(table, gm):
    invited = await gm.ask(type="invite", role="player", name="Alice")
    answer = await gm.ask(type="invite_link", invite=invited["invite"])
    assert (answer["link"], answer["reachable"]) == (f"{table.daemon.url}/player#token={invited['token']}", False)
    drawn = segno.make(answer["link"], error="m").svg_data_uri(scale=6, light="white")
    assert unquote(answer["qr"]) == unquote(drawn)
    assert "no longer" in (await refusal(gm, type="invite_link", invite=invited["invite"], address="x"))["message"]


async def test_a_producer_blanks_and_sees_only_the_public_view(table, gm):
    pat = await table.invited(gm, "producer", name="Pat")
    viewer = await table.viewer()
    await gm.do(sorcerer())
    await gm.do(cast(secret=True), id="secret")
    await gm.do(type="blank", on=True, id="the gm's")
    entry = await pat.do(type="blank", on=False, id="lift")
    assert (entry["by"], await pat.ask(type="blank", on=False, id="lift")) == ("Pat", entry)
    for id in ("secret", "the gm's"):
        assert (await refusal(pat, type="blank", on=True, id=id))["code"] == "forbidden"
    assert "message" not in await pat.ask(type="test_alert")
    empty = {"tabletops": [], "pairings": [], "invitations": [], "referrals": []}
    overlays = {"overlays": 1, "feeds": 0, "sources": [{"view": "all", "design": None, "fault": None}]}
    assert await pat.ask(type="presence", id="p") == {"type": "presence", "id": "p"} | overlays | empty
    assert {message["type"] for message in pat.skipped} <= {"heartbeat", "snapshot", "event", "presence"}
    assert await heard(pat, "event") == await heard(viewer, "event")


async def test_an_invited_gm_runs_the_game_and_keeps_nothing_once_revoked(table, gm):
    cleo = await table.invited(gm, "gm", name="Cleo")
    other = await gm.ask(type="invite", role="gm", name="Dana")
    await cleo.do(sorcerer(hidden=True))
    assert (cleo.welcome["role"], (await cleo.do(undo(await gm.do(cast()))))["by"]) == ("gm", "Cleo")
    assert (await cleo.ask(type="invite", role="player", name="Alice"))["type"] == "invited"
    assert (await cleo.ask(type="tokens")).items() >= {"gm_token": "", "viewer_token": table.viewer_token}.items()
    for request in (
        {"type": "tokens", "replace": "gm"},
        {"type": "invite", "role": "gm", "name": "Cleo again"},
        {"type": "network", "open": True},
        *({"type": kind, "invite": other["invite"]} for kind in ("invite_link", "change_invite", "revoke")),
    ):
        assert (await refusal(cleo, request))["code"] == "forbidden"
    assert (await gm.ask(type="tokens", replace="gm"))["gm_token"] not in json.dumps(await heard(cleo, "tokens"))


async def test_any_invited_token_pasted_into_an_overlay_shows_only_the_public_view(table, gm):
    for role in ("gm", "player"):
        token = (await gm.ask(type="invite", role=role, name="Alice"))["token"]
        assert (await (await table.daemon.dial()).hello(token, "overlay")).welcome["role"] == "viewer"


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's other loopback addresses stand in for the home network.")
async def test_the_switch_opens_the_home_network_until_it_is_turned_off(tmp_path, monkeypatch):
    hosts, daemon = ["127.0.0.2"], Daemon(tmp_path)
    monkeypatch.setattr(home_network, "addresses", lambda: list(hosts))

    async def phone(host, token):
        return await Client(await connect(f"ws://{host}:{daemon.port}/ws", proxy=None)).hello(token, "player")

    async def network(gm, **fields):
        answer = await gm.ask(type="network", **fields)
        return answer["open"], answer["addresses"]

    async with running(DataFolder(tmp_path), Options(port=0)) as address:
        daemon.port = int(address.rpartition(":")[2])
        table = daemon.table()
        gm = await table.gm()
        invited = await gm.ask(type="invite", role="player", name="Alice")
        assert await network(gm) == (False, [])
        with pytest.raises(ConnectionRefusedError):
            await phone("127.0.0.2", invited["token"])
        assert await network(gm, open=True) == (True, [f"http://127.0.0.2:{daemon.port}"])
        link = await gm.ask(type="invite_link", invite=invited["invite"])
        assert (link["link"].startswith(f"http://127.0.0.2:{daemon.port}/player#"), link["reachable"]) == (True, True)
        remote_gm = await phone("127.0.0.2", table.gm_token)
        assert "only on the computer" in (await refusal(remote_gm, type="network", open=False))["message"]

    async with running(DataFolder(tmp_path), Options(port=daemon.port, temporary=True)):
        assert await network(await table.gm()) == (False, [])

    async with running(DataFolder(tmp_path), Options(port=daemon.port)):
        alice, gm = await phone("127.0.0.2", invited["token"]), await table.gm()
        hosts[:] = ["127.0.0.3"]
        assert await network(gm) == (True, [f"http://127.0.0.3:{daemon.port}"])
        assert await alice.closed() == 1001
        alice = await phone("127.0.0.3", invited["token"])
        assert await network(gm, open=False) == (False, [])
        assert await alice.closed() == 1001

    async with running(DataFolder(tmp_path), Options(port=daemon.port)):
        assert await network(await table.gm()) == (False, [])


def test_only_the_connected_adapters_of_a_home_network_are_used(monkeypatch):
    adapters = {
        "Loopback Pseudo-Interface 1": "127.0.0.1",
        "vEthernet (WSL (Hyper-V firewall))": "172.20.0.1",
        "VirtualBox Host-Only Network": "192.168.56.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "Ethernet": "10.0.0.7",
        "Ethernet 2": "192.168.2.9",
        "Ethernet 3": "169.254.3.3",
        "eth0": "198.41.0.200",
        "Wi-Fi": "192.168.1.20",
    }
    held = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in adapters.items()}
    held["Wi-Fi"].append(SimpleNamespace(family=psutil.AF_LINK, address="00-00-00-00-00-01"))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: held)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "Ethernet 2") for n in adapters})
    assert home_network.addresses() == ["192.168.1.20", "10.0.0.7"]
