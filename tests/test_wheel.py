"""A built wheel holds the whole product."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from spellbridge.bundled import PAGES
from spellbridge.downloads import foundry_module
from tests.daemon import Daemon

TOP = Path(__file__).parents[1]


async def test_it_serves_the_same_module_and_pages_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, TOP], check=True)
    env = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "from spellbridge.bundled import SHIM, FIXTURES; print(SHIM); print(FIXTURES)"]
    shim, fixtures = map(
        Path, subprocess.check_output(where, env=os.environ | env, cwd=tmp_path, text=True).splitlines()
    )
    assert shim.is_relative_to(site)
    assert (fixtures / "party.toml").exists()
    assert {part.name for part in shim.iterdir()} == {"core", "foundry", "roll20"}

    daemon = await Daemon(tmp_path / "data").start(env=env, cwd=tmp_path)
    try:
        packed = zipfile.ZipFile(io.BytesIO((await daemon.get("/module.zip"))[2]))
        assert packed.namelist() == [f"spellbridge/{name}" for name in foundry_module.files(None)]
        assert (await daemon.get("/"))[2] == (PAGES / "console/index.html").read_bytes()
        assert (await daemon.get("/overlay"))[2] == (PAGES / "overlay/index.html").read_bytes()
    finally:
        await daemon.stop()
