"""The commands that run the daemon and hand out the module."""

import asyncio
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import asynccontextmanager

import pytest

from spellbridge import __version__
from spellbridge.bundled import FIXTURES
from spellbridge.cli.client import gm_connection
from tests.bridge.commands import run
from tests.bridge.requests import cast, refusal, sorcerer
from tests.daemon import PATIENCE, Daemon, _spawn


async def signed_in(output):
    """A console connection, by way of the one-time link in a command's output."""
    daemon = Daemon(None)
    daemon.port, ticket = re.search(r":(\d+)/#ticket=(\w+)", output).groups()
    door = await daemon.dial()
    await door.send({"type": "sign_in", "ticket": ticket})
    return await (await daemon.dial()).hello((await door.next("paired"))["token"], "console")


@asynccontextmanager
async def started(*arguments, env=None):
    process = await _spawn(*arguments, "--port", 0, "--link", env=os.environ | (env or {}))
    try:
        output = await asyncio.wait_for(process.stdout.readuntil(b"#ticket="), PATIENCE)
        yield await signed_in((output + await process.stdout.readline()).decode())
    finally:
        process.terminate()
        await process.communicate()


async def test_tables_are_added_with_tokens_that_open_them_even_while_serving(daemon):
    output = await run("table", "add", "Friday", "Ætherwind 🔥/..", "--data", daemon.data, "--json")
    added = [json.loads(line) for line in output.splitlines()]
    assert [list(each) for each in added] == [["name", "gm_token", "viewer_token"]] * 2
    for each in added:
        for role in ("gm", "viewer"):
            welcome = (await (await daemon.dial()).hello(each[f"{role}_token"], "console")).welcome
            assert (welcome["table"], welcome["role"]) == (each["name"], role)
    assert "2-friday.toml" in await run("table", "list", "--data", daemon.data)


@pytest.mark.parametrize(("name", "words"), [("FRIDAY", "already"), (" ", "1 to 100"), ("a\nb", "printable")])
async def test_a_bad_name_adds_no_table_at_all(tmp_path, name, words):
    assert words in await run("table", "add", "Friday", name, "--data", tmp_path, status=1)
    assert await run("table", "list", "--data", tmp_path) == "There is no table yet.\n"


async def test_spellbridge_alone_needs_no_set_up(tmp_path):
    async with started(env={"SPELLBRIDGE_DATA": str(tmp_path / "new" / "data")}) as gm:
        assert (gm.welcome["table"], (await gm.do(sorcerer()))["seq"]) == ("My table", 1)


async def test_console_signs_in_to_the_daemon_that_is_running(table, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    output = await run("console", "--data", table.daemon.data, "--table", table.name)
    assert "ticket" not in output
    assert (await signed_in(opened[0])).welcome["table"] == table.name
    assert "no table called" in await run("--data", table.daemon.data, "--table", "Nowhere", status=1)


async def test_the_demo_has_a_party_and_leaves_the_real_data_alone(tmp_path):
    async with started("demo", env={"SPELLBRIDGE_DATA": str(tmp_path / "data")}) as gm:
        assert gm.welcome["demo"]
        assert len((await gm.ask(type="state"))["casters"]) == 6
    assert not (tmp_path / "data").exists()


async def test_doctor_fails_until_all_is_ready(table, gm, tmp_path):
    assert "not running" in await run("doctor", "--data", tmp_path, status=1)
    doctor = ("doctor", "--data", table.daemon.data, "--table", table.name, "--no-tabletop")
    assert "FIX  Party" in await run(*doctor, status=1)
    await gm.do(sorcerer(name="Mira\x1b[2J"))
    viewer = await table.viewer()
    assert "ok   Mira[2J: Mana 6 of 6" in await run(*doctor)
    await viewer.close()


async def test_recap_works_with_the_daemon_running_or_not(daemon, tmp_path):
    gm = await daemon.table().gm()
    for request in (sorcerer(), cast(3, "Fireball"), cast(1, "Charm", secret=True)):
        await gm.do(request)
    public = await run("recap", "--data", daemon.data)
    assert ("Fireball" in public, "Charm" in public) == (True, False)
    await daemon.stop()
    await run("recap", "--data", daemon.data, "--spoilers", "--format", "csv", "--output", tmp_path / "recap.csv")
    assert "Charm" in (tmp_path / "recap.csv").read_text(encoding="utf-8")


async def test_no_command_replaces_a_file_unasked_and_none_ever_replaces_our_data(tmp_path):
    data, other, notes, backup = (tmp_path / name for name in ("data", "other", "notes.md", "backup"))
    for folder in (data, other):
        assert "Created a new data folder" in await run("table", "add", "One", "--data", folder)
    await run("backup", backup, "--data", data)
    ours = [backup, other / "journal.sqlite3", *(data / "house-rules").iterdir()]
    before = [file.read_bytes() for file in ours]
    for command in (["recap", "--data", data, "--output"], ["module", "--zip"]):
        notes.write_text("My notes")
        assert "--overwrite" in await run(*command, notes, status=1)
        assert notes.read_text() == "My notes"
        await run(*command, notes, "--overwrite")
        assert notes.read_bytes() != b"My notes"
        for file in (*ours, data / "journal.sqlite3"):
            assert "never replaced" in await run(*command, file, "--overwrite", status=1)
    for command in (["backup"], ["table", "export"]):
        assert "exists already" in await run(*command, notes, "--data", data, status=1)
        assert "never replaced" in await run(*command, data / "journal.sqlite3-wal", "--data", data, status=1)
    assert [file.read_bytes() for file in ours] == before


@pytest.mark.parametrize("command", ["recap", "backup file", "table list", "table export file", "replay EVENING"])
async def test_a_mistyped_data_folder_is_not_made(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    arguments = [FIXTURES / "evening.jsonl" if word == "EVENING" else word for word in command.split()]
    assert "no journal" in await run(*arguments, "--data", "mistyped", status=1)
    assert list(tmp_path.iterdir()) == []


async def test_starting_waits_for_a_command_that_has_the_data_and_then_serves(tmp_path):
    async with gm_connection(tmp_path, None) as command:
        process = await _spawn("--data", tmp_path, "--port", 0, "--link")
        assert b"Waiting for another" in await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        await command.require(sorcerer())
    try:
        output = await asyncio.wait_for(process.stdout.readuntil(b"#ticket="), PATIENCE)
        gm = await signed_in((output + await process.stdout.readline()).decode())
        assert (await gm.do(cast()))["seq"] == 2
    finally:
        process.terminate()
        await process.communicate()


async def test_the_served_module_holds_all_that_its_manifest_names(shared_daemon):
    manifest = json.loads((await shared_daemon.get("/module.json"))[2])
    assert (manifest["version"], manifest["download"]) == (__version__, f"{shared_daemon.url}/module.zip")
    zipped = zipfile.ZipFile(io.BytesIO((await shared_daemon.get("/module.zip"))[2]))
    assert json.loads(zipped.read("spellbridge/module.json")) == manifest
    named = re.findall(r'"([\w/-]+\.(?:mjs|css|json))"', json.dumps(manifest))
    assert len(named) >= 3
    assert {f"spellbridge/{name}" for name in named} <= set(zipped.namelist())
    assert zipped.read(f"spellbridge/{manifest['license']}").startswith(b"MIT License")


async def test_the_zip_for_a_hosted_foundry_names_no_local_address(tmp_path):
    await run("module", "--zip", tmp_path / "module.zip")
    with zipfile.ZipFile(tmp_path / "module.zip") as zipped:
        assert "download" not in json.loads(zipped.read("spellbridge/module.json"))


@pytest.mark.parametrize("given", [".", "Data", "Data/modules"])
async def test_installing_replaces_an_earlier_version_and_nothing_else(tmp_path, given):
    modules = tmp_path / "Data/modules"
    for file in ("spellbridge/module.json", "spellbridge/old.mjs", "other/module.json"):
        (modules / file).parent.mkdir(parents=True, exist_ok=True)
        (modules / file).touch()
    await run("module", "--foundry", tmp_path / given)
    assert json.loads((modules / "spellbridge/module.json").read_bytes())["id"] == "spellbridge"
    assert ((modules / "spellbridge/old.mjs").exists(), (modules / "other/module.json").exists()) == (False, True)


@pytest.mark.parametrize("name", ["empty", "x" * 500, "\0"])
async def test_a_folder_that_is_not_foundrys_is_refused(gm, tmp_path, name):
    assert (await refusal(gm, type="install_module", folder=f"{tmp_path}/{name}"))["code"] == "refused"
    assert list(tmp_path.iterdir()) == []


async def test_the_shortcut_starts_spellbridge(tmp_path):
    await run("shortcut", "--folder", tmp_path)
    [shortcut] = tmp_path.iterdir()
    shortcut.write_text("My own starter")
    assert "--overwrite" in await run("shortcut", "--folder", tmp_path, status=1)
    await run("shortcut", "--folder", tmp_path, "--overwrite")
    # A file where the data folder should be makes it stop at once, before it takes the usual port.
    env = os.environ | {"SPELLBRIDGE_DATA": sys.executable}
    done = subprocess.run([shortcut], env=env, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    assert "'--data'" in done.stderr


async def test_a_computer_with_no_desktop_is_told_how_to_place_the_shortcut(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    assert "--folder" in await run("shortcut", status=1)


async def test_the_help_describes_each_command_whole():
    assert "..." not in (await run("--help")).partition("Commands:")[2]
