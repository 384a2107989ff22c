"""What a GM does on Windows. Each check starts with no data folder."""

import asyncio
import re
import shutil
import subprocess
from contextlib import asynccontextmanager, closing

from spellbridge.journal.database import check_format, main_file_only
from tests.bridge.requests import cast, figures, sorcerer, standing
from tests.faults.test_migration import ANSWERS, OLD, as_old, old_folder
from tests.windows.wine import USER


def entries_in(journal):
    with closing(main_file_only(journal)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


@asynccontextmanager
async def held_open(windows, file):
    """Another program has the file open, as a virus scanner or an editor may. It lets go when it is told to."""
    hold = "import sys; file = open(sys.argv[1]); print('held', flush=True); sys.stdin.read()"
    holder = await windows.spawn(windows.python, "-c", hold, file, stdin=subprocess.PIPE)
    await holder.stdout.readuntil(b"held")
    yield holder.stdin.close
    holder.stdin.close()
    await holder.wait()


async def mana(window):
    return (await standing(window.gm))["mana"]


async def readme(windows):
    """The README's third step installs Spellbridge and runs the demo. Closing its window keeps nothing."""
    async with windows.window("cmd", "/c", "py", r"bridge\start.py", "demo") as demo:
        assert "Installing Spellbridge" in demo.output, demo.output
        assert len((await demo.gm.ask(type="state"))["casters"]) >= 3
        for path, kind in [
            ("/", "text/html"),
            ("/pages/console/main.mjs", "text/javascript"),
            ("/card.css", "text/css"),
        ]:
            status, headers, _ = await demo.daemon.get(path)
            assert (status, headers.get_content_type()) == (200, kind)
        name = re.search(r"Its data is in .*\\(spellbridge-\w+)", demo.output)[1]
        [folder] = windows.drive.glob(f"users/**/Temp/{name}")
        await demo.end("close")
    assert not folder.exists()
    assert not windows.data.exists()


async def closing_the_window(windows):
    """The README's fourth step, a cast, and the close event, which leaves everything in the one file."""
    starter = windows.project / "bridge/Start Spellbridge.cmd"
    # A double-click inside the zip unpacks that one file alone.
    shutil.copy(starter, windows.project / "alone.cmd")
    assert "Extract All" in await windows.run("cmd", "/c", "alone.cmd", status=None)
    async with windows.window("cmd", "/c", starter.name, cwd=starter.parent) as window:
        assert "Installing" not in window.output, window.output
        assert rf"Its data is in C:\users\{USER}\AppData\Local\Spellbridge" in window.output, window.output
        await window.gm.do(sorcerer(name="Mïra 🔥"))
        assert figures(await window.gm.do(cast(2, "Éclair")), "name", "mana") == ("Mïra 🔥", 4)
        await window.end("close")
    assert [file.name for file in windows.data.glob("journal*")] == ["journal.sqlite3"]
    assert entries_in(windows.data / "journal.sqlite3") == 2
    assert entries_in(max((windows.data / "backups").iterdir())) == 2
    assert not (windows.data / "address.txt").exists()


async def folder_lock(windows):
    """One Spellbridge has the folder at a time. A kill frees the lock and loses nothing, and Ctrl+C stops in order."""
    async with windows.window() as first:
        await first.gm.do(sorcerer())
        assert "already running" in await windows.spellbridge("serve", "--port", "0", status=1)
        assert f":{first.daemon.port}/#ticket=" in await windows.spellbridge("--link")
        taken = ("--data", windows.data / "other", "--port", str(first.daemon.port))
        assert "in use by another program" in await windows.spellbridge("serve", *taken, status=1)
        await first.gm.do(cast(1))
        await first.end("kill")
    async with windows.window() as second:
        assert await mana(second) == 5
        await second.end("ctrl-c")
    assert second.process.returncode == 0, second.output
    assert [file.name for file in windows.data.glob("journal*")] == ["journal.sqlite3"]


async def backup_and_restore(windows):
    """A backup during play, a restore, taking the restore back, and a restore after the journal is lost."""
    backup = windows.home / "copie d'été #1 100%.sqlite3"
    backup.unlink(missing_ok=True)
    async with windows.window() as window:
        await window.gm.do(sorcerer())
        await window.gm.do(cast(1))
        await windows.spellbridge("backup", backup)
        await window.gm.do(cast(2))
        assert "already running" in await windows.spellbridge("restore", backup, status=1)
        await window.end("close")
    async with held_open(windows, windows.data / "journal.sqlite3"):
        assert "journal.sqlite3" in await windows.spellbridge("restore", backup, status=1)
    assert (entries_in(windows.data / "journal.sqlite3"), [*windows.data.glob("before-restore-*")]) == (3, [])
    await windows.spellbridge("restore", backup)
    async with windows.window() as window:
        assert await mana(window) == 5
        await window.end("close")
    [set_aside] = windows.data.glob("before-restore-*/journal.sqlite3")
    await windows.spellbridge("restore", set_aside)
    assert entries_in(windows.data / "journal.sqlite3") == 3

    (windows.data / "journal.sqlite3").write_bytes(b"This is no journal. " * 500)
    assert "spellbridge restore" in await windows.spellbridge("--link", "--port", "0", status=1)
    await windows.spellbridge("restore", "--latest")
    assert entries_in(windows.data / "journal.sqlite3") == 2, (
        "The latest backup is from the last time that Spellbridge ran."
    )


async def migration(windows):
    """The data folder, backup and export that 0.1.0 wrote."""
    old_folder(windows.data)
    files = windows.project / OLD.relative_to(OLD.parents[1])

    async def assert_as_before(window, old, token):
        state = await (await (await window.daemon.dial()).hello(token, "console")).ask(type="state", id="state")
        assert as_old(state, old["state"]) == old["state"]

    async with windows.window() as window:
        assert "Upgraded" in window.output, window.output
        for old in ANSWERS.values():
            await assert_as_before(window, old, old["gm_token"])
        await windows.spellbridge("table", "import", files / "export.sqlite3", "--name", "Été")
        await windows.spellbridge("table", "export", windows.project / "été.sqlite3", "--table", "Été")
        assert entries_in(windows.project / "été.sqlite3") == len(ANSWERS["My table"]["entries"])
        await window.end("close")
    [kept] = (windows.data / "backups").glob("before-upgrade-*")
    assert (check_format(kept), entries_in(kept)) == (1, entries_in(OLD / "journal.sqlite3"))

    shutil.rmtree(windows.data)
    await windows.spellbridge("restore", files / "backup.sqlite3")
    assert entries_in(windows.data / "journal.sqlite3") == entries_in(OLD / "backup.sqlite3")
    assert not [*windows.data.glob("*draft*"), *windows.data.glob("*ing.sqlite3*")]


async def house_rules(windows):
    """Saving keeps the comments of an edit in Notepad, and waits for a program that has the file open for a moment."""
    async with windows.window() as window:
        gm, [file] = window.gm, (windows.data / "house-rules").iterdir()
        await gm.do(sorcerer())
        assert (await gm.ask(type="set_rules", rules={"pool_name": "Éther"}))["type"] == "done"
        assert 'pool_name = "Éther"' in file.read_text(encoding="utf-8")
        assert (await standing(gm))["pools"][0]["name"] == "Éther"

        file.write_bytes('# Décidé en mai.\r\npool_name = "Sève"\r\n'.encode("utf-8-sig"))
        async with held_open(windows, file) as let_go:
            refusal = await gm.ask(type="set_rules", rules={"cost": "level + 1"}, base={})
            assert "could not be written" in refusal["message"], refusal
            file.with_suffix(".new").unlink(missing_ok=True)
            saving = asyncio.create_task(gm.ask(type="set_rules", rules={"cost": "level + 2"}, base={}))
            while not (file.with_suffix(".new").exists() or saving.done()):
                await asyncio.sleep(0.01)
            await asyncio.sleep(0.3)
            let_go()
            assert (await saving)["type"] == "done", saving.result()
        saved = file.read_bytes().decode()
        assert re.fullmatch(r'# Décidé en mai.\r\npool_name = "Sève"\r\ncost = "level \+ 2"\r\n', saved), repr(saved)
        before = await mana(window)
        assert figures(await gm.do(cast(1)), "mana") == (before - 3,)
        await window.end("close")
    assert [each.name for each in file.parent.iterdir()] == [file.name]


CHECKS = [readme, closing_the_window, folder_lock, backup_and_restore, migration, house_rules]
