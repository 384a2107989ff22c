"""What GMs and their sync programs do to the journal's file: copy it, remove it, replace it and empty it."""

import asyncio
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from spellbridge.cli import serve_command
from spellbridge.data_folder import DataFolder
from tests.bridge.commands import run
from tests.bridge.requests import cast, journal, rest, sorcerer
from tests.daemon import PATIENCE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals, and guards open files.")


def entries_in_a_copy(daemon):
    copy = shutil.copy(daemon.data / "journal.sqlite3", daemon.data.with_name("copy"))
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


@posix_only
@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM"])
async def test_the_one_file_holds_everything_when_idle_and_when_stopped(daemon, how):
    gm = await daemon.table().gm()
    await gm.do(sorcerer())
    await until(lambda: entries_in_a_copy(daemon) == 1)
    await gm.do(cast())
    for _ in range(2):
        daemon.process.send_signal(getattr(signal, how))
    assert await daemon.process.wait() == 0
    assert [path.name for path in daemon.data.glob("journal*")] == ["journal.sqlite3"]
    assert entries_in_a_copy(daemon) == 2


def removed(path, older):
    path.unlink()


def replaced(path, older):
    older.replace(path)


def emptied(path, older):
    path.write_bytes(b"")


def overwritten(path, older):
    path.write_bytes(older.read_bytes())


@posix_only
@pytest.mark.parametrize("accident", [removed, replaced, emptied, overwritten])
async def test_a_lost_journal_stops_the_daemon_which_names_the_way_back(daemon, tmp_path, accident):
    table, path = daemon.table(), daemon.data / "journal.sqlite3"
    answered = [await (await table.gm()).do(sorcerer())]
    await daemon.stop()
    shutil.copy(path, older := tmp_path / "older")
    await daemon.start()
    gm = await table.gm()
    answered.append(await gm.do(cast()))
    # Once the log is empty, the daemon leaves the main file alone.
    await until(lambda: not path.with_name("journal.sqlite3-wal").stat().st_size)

    accident(path, older)
    if accident is not overwritten:
        with pytest.raises(ConnectionClosed):
            await gm.ask(rest())
    assert await asyncio.wait_for(daemon.process.wait(), PATIENCE) == 1
    output = await daemon.stop()
    assert (f"was {accident.__name__}" in output, "Traceback" in output) == (True, False), output
    assert f'spellbridge restore "{DataFolder(daemon.data).latest_backup()}"' in output

    await run("restore", "--latest", "--data", daemon.data)
    await daemon.start()
    # A file that only lost its name is rescued whole. Otherwise there is the last automatic backup.
    kept = len(answered) if accident in (removed, replaced) else 1
    assert (await journal(table))[:kept] == answered[:kept]


async def test_touching_the_file_or_checkpointing_it_from_outside_stops_nothing(daemon):
    gm, path = await daemon.table().gm(), daemon.data / "journal.sqlite3"
    await gm.do(sorcerer())
    path.touch()
    await gm.do(cast())
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint")
    assert (await gm.do(cast()))["seq"] == 3


async def test_a_journal_lost_while_stopped_is_not_started_afresh_and_the_latest_backup_is_offered(daemon, monkeypatch):
    table, folder = daemon.table(), DataFolder(daemon.data)
    gm = await table.gm()
    entry = await gm.do(sorcerer())
    new_token = (await gm.ask(type="tokens", replace="viewer"))["viewer_token"]
    await daemon.stop()
    folder.journal.unlink()
    for command in (["serve"], ["table", "add", "New"], ["recap"]):
        assert str(folder.latest_backup()) in await run(*command, "--data", daemon.data, status=1)
    assert (folder.journal.exists(), len(folder.revoked_tokens.read_text().split())) == (False, 1)

    monkeypatch.setattr(serve_command, "is_interactive", lambda: True)
    monkeypatch.setattr("click.confirm", lambda *_, **__: True)
    monkeypatch.setattr(serve_command, "_run", lambda *_: None)
    assert "Restored" in await run("serve", "--data", daemon.data)
    await daemon.start()
    assert (await journal(table), daemon.table().viewer_token) == ([entry], new_token)
