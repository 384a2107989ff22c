"""What stands in the daemon's way when it starts, and what takes its port away later."""

import asyncio
import shutil
import socket
import sqlite3
from contextlib import closing, suppress

import pytest

from spellbridge.data_folder import DataFolder
from spellbridge.journal.schema import FORMAT
from spellbridge.server import listener
from spellbridge.server.daemon import Options, running
from tests.bridge.requests import rest, sorcerer
from tests.daemon import PATIENCE, Daemon, run_cli


async def refused(data, port=0):
    status, output = await run_cli("serve", "--data", data, "--port", port)
    assert (status, "Traceback" in output) == (1, False), output
    return output


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def newer(path):
    execute(path, f"PRAGMA user_version = {FORMAT + 1}")


def truncated(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def overwritten(path):
    path.write_bytes(b"These are session notes.\n" * 500)


def emptied(path):
    path.write_bytes(b"")


def holed(path, table="entries"):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def garbled(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE tickets", b"CREATE T\xbeBLE tickets"))


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (newer, "Update Spellbridge"),
        (truncated, "restore"),
        (overwritten, "restore"),
        (emptied, "the file is empty"),
        (holed, "restore"),
        (garbled, "restore"),
        (foreign, "not a Spellbridge"),
    ],
)
async def test_a_journal_that_cannot_be_used_is_refused_untouched(tmp_path, spoil, words):
    folder = DataFolder(tmp_path)
    folder.ensure_table()
    spoil(folder.journal)
    before = folder.journal.read_bytes()
    assert words in await refused(tmp_path)
    assert folder.journal.read_bytes() == before


async def test_damage_deep_in_the_journal_is_named_to_the_client_that_meets_it(daemon):
    table, path = daemon.table(), daemon.data / "journal.sqlite3"
    await (await table.gm()).do(sorcerer())
    await daemon.stop()
    holed(path, "sheets")
    await daemon.start()
    client = await daemon.dial()
    await client.send({"type": "hello", "protocol": 1, "token": table.gm_token, "client": "console"})
    assert await client.closed() == 1011
    assert "spellbridge restore" in client.socket.close_reason


async def test_a_new_journal_knows_neither_the_old_token_nor_the_old_cursor(daemon):
    old = daemon.table()
    entry = await (await old.gm()).do(sorcerer())
    await daemon.stop()
    shutil.rmtree(daemon.data)
    await daemon.start()
    assert (await daemon.get(f"/state?token={old.gm_token}"))[0] == 401
    gm = await daemon.table().gm()
    await gm.do(sorcerer())
    assert (await gm.ask(type="catch_up", after=1, key=entry["key"]))["restored"] == "journal"


async def test_a_second_daemon_on_the_folder_is_refused_and_disturbs_nothing(daemon):
    gm = await daemon.table().gm()
    await gm.do(sorcerer())
    # Windows lets nobody delete the lock file.
    with suppress(PermissionError):
        (daemon.data / "daemon.lock").unlink()
    assert "already running" in await refused(daemon.data)
    assert (await gm.do(rest()))["seq"] == 2
    assert DataFolder(daemon.data).serving_at() == daemon.url
    await daemon.kill()
    assert DataFolder(daemon.data).serving_at() is None


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in await refused(tmp_path, port)


async def test_stopping_tells_clients_and_is_not_held_up_by_an_idle_connection(daemon):
    gm = await daemon.table().gm()
    with socket.create_connection(("127.0.0.1", daemon.port)):
        assert "Traceback" not in await daemon.stop()
    assert await gm.closed() in (1001, 1006)


async def test_a_listening_socket_that_asyncio_closed_is_opened_again(tmp_path, monkeypatch):
    """As happens on Windows when a client hangs up while it is being accepted."""
    servers, serve = asyncio.Queue(), listener.serve

    async def watched(*arguments, **options):
        servers.put_nowait(server := await serve(*arguments, **options))
        return server

    monkeypatch.setattr(listener, "serve", watched)
    daemon = Daemon(tmp_path)
    async with running(DataFolder(tmp_path), Options(port=0, heartbeat_seconds=0.01)) as address:
        daemon.port = int(address.rpartition(":")[2])
        gm = await daemon.table().gm()
        (await servers.get()).server.close()
        await asyncio.wait_for(servers.get(), PATIENCE)
        assert (await daemon.get("/health"))[0] == 200
        await gm.do(sorcerer())
