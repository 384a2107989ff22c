"""A Windows computer under Wine, with Python installed and Spellbridge extracted into its user's folder."""

import asyncio
import os
import re
import shutil
import subprocess
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from tests.daemon import Daemon
from tests.installing import cached, run
from tests.windows import installs
from tests.windows.installs import TOP

# In UTF-8, "Á" has a byte that Windows' western code page lacks.
USER = "Zoë Ávila"
PATIENCE = 900


def _text(output):
    """Without Wine's complaint that it has no fonts, which it does not need here."""
    return re.sub(r"(?m)^.*(FreeType|freetype|or equal to 2\.0\.5).*\n", "", output.decode(errors="replace"))


def _environment(prefix):
    programs = installs.wine()
    return {
        "PATH": os.defpath,
        "HOME": str(prefix),
        "USER": USER,
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINELOADER": str(programs / "wine64"),
        "WINESERVER": str(programs / "wineserver"),
        "WINEDEBUG": "-all",
        # Wine would offer to download its own .NET and browser.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    }


def _make_prefix(prefix):
    system, env = prefix / "drive_c/windows/system32", _environment(prefix)
    system.mkdir(parents=True)
    shutil.copy(installs.zlib(), system)
    for arguments in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
        run(env["WINELOADER"], *arguments, env=env, stderr=subprocess.DEVNULL)
    run(env["WINESERVER"], "--wait", env=env)


class Windows:
    def __init__(self, version):
        prefix = cached("wine-prefix", _make_prefix)
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / USER
        self.data = self.home / "AppData/Local/Spellbridge"
        self.project = self.home / f"Games/Spellbridge ({version})"
        self.python = self.home / f"AppData/Local/Programs/Python{version}/python.exe"
        if not self.python.exists():
            shutil.copytree(installs.python(version), self.python.parent, symlinks=True)
        (self.drive / "windows/py.exe").write_bytes(installs.py_launcher(version, self.path(self.python)))
        shutil.copytree(installs.wheels(version), self.drive / "wheels", dirs_exist_ok=True)
        shutil.copy(Path(__file__).with_name("console_events.py"), self.drive)
        self.env = _environment(prefix) | {
            "PIP_NO_INDEX": "1",
            # Compiling every module ahead of use takes minutes under emulation.
            "PIP_COMPILE": "0",
            "PIP_FIND_LINKS": r"C:\wheels",
            # conda-forge keeps SQLite and OpenSSL here, where python.org's Python has them beside itself.
            "WINEPATH": self.path(self.python.parent / "Library/bin"),
        }

    def path(self, file):
        return "C:\\" + "\\".join(file.relative_to(self.drive).parts)

    @contextmanager
    def switched_on(self):
        """Wine's server stays up between commands. Stopping it ends every program of this Windows, and no other."""
        run(self.env["WINESERVER"], "--persistent", env=self.env)
        try:
            # Wine's own services start with the first program, and would keep that program's output open.
            run(self.env["WINELOADER"], "wineboot", env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            yield self
        finally:
            for order in ("--kill", "--wait"):
                subprocess.call([self.env["WINESERVER"], order], env=self.env)

    def extract_project(self, *, keep_install):
        for old in self.project.glob("*"):
            if not (keep_install and old.name == ".venv"):
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=TOP, text=True).split("\0"):
            if (TOP / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(TOP / name, self.project / name)

    def spawn(self, *command, cwd=None, stdin=subprocess.DEVNULL):
        words = [self.path(word) if isinstance(word, Path) else word for word in command]
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        cwd = cwd or self.project
        return asyncio.create_subprocess_exec(self.env["WINELOADER"], *words, cwd=cwd, env=self.env, **pipes)

    async def run(self, *command, status=0):
        """All that the command printed. With a `status` of None, any will do."""
        process = await self.spawn(*command)
        output = _text((await asyncio.wait_for(process.communicate(), PATIENCE))[0])
        assert status in (None, process.returncode), f"{command} ended with {process.returncode}:\n{output}"
        assert "Traceback" not in output, output
        return output

    @property
    def command(self):
        """`spellbridge`, without the starter's checks, which are slow under emulation."""
        return self.project / ".venv/Scripts/python.exe", "-m", "spellbridge"

    async def spellbridge(self, *arguments, status=0):
        return await self.run(*self.command, *arguments, status=status)

    @asynccontextmanager
    async def window(self, *command, cwd=None):
        """Starts Spellbridge, which prints its link instead of opening a browser, and signs in with that."""
        window = Window(self, await self.spawn(*(command or self.command), "--port", "0", "--link", cwd=cwd))
        await window.sign_in()
        yield window
        assert window.process.returncode is not None, "The check left Spellbridge running."


class Window:
    """Nothing outside Wine may open the journal while this runs, because their locks do not see each other."""

    def __init__(self, windows, process):
        self.windows, self.process, self.output = windows, process, ""
        self.daemon = Daemon(None)

    async def sign_in(self):
        while not (link := re.search(r":(\d+)/#ticket=(\S+)", self.output)):
            line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
            assert line, self.output
            self.output += _text(line)
        self.daemon.port = int(link[1])
        client = await self.daemon.dial()
        await client.send({"type": "sign_in", "ticket": link[2]})
        self.gm = await (await self.daemon.dial()).hello((await client.next("paired"))["token"], "console")

    async def end(self, how):
        """`how` is "close", "ctrl-c" or "kill"."""
        await self.windows.run(self.windows.command[0], self.windows.drive / "console_events.py", how)
        self.output += _text((await asyncio.wait_for(self.process.communicate(), PATIENCE))[0])
        assert "Traceback" not in self.output, self.output
