"""Backups, restores, exports, and the journals of earlier releases."""

import asyncio
import errno
import itertools
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from spellbridge.backups import access, automatic, table_copy, transfer
from spellbridge.backups.backup import back_up
from spellbridge.backups.restore import restore
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal import documents, tables
from tests.bridge.commands import run
from tests.bridge.requests import (
    AHEAD,
    adjust,
    cast,
    figures,
    focus_cast,
    journal,
    mage,
    rest,
    show,
    sorcerer,
    standing,
    undo,
)
from tests.daemon import Daemon

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture
async def played(daemon):
    """A table with something in every part of its state."""
    gm = await daemon.table().gm()
    await gm.ask(type="set_rules", rules={"keep_prepared": True})
    for request in (sorcerer(), cast(3), rest(), cast(1), cast(2, secret=True), show(alias="Red"), mage()):
        await gm.do(request)
    for request in ({"type": "clock", "round": 1}, focus_cast(), focus_cast(AHEAD, lasts={"days": 1})):
        await gm.do(request)
    await gm.send({"type": "applied", "seq": 3})
    await gm.do(type="blank", on=True)
    return daemon.table()


async def everything(table):
    gm = await table.gm()
    cursor = await gm.ask(type="catch_up", id="cursor", after=0)
    return await gm.ask(type="state", id="state"), cursor, await journal(table), (await table.viewer()).snapshot


async def test_a_restore_goes_back_to_the_backup_and_can_itself_be_taken_back(played, tmp_path):
    daemon, backup = played.daemon, tmp_path / "a #1 100%.sqlite3"
    then = await everything(played)
    await run("backup", backup, "--data", daemon.data)
    gm = await played.gm()
    lost = await gm.do(rest())
    await gm.ask(type="set_rules", rules={"stack_penalties": False})
    later = await everything(played)
    assert "already running" in await run("restore", backup, "--data", daemon.data, status=1)

    # A kill leaves the write-ahead log behind, which must not be played into the restored journal.
    await daemon.kill()
    await run("restore", backup, "--data", daemon.data)
    await daemon.start()
    assert await everything(played) == then
    assert (await (await played.gm()).ask(type="catch_up", after=lost["seq"], key=lost["key"]))["restored"] == "journal"

    await daemon.stop()
    [aside] = daemon.data.glob("before-restore-*")
    await run("restore", aside / "journal.sqlite3", "--data", daemon.data)
    await daemon.start()
    assert await everything(played) == later


async def test_a_backup_made_under_traffic_is_whole_and_serves_elsewhere(daemon, tmp_path):
    table = daemon.table()
    gm = await table.gm()
    entries = [await gm.do(sorcerer())]
    backing_up = asyncio.create_task(run("backup", tmp_path / "backup", "--data", daemon.data))
    while not backing_up.done():
        entries.append(await gm.do(adjust(grant=-1)))
    await backing_up
    await run("restore", tmp_path / "backup", "--data", tmp_path / "elsewhere")
    async with Daemon(tmp_path / "elsewhere") as other:
        copy = other.table()
        kept = await journal(copy)
        assert (copy.gm_token, kept) == (table.gm_token, entries[: len(kept)])
        assert await standing(await copy.gm()) == kept[-1]["caster"]


async def test_a_table_is_exported_alone_without_its_tokens_and_imported_whole(played, shared_daemon, tmp_path):
    file, neighbour = tmp_path / "table", played.daemon.add_table("Neighbour")
    await (await neighbour.gm()).do(sorcerer(name="Bystander"))
    assert "several tables" in await run("table", "export", file, "--data", played.daemon.data, status=1)
    await run("table", "export", file, "--data", played.daemon.data, "--table", played.name)
    assert not [
        text for text in (played.gm_token, played.viewer_token, "Bystander") if text.encode() in file.read_bytes()
    ]
    assert "already a table" in await run("table", "import", file, "--data", played.daemon.data, status=1)

    await run("table", "import", file, "--data", shared_daemon.data, "--name", "Imported")
    imported = shared_daemon.table("Imported")
    assert await everything(imported) == await everything(played)
    assert figures(await (await imported.gm()).do(undo({"seq": 4})), "mana") == (4,)


async def test_a_bad_file_changes_nothing_and_no_file_is_overwritten(tmp_path):
    data, backup, bad = tmp_path / "data", tmp_path / "backup", tmp_path / "bad"
    assert "no journal" in await run("backup", backup, "--data", data, status=1)
    await run("table", "add", "One", "Two", "--data", data)
    await run("backup", backup, "--data", data)
    whole, before = backup.read_bytes(), (data / "journal.sqlite3").read_bytes()
    assert "exists already" in await run("backup", backup, "--data", data, status=1)
    assert "holds 2 tables" in await run("table", "import", backup, "--data", data, status=1)

    with closing(sqlite3.connect(backup)) as database:
        database.execute("PRAGMA user_version = 1000")
    third = len(whole) // 3
    holed = whole[:third] + bytes(third) + whole[2 * third :]
    garbled = [whole.replace(b"state BLOB", b"stale BLOB"), whole.replace(b"TABLE tickets", b"T\xbeBLE tickets")]
    for content in (b"", b"notes" * 999, whole[:third], holed, *garbled, backup.read_bytes()):
        bad.write_bytes(content)
        for command in (["restore"], ["table", "import"]):
            assert str(bad) in await run(*command, bad, "--data", data, status=1)
    assert (data / "journal.sqlite3").read_bytes() == before


@pytest.mark.parametrize("step", ["rename", "replace", "write_bytes"])
def test_a_restore_that_fails_at_any_step_leaves_the_folder_as_it_was(tmp_path, monkeypatch, step):
    """Windows refuses to move what another program has open, and a disk may be full."""
    folder, backup, real = DataFolder(tmp_path / "data"), tmp_path / "backup", getattr(Path, step)
    folder.ensure_table()
    back_up(folder, backup)
    with folder.exclusive(), folder.transaction() as database:
        folder.add_table(database, "Newer")

    def contents():
        """Only reading a journal leaves SQLite's side files beside it."""
        paths = (path for path in folder.path.rglob("*") if not path.name.endswith(("-wal", "-shm")))
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def refuse_one(*arguments):
        if next(calls) == refused:
            raise PermissionError(errno.EACCES, "In use")
        return real(*arguments)

    before = contents()
    monkeypatch.setattr(Path, step, refuse_one)
    for refused in itertools.count():  # noqa: B007
        calls = itertools.count()
        with suppress(PermissionError):
            restore(folder, backup)
            break
        assert contents() == before
    assert refused > 0


async def test_a_copy_with_any_bit_flipped_or_its_end_cut_off_is_refused(played, tmp_path):
    dice, bad = random.Random(5), tmp_path / "bad"
    for command, file in ((["backup"], tmp_path / "backup"), (["table", "export"], tmp_path / "export")):
        await run(*command, file, "--data", played.daemon.data)
        whole = file.read_bytes()
        copies = [whole[:-1], whole[: len(whole) // 512 * 512]]
        for place in (*range(0, 100, 3), *dice.sample(range(len(whole)), 30), len(whole) - 40, len(whole) - 1):
            copies.append(whole[:place] + bytes([whole[place] ^ 1 << dice.randrange(8)]) + whole[place + 1 :])
        for content in copies:
            bad.write_bytes(content)
            with pytest.raises(UserError, match="damaged"):
                transfer.check_export(bad)


async def test_an_export_is_restored_only_where_it_sets_no_table_aside(played, tmp_path):
    daemon, file = played.daemon, tmp_path / "export"
    await run("table", "export", file, "--data", daemon.data)
    await daemon.stop()
    assert "table import" in await run("restore", file, "--data", daemon.data, status=1)
    assert list(daemon.data.glob("before-restore-*")) == []
    assert "new token" in await run("restore", file, "--data", tmp_path / "new")
    async with daemon, Daemon(tmp_path / "new") as other:
        assert await everything(other.table()) == await everything(played)


@pytest.mark.parametrize("journal_is_lost", [False, True])
def test_a_restore_revives_no_token_or_invitation_and_ends_no_other(tmp_path, journal_is_lost):
    folder, backup = DataFolder(tmp_path / "data"), tmp_path / "backup"
    invite = "INSERT INTO invites (id, table_id, digest, role) VALUES (?1, 1, CAST(?1 AS BLOB), 'player')"
    with folder.transaction() as database:
        table, other = folder.add_table(database, "One"), folder.add_table(database, "Two")
        old, others = tables.tokens(database, table), tables.tokens(database, other)
        database.executemany(invite, [("kept",), ("revoked",)])
    back_up(folder, backup)
    with folder.transaction() as database:
        tables.replace_token(database, table, "gm")
        database.execute("DELETE FROM invites WHERE id = 'revoked'")
        database.execute(invite, ("later",))
        new = tables.tokens(database, table)
        if journal_is_lost:
            access.note_revoked(folder, access.revoked_in(database))
    if journal_is_lost:
        folder.journal.write_bytes(b"")

    for _ in range(2):
        restored = restore(folder, backup)
        with folder.transaction() as database:
            assert tables.admit(database, old["gm"]) is None
            assert (tables.tokens(database, table)["viewer"], tables.tokens(database, other)) == (old["viewer"], others)
            assert (tables.tokens(database, table) == new) is not journal_is_lost
            invited = {id for (id,) in database.execute("SELECT id FROM invites")}
        assert invited == ({"kept"} if journal_is_lost else {"kept", "later"})
    assert restored.new_tokens == []


def test_a_backup_keeps_its_tokens_in_a_folder_that_never_had_its_table(tmp_path):
    home, new_computer = DataFolder(tmp_path / "home"), DataFolder(tmp_path / "new")
    home.ensure_table()
    new_computer.ensure_table()
    back_up(home, tmp_path / "backup")
    restore(new_computer, tmp_path / "backup")
    with home.transaction() as ours, new_computer.transaction() as theirs:
        assert tables.tokens(theirs, tables.find_table(theirs, None)) == tables.tokens(
            ours, tables.find_table(ours, None)
        )


async def test_an_import_is_unseen_until_it_is_whole_and_one_that_was_cut_short_leaves_nothing(
    played, tmp_path, monkeypatch
):
    folder, file, gm = DataFolder(played.daemon.data), tmp_path / "export", await played.gm()
    with folder.transaction() as database:
        documents.put(database, played.ref.id, "portrait", "mira", b"a picture")
    await run("table", "export", file, "--data", folder.path)
    monkeypatch.setattr(table_copy, "_SLICE_BYTES", 1)
    then, loop = await everything(played), asyncio.get_running_loop()

    def play_on_and_give_up(step, done):
        asyncio.run_coroutine_threadsafe(gm.do(adjust(grant=-1)), loop).result()
        assert played.daemon.table().name == played.name
        if done > 0.5:
            raise InterruptedError

    copy = transfer.check_export(file)
    with pytest.raises(InterruptedError):
        await asyncio.to_thread(transfer.import_table, folder, copy, "Copy", play_on_and_give_up)
    imported = await asyncio.to_thread(transfer.import_table, folder, copy, "Copy")
    assert await everything(played.daemon.table("Copy")) == then
    with folder.transaction() as database:
        names = database.execute("SELECT name FROM documents WHERE table_id = ? AND kind = 'portrait'", (imported.id,))
        assert names.fetchall() == [("mira",)]
        assert documents.get(database, imported.id, "portrait", "mira") == b"a picture"
        for part in ("entries", "sheets", "documents"):
            assert {id for (id,) in database.execute(f"SELECT table_id FROM {part}")} == {played.ref.id, imported.id}


def test_automatic_backups_are_made_after_a_change_and_are_bounded(tmp_path, monkeypatch):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    folder, noon = DataFolder(tmp_path), time.mktime((2026, 3, 1, 12, 0, 0, 0, 0, -1))

    def kept_after(*changes):
        for day, minute in changes:
            os.utime(folder.journal, (noon + day * 86400 + minute * 60,) * 2)
            automatic.back_up_if_changed(folder)
        times = [time.localtime(file.stat().st_mtime) for file in folder.backups.iterdir()]
        return sorted((when.tm_mday - 1, when.tm_min) for when in times)

    assert kept_after((0, 0), (0, 0)) == [(0, 0)]
    days = kept_after(
        *((day, minute) for day in range(1, 8) for minute in (0, 1)), *((8, minute) for minute in range(7))
    )
    assert days == [*((day, 1) for day in range(2, 8)), *((8, minute) for minute in range(2, 7))]
    monkeypatch.setattr(automatic, "MAX_TOTAL_BYTES", 1)
    assert kept_after((9, 0)) == [(9, 0)]
