"""Nothing without a token, the ways to get one, and the limits on trying."""

import asyncio
import json
import stat
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from spellbridge.data_folder import DataFolder
from spellbridge.server import authenticator
from spellbridge.server.daemon import Options, running
from tests.bridge.requests import cast, first_message, heard, refusal, sorcerer, undo
from tests.daemon import Daemon


async def greet(daemon, message, **options):
    client = await daemon.dial(**options)
    await client.send(message)
    return client


async def turned_away(client):
    """The close code, which nothing may precede."""
    with pytest.raises(ConnectionClosed):
        await client.socket.recv()
    return client.socket.close_code


def hello(token):
    return {"type": "hello", "protocol": 1, "token": token, "client": "console"}


def pair(table):
    return {"type": "pair", "protocol": 1, "name": "My World", "table": table.name}


def sign_in(table):
    return {"type": "sign_in", "ticket": table.console_link().partition("#ticket=")[2]}


async def test_a_wrong_token_gets_4401_and_no_data(table):
    daemon, token = table.daemon, table.gm_token
    for wrong in ("", token[:-1], token.upper(), f"{token} ", "é" * 48, sign_in(table)["ticket"]):
        assert await turned_away(await greet(daemon, hello(wrong))) == 4401
    assert await turned_away(await daemon.dial("/feed")) == 4401
    assert (await daemon.get("/state"))[0] == (await daemon.get("/state?token=%ff"))[0] == 401


async def test_a_request_in_place_of_a_hello_is_not_served(table, gm):
    assert await turned_away(await greet(table.daemon, sorcerer() | {"id": "r1", "token": table.gm_token})) == 4400
    assert (await gm.ask(type="state"))["seq"] == 0


async def test_guessing_is_limited_and_never_locks_the_gm_out(daemon):
    codes = [await turned_away(await greet(daemon, hello("guess"))) for _ in range(authenticator.FAILURES_A_MINUTE + 1)]
    assert codes == [4401] * authenticator.FAILURES_A_MINUTE + [4429]
    assert (await daemon.get("/state?token=guess"))[0] == 429
    assert (await daemon.table().gm()).welcome["role"] == "gm"


async def test_silent_connections_are_limited_in_number_and_in_time(tmp_path, monkeypatch):
    monkeypatch.setattr(authenticator, "MAX_SILENT", 3)
    daemon = Daemon(tmp_path)
    async with running(DataFolder(tmp_path), Options(port=0)) as address:
        daemon.port = int(address.rpartition(":")[2])
        silent = [await daemon.dial() for _ in range(3)]
        assert (await daemon.table().gm()).welcome["role"] == "gm"
        assert await turned_away(silent[0]) == 1006
        monkeypatch.setattr(authenticator, "HELLO_SECONDS", 0.01)
        assert await turned_away(await daemon.dial()) == 4408


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:8743", 200),
        ("rebound.invalid", 403),
        ("127.0.0.1.rebound.invalid", 403),
        ("rebound.invalid@127.0.0.1", 403),
        ("127.0.0.1/path", 403),
        ("127.0.0.1:port", 403),
        ("", 403),
    ],
)
async def test_the_host_must_be_an_address_or_a_name_of_ours(shared_daemon, host, status):
    assert (await shared_daemon.get("/health", Host=host))[0] == status


async def test_the_host_is_checked_for_sockets_too(shared_daemon):
    with pytest.raises(InvalidStatus, match="403"):
        await shared_daemon.dial(additional_headers={"Host": "rebound.invalid"})


@pytest.mark.parametrize(
    "path", ["/pages/../data_folder.py", "/pages/%2e%2e/client.py", "/journal.sqlite3", "/demo.jsonl"]
)
async def test_only_listed_files_are_served(shared_daemon, path):
    assert (await shared_daemon.get(path))[0] == 404


async def test_no_other_site_may_frame_the_console_or_read_the_public_view(table):
    assert "frame-ancestors 'none'" in (await table.daemon.get("/"))[1]["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in (await table.daemon.get(f"/state?token={table.viewer_token}"))[1]


async def test_pairing_hands_over_the_token_only_when_the_gm_of_that_table_approves(table, gm):
    neighbour = await table.daemon.add_table().gm()
    approved, declined = [await greet(table.daemon, pair(table), origin="https://game.invalid") for _ in range(2)]
    code, other = [(await first_message(client))["code"] for client in (approved, declined)]
    assert {"code": code, "name": "My World", "origin": "https://game.invalid"} in (await gm.ask(type="presence"))[
        "pairings"
    ]
    for outsider in (neighbour, await table.viewer()):
        await refusal(outsider, type="approve", code=code, allow=True)
    await gm.ask(type="approve", code=other, allow=False)
    assert await turned_away(declined) == 4403
    await gm.ask(type="approve", code=code, allow=True)
    assert await first_message(approved) == {"type": "paired", "token": table.gm_token, "table": table.name}
    assert "Nobody is waiting" in (await refusal(gm, type="approve", code=code, allow=True))["message"]
    assert await turned_away(await greet(table.daemon, pair(table) | {"table": ""})) == 4400


async def test_pairing_requests_are_limited_and_lapse_with_their_connection(daemon):
    table = daemon.table()
    gm = await table.gm()
    waiting = [await greet(daemon, pair(table)) for _ in range(authenticator.MAX_PAIRINGS_WAITING)]
    await asyncio.gather(*map(first_message, waiting))
    for _ in range(authenticator.PAIRINGS_A_MINUTE - authenticator.MAX_PAIRINGS_WAITING):
        assert await turned_away(await greet(daemon, pair(table))) == 4429
    await heard(gm, "presence")
    await asyncio.gather(*(client.close() for client in waiting))
    await gm.next("presence", pairings=[])
    late = await greet(daemon, pair(table))
    assert (await turned_away(late), late.socket.close_reason) == (4429, "Too many pairing requests. Wait a minute.")


async def test_a_ticket_works_once_and_for_five_minutes(table):
    ticket = sign_in(table)
    assert (await first_message(await greet(table.daemon, ticket)))["token"] == table.gm_token
    assert await turned_away(await greet(table.daemon, ticket)) == 4401
    old = sign_in(table)
    with DataFolder(table.daemon.data).transaction() as database:
        database.execute("UPDATE tickets SET expires = expires - 301 WHERE table_id = ?", (table.ref.id,))
    assert await turned_away(await greet(table.daemon, old)) == 4401


async def test_replacing_the_gm_token_ends_its_other_sessions_and_links(table, gm):
    tabletop, viewer, ticket = await table.gm("tabletop"), await table.viewer(), sign_in(table)
    tokens = await gm.ask(type="tokens", replace="gm")
    assert await tabletop.closed() == 4401
    for stale in (hello(table.gm_token), ticket):
        assert await turned_away(await greet(table.daemon, stale)) == 4401
    await (await (await table.daemon.dial()).hello(tokens["gm_token"], "console")).do(sorcerer())
    assert (await viewer.next("event"))["seq"] == 1


async def test_replacing_the_viewer_token_ends_overlays_and_feeds(table, gm):
    viewer, feed = await table.viewer(), await table.daemon.dial(f"/feed?token={table.viewer_token}")
    await feed.next("snapshot")
    tokens = await gm.ask(type="tokens", replace="viewer")
    assert (await viewer.closed(), await feed.closed(), tokens["gm_token"]) == (4401, 4401, table.gm_token)
    assert (await table.daemon.get(f"/state?token={tokens['viewer_token']}"))[0] == 200


async def test_one_table_never_sees_another(table, gm):
    other = table.daemon.add_table()
    neighbour, viewer = await other.gm(after=0), await other.viewer()
    await gm.do(sorcerer(), id="r1")
    entry = await gm.do(cast(), id="r2")
    assert (await refusal(neighbour, cast(), id="r2"))["code"] == "unknown_caster"
    for request in (undo(entry), {"type": "undo", "request": "r2"}):
        assert (await refusal(neighbour, request))["code"] == "unknown_entry"
    assert (await neighbour.ask(type="history"))["entries"] == []
    assert await heard(neighbour, "entry") == await heard(viewer, "event") == []
    assert (await neighbour.do(sorcerer(name="Another"), id="r1"))["caster"]["mana"] == 6


async def test_no_token_is_in_the_output_the_log_or_an_error(daemon):
    table = daemon.table()
    token, gm, said = table.gm_token, await table.gm(), []
    for greeting in (hello(f"{token}x"), hello(token) | {"client": token}, {"type": token}, hello([token])):
        client = await greet(daemon, greeting)
        await client.closed()
        said.append(client.socket.close_reason)
    said += [await gm.ask(hello(token)), await gm.ask(type="state"), await gm.ask(type="checkup")]
    for path in (f"/missing?token={token}", f"/state?token={token}x", f"/ws?token={token}", "/module.json"):
        said.append((await daemon.get(path))[2].decode())
    await (await daemon.dial(f"/feed?token={table.viewer_token}")).next("snapshot")
    assert (await first_message(await greet(daemon, ticket := sign_in(table))))["token"] == token
    said += [await daemon.stop(), (daemon.data / "spellbridge.log").read_text()]
    assert "turned away" in said[-1]
    assert not [secret for secret in (token, table.viewer_token, ticket["ticket"]) if secret in json.dumps(said)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists in place of modes.")
async def test_the_data_is_private_and_a_folder_with_other_uses_is_left_as_it_is(tmp_path):
    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    empty, shared = tmp_path / "empty", tmp_path / "shared"
    for folder in (empty, shared):
        folder.mkdir()
        folder.chmod(0o755)
    (shared / "notes.txt").touch()
    for folder, expected in ((tmp_path / "new", 0o700), (empty, 0o700), (shared, 0o755)):
        async with running(DataFolder(folder), Options(port=0)):
            assert mode(folder) == expected
            assert {mode(file) for file in folder.glob("journal.*")} == {0o600}
