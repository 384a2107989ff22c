"""Install Spellbridge into this folder's `.venv`, if need be, and run it. Takes the arguments of `spellbridge`."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
VENV = TOP / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _venv_runs(code: str) -> bool:
    return PYTHON.exists() and not subprocess.call([str(PYTHON), "-c", code], stderr=subprocess.DEVNULL)


def install(extras: str = "") -> None:
    """Does nothing if this folder, as it is, has been installed already."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
        sys.exit("Spellbridge needs Python 3.11 or newer, from python.org.")
    wanted = hashlib.sha256((TOP / "pyproject.toml").read_bytes() + bytes(TOP)).hexdigest()
    stamp = VENV / f"installed{extras}"
    # `.venv` stops working when the Python that made it is replaced, and has no pip if its making was cut short.
    is_usable = _venv_runs("import pip")
    if is_usable and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Spellbridge. This takes a minute, the first time only.", flush=True)
    if not is_usable:
        venv.create(VENV, clear=not _venv_runs("pass"), with_pip=True, symlinks=sys.platform != "win32")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=TOP):
        sys.exit("The installation failed. Check the internet connection, and try again.")
    _make_source_paths_relative()
    stamp.write_text(wanted)


def _make_source_paths_relative() -> None:
    """pip lists the source folders in UTF-8, and older Pythons on Windows read that list in the local code page.

    An accent in the user's name would then hide Spellbridge, or stop Python from starting. Relative paths have none.
    """
    for listing in VENV.glob("Lib/site-packages/*spellbridge.pth"):
        folders = listing.read_text(encoding="utf-8").splitlines()
        listing.write_text("".join(f"{os.path.relpath(each, listing.parent)}\n" for each in folders), encoding="utf-8")


def main() -> int:
    install()
    command = [str(PYTHON), "-m", "spellbridge", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and only Spellbridge should act on it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
