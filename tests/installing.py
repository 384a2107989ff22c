"""Installs for the runs outside the everyday tests. They are kept in a cache folder, so a second run is quick."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("spellbridge-tests")


def run(*command, **options):
    if subprocess.call([*map(str, command)], **options):
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def require(program, advice):
    return shutil.which(program) or sys.exit(f"This run needs `{program}`. {advice}")


def cached(name, fill: Callable[[Path], object]) -> Path:
    """A folder of the cache. It is filled again if its filling was cut short."""
    folder, finished = CACHE / name, CACHE / f"{name}.finished"
    if not (finished.exists() and folder.exists()):
        print(f"Installing into {folder}", flush=True)
        finished.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        finished.touch()
    return folder


def debian_packages(*names):
    """Installs those that are missing if this is root, and otherwise says what to install."""
    require("dpkg-query", "It is written for Debian 12.")

    def is_installed(name):
        query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", name]
        return subprocess.run(query, capture_output=True, text=True).stdout.startswith("installed")

    if missing := [name for name in names if not is_installed(name)]:
        if os.geteuid():
            sys.exit(f"First run: sudo apt-get install {' '.join(missing)}")
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing, stdout=subprocess.DEVNULL)
