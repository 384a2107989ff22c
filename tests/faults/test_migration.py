"""What 0.1.0 really wrote opens whole. Every later release must pass these tests with the same files."""

import asyncio
import itertools
import json
import os
import random
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from filelock import FileLock

from spellbridge.backups import transfer
from spellbridge.backups.restore import restore
from spellbridge.backups.upgrade import upgrade
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal.database import check_format
from spellbridge.server.daemon import Options, running
from tests.bridge.commands import run
from tests.bridge.requests import figures, journal, rest, standing, undo
from tests.daemon import Daemon

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD = FIXTURES / "format-1"
ANSWERS = json.loads((OLD / "answers.json").read_bytes())
UNDOABLE = [(name, id) for name, table in ANSWERS.items() for id in table["after_undoing"]]


def as_old(new, old):
    """The new answer without the fields that 0.1.0 did not have."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_old(new.get(key), value) for key, value in old.items()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(as_old, new, old))
    return new


def old_folder(path):
    shutil.copytree(OLD / "house-rules", path / "house-rules")
    shutil.copy(OLD / "journal.sqlite3", path)
    return path


@asynccontextmanager
async def serving(data):
    """A daemon in this process, which starts far more quickly than one of its own."""
    async with running(DataFolder(data), Options(port=0)) as address:
        daemon = Daemon(data)
        daemon.port = int(address.rpartition(":")[2])
        yield daemon


async def assert_answers_as_before(table, old):
    gm, viewer = await table.gm(), await table.viewer()
    state = await gm.ask(type="state", id="state")
    assert as_old(state, old["state"]) == old["state"]
    assert as_old(viewer.snapshot, old["snapshot"]) == old["snapshot"]
    assert (await gm.ask(type="history", limit=200))["undone"] == old["undone"]
    for id, entry in old["entries"].items():
        assert await gm.ask(rest(), id=id) == entry


async def test_a_journal_is_upgraded_at_start_and_a_copy_of_the_old_one_is_kept(tmp_path):
    async with Daemon(old_folder(tmp_path)) as daemon:
        [kept] = (tmp_path / "backups").glob("before-upgrade-*")
        assert ("Upgrading" in daemon.output, str(kept) in daemon.output, check_format(kept)) == (True, True, 1)
        for name, old in ANSWERS.items():
            table = daemon.table(name)
            assert (table.gm_token, table.viewer_token) == (old["gm_token"], old["viewer_token"])
            await assert_answers_as_before(table, old)
        # A world that was paired with 0.1.0 goes on from its cursor.
        gm, entries = await daemon.table("My table").gm(), list(ANSWERS["My table"]["entries"].values())
        page = await gm.ask(type="catch_up", after=40, key=entries[39]["key"])
        assert (page["entries"], page.get("restored")) == (entries[40:], None)
        assert (await gm.ask(type="catch_up", after=39, key=entries[38]["key"]))["restored"] == "world"


async def test_a_journal_is_not_upgraded_under_an_earlier_release_that_is_still_running(tmp_path):
    folder = DataFolder(old_folder(tmp_path))
    folder.address.write_text("http://127.0.0.1:8743")
    with FileLock(tmp_path / "daemon.lock"):
        assert "earlier version" in await run("table", "list", "--data", tmp_path, status=1)
    assert folder.journal.read_bytes() == (OLD / "journal.sqlite3").read_bytes()


async def test_a_backup_is_restored_and_an_export_is_imported(tmp_path):
    await run("restore", OLD / "backup.sqlite3", "--data", tmp_path)
    assert "table import" in await run("restore", OLD / "export.sqlite3", "--data", tmp_path, status=1)
    await run("table", "import", OLD / "export.sqlite3", "--name", "Imported", "--data", tmp_path)
    async with serving(tmp_path) as daemon:
        for name, old in (*ANSWERS.items(), ("Imported", ANSWERS["My table"])):
            await assert_answers_as_before(daemon.table(name), old)
        assert daemon.table("Friday").gm_token == ANSWERS["Friday"]["gm_token"]
        assert "# Agreed at our first evening." in daemon.table("Imported").rules_file.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
async def importer(tmp_path_factory):
    """Gives a new copy of either old table each time."""
    folder, numbers = DataFolder(old_folder(tmp_path_factory.mktemp("old"))), itertools.count()
    async with serving(folder.path) as daemon:
        for name in ANSWERS:
            transfer.export_table(folder, name, folder.path / name)

        async def fresh(name):
            copy = transfer.check_export(folder.path / name)
            return daemon.table((await asyncio.to_thread(transfer.import_table, folder, copy, f"{next(numbers)}")).name)

        yield fresh


@pytest.mark.parametrize(("name", "id"), UNDOABLE)
async def test_an_old_entry_is_undone_as_it_would_have_been(importer, name, id):
    table, old = await importer(name), ANSWERS[name]["after_undoing"][id]
    gm = await table.gm()
    entry = await gm.do(type="undo", request=id)
    changes = [effect for effect in entry["effects"] if effect["type"] == "change"]
    assert sorted(changes, key=str) == sorted(old["changes"], key=str)
    # Viewers' bars now stand still under a blank.
    await gm.do(type="blank", on=False)
    viewer = await table.viewer()
    if id in ("secret-haste", "ray"):
        # Without that cast, a later grant meets the cap, and only the last Shield is paid. 0.1.0 gave a full pool.
        assert (entry["caster"]["mana"], viewer.snapshot["casters"][0]["pools"][0]["value"]) == (15, 15)
    else:
        assert as_old(entry["caster"], old["caster"]) == old["caster"]
        assert as_old(viewer.snapshot["casters"], old["public"]) == old["public"]
    await asyncio.gather(gm.close(), viewer.close())


async def test_a_pending_choice_and_lasting_spells_are_played_on(importer):
    gm = await (await importer("My table")).gm()

    async def lasting():
        return [spell["name"] for spell in (await standing(gm, "ilka"))["lasting"]]

    assert await lasting() == ["Barkskin", "Iron Grip", "Ward"]
    [choice, *_] = (await standing(gm, "ilka"))["pending"][0]["choices"]
    assert figures(await gm.do(choice["request"]), "magic_power") == (0,)
    assert await lasting() == ["Barkskin", "Iron Grip", "Ward", "Stone Fist"]
    await gm.do(type="clock", round=0, seconds=3600)
    assert await lasting() == ["Ward"]


async def test_a_party_file_that_was_loaded_before_the_upgrade_heals_nobody(tmp_path):
    party = ("party", tmp_path / "party.toml", "--data", old_folder(tmp_path), "--table", "My table")
    sample = (OLD / "party.toml").read_text(encoding="utf-8")
    party[1].write_text(sample, encoding="utf-8")
    assert (await run(*party)).count("unchanged") == 6
    party[1].write_text(sample.replace("reflex = 3", "reflex = 4"), encoding="utf-8")
    assert (await run(*party)).count("updated") == 2
    async with serving(tmp_path) as daemon:
        state = await (await daemon.table("My table").gm()).ask(type="state")
    old = [{key: row[key] for key in ("standing", "stock")} for row in ANSWERS["My table"]["state"]["casters"]]
    assert as_old(state["casters"], old) == old


async def test_entries_that_share_a_number_are_all_kept_and_play_goes_on(tmp_path):
    shutil.copy(OLD / "doubled-numbers.sqlite3", tmp_path / "journal.sqlite3")
    async with serving(tmp_path) as daemon:
        gm, entries = await daemon.table().gm(), await journal(daemon.table())
        assert [entry["seq"] for entry in entries] == list(range(1, 14))
        assert " ".join(entry["id"] for entry in entries[:7]) == "put-bryn first second slip undo-slip rest third"
        assert len((await gm.ask(type="state"))["casters"]) == 7
        assert figures(await gm.do(undo(entries[6])), "mana") == (10,)
        assert figures(await gm.do(undo(entries[5])), "mana") == (7,)
        assert figures(await gm.do(rest("mira")), "mana") == (16,)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="The kills are made in a forked process.")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_an_upgrade_that_is_killed_at_any_step_is_finished_at_the_next_start(tmp_path, monkeypatch):
    monkeypatch.setattr("spellbridge.migration.format1.new_public_id", lambda: "the same each time")

    def contents(folder):
        upgrade(folder)
        assert [check_format(kept) for kept in folder.backups.iterdir()] == [1]
        with closing(sqlite3.connect(folder.journal)) as database:
            return list(database.iterdump())

    def upgrade_until(folder, last_step):
        steps = itertools.count()

        def step(*_):
            if next(steps) == last_step:
                os._exit(1)

        # Each flush is a step too, and there is one on either side of every rename.
        os.fsync = step
        try:
            upgrade(folder, step)
        finally:
            os._exit(0)

    whole = contents(DataFolder(old_folder(tmp_path / "whole")))
    for last_step in itertools.count():
        folder = DataFolder(old_folder(tmp_path / str(last_step)))
        was_killed = os.waitpid(os.fork() or upgrade_until(folder, last_step), 0)[1]
        assert contents(folder) == whole
        if not was_killed:
            break
    assert last_step >= 7


def test_an_old_copy_with_any_bytes_changed_is_taken_or_refused_in_words(tmp_path):
    """0.1.0 wrote no checksums."""
    dice, whole, outcomes = random.Random(5), (FIXTURES / "journal-format-1.sqlite3").read_bytes(), set()
    used, folder = [place for place, byte in enumerate(whole) if byte], DataFolder(tmp_path / "data")
    for number in range(100):
        content, file = bytearray(whole), tmp_path / f"backup-{number}"
        for place in dice.sample(used, 3):
            content[place] = dice.randrange(256)
        file.write_bytes(content)
        try:
            restore(folder, file) if number % 2 else transfer.import_table(folder, transfer.check_export(file), None)
            outcomes.add("taken")
        except UserError as fault:
            outcomes.add("refused")
            assert str(file) in str(fault)
        shutil.rmtree(folder.path, ignore_errors=True)
    assert outcomes == {"taken", "refused"}


async def test_the_oldest_journal_is_played_on(tmp_path):
    shutil.copy(FIXTURES / "journal-format-1.sqlite3", tmp_path / "journal.sqlite3")
    async with serving(tmp_path) as daemon:
        table = daemon.table()
        gm, entries = await table.gm(), {entry["id"]: entry for entry in await journal(table)}
        assert await gm.ask(rest(), id="secret") == entries["secret"]
        public = {caster["name"]: caster["pools"][0]["value"] for caster in (await table.viewer()).snapshot["casters"]}
        assert public == {"Mira": 3, "Ilka": 3, "A stranger": 6}
        assert ((await standing(gm))["mana"], (await standing(gm))["hp"]) == (-2, 27)
        assert "Fireball" in (await gm.ask(type="recap", format="markdown", spoilers=True))["text"]

        assert figures(await gm.do(type="amend", entry=entries["strained"]["seq"], outcome="cast"), "hp") == (30,)
        assert figures(await gm.do(undo(entries["secret"])), "mana") == (3,)
        assert figures(await gm.do(type="decide", cast="pending", pay=True), "magic_power") == (1,)
        assert [spell["name"] for spell in (await standing(gm, "ilka"))["lasting"]] == ["Barkskin"]
        assert (await gm.do(type="clock", seconds=3600))["casters"][0]["lasting"] == []
        assert (await gm.do(type="use_ability", caster="oswin", ability="channel"))["result"]["uses_left"] == 1
        assert figures(await gm.do(undo(entries["rest"])), "mana") == (4,)
