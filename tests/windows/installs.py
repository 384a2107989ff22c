"""Wine, Windows' own Python and Windows' wheels, each in the cache. Nothing is installed in the system."""

import hashlib
import io
import os
import shlex
import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

from tests.installing import cached, require, run

TOP = Path(__file__).parents[2]
WINE_PACKAGES = ("wine64", "libwine", "libz-mingw-w64", "libc6", "libgcc-s1", "libunwind8", "liblzma5")

# python.org's `py` runs the newest Python as its child, and leaves Ctrl+C to it. conda-forge's Python has no `py`.
PY_LAUNCHER = """\
import signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call([sys.executable, *sys.argv[1 + (sys.argv[1] == "-3"):]]))
"""


def wine() -> Path:
    """The folder that holds `wine64` and `wineserver`."""
    return cached("wine-amd64", _unpack_wine) / "usr/lib/wine"


def _unpack_wine(root):
    require("apt-get", "It is written for Debian 12.")
    apt = root / "apt"
    (apt / "lists/partial").mkdir(parents=True)
    (apt / "status").touch()
    user = "-oAPT::Sandbox::User=root"
    # Package lists of its own spare the system a second architecture.
    amd64 = ("-oAPT::Architecture=amd64", "-oAPT::Architectures=amd64", f"-oDir::State::status={apt}/status")
    amd64 += (f"-oDir::State={apt}", f"-oDir::Cache={apt}", user)
    run("apt-get", *amd64, "-qq", "update")
    run("apt-get", *amd64, "-qq", "download", *WINE_PACKAGES, cwd=apt)
    # Wine runs under an emulator on every machine, so that one recipe serves arm64 too.
    run("apt-get", user, "-qq", "download", "qemu-user-static", cwd=apt)
    for package in apt.glob("*.deb"):
        run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(apt)

    loader = root / "lib64/ld-linux-x86-64.so.2"
    loader.unlink()
    loader.symlink_to(root / "lib/x86_64-linux-gnu" / loader.name)
    for name in ("wine64", "wineserver64"):
        script = root / "usr/lib/wine" / name
        program = script.rename(script.with_suffix(".elf"))
        command = map(str, [root / "usr/bin/qemu-x86_64-static", "-L", root, "-0", script, program])
        # Unless told otherwise, Wine starts its own program afresh, without the emulator.
        script.write_text(f'#!/bin/sh\nWINELOADERNOEXEC=1 exec {shlex.join(command)} "$@"\n')
        script.chmod(0o755)
    # Debian's own script looks for the server in the system.
    shutil.copy(script, script.with_name("wineserver"))


def zlib() -> Path:
    return wine().parents[1] / "x86_64-w64-mingw32/lib/zlib1.dll"


def python(version) -> Path:
    def install(folder):
        micromamba = require("micromamba", "It installs Windows' Python from conda-forge.")
        options = ("--quiet", "--yes", "--platform=win-64", "--channel=conda-forge", f"--prefix={folder}/python")
        run(micromamba, "create", *options, f"python={version}", env=os.environ | {"CONDA_OVERRIDE_WIN": "10"})
        # From 3.12 on, Python uses two parts of Windows that Wine 8 lacks. It has its own way round each.
        (folder / "python/DLLs/_wmi.pyd").unlink(missing_ok=True)
        _edit(folder / "python/Lib/shutil.py", b'hasattr(_winapi, "CopyFile2")', b"False")
        # Compiling all of pip ahead of use takes minutes under emulation.
        _edit(folder / "python/Lib/ensurepip/__init__.py", b'"--no-cache-dir",', b'"--no-cache-dir", "--no-compile",')

    return cached(f"windows-python-{version}", install) / "python"


def _edit(file, old, new):
    source = file.read_bytes()
    # The file is a hard link into micromamba's own cache, which must stay as it is.
    file.unlink()
    file.write_bytes(source.replace(old, new))


def wheels(version) -> Path:
    project = tomllib.loads((TOP / "pyproject.toml").read_text(encoding="utf-8"))
    # pip judges markers by the machine that it runs on, so what only Windows needs is named here.
    wanted = [each for each in project["project"]["dependencies"] if "!= 'win32'" not in each]
    wanted += [*project["build-system"]["requires"], "editables", "colorama", "distlib"]

    def download(folder):
        options = ("--quiet", "--platform=win_amd64", f"--python-version={version}", "--only-binary=:all:")
        run(sys.executable, "-m", "pip", "download", *options, f"--dest={folder}", *wanted)

    return cached(f"windows-wheels-{version}-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:8]}", download)


def py_launcher(version, python_exe: str) -> bytes:
    """A `py.exe`, made as pip makes any command: distlib's launcher, the path of a Python, and a zipped script."""
    with zipfile.ZipFile(next(wheels(version).glob("distlib-*.whl"))) as distlib:
        launcher = distlib.read("distlib/t64.exe")
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", PY_LAUNCHER)
    return launcher + f'#!"{python_exe}"\n'.encode() + script.getvalue()
