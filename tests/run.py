"""Install everything that the tests need, then lint, type-check and test.

`--quick` leaves out the tests that need a browser or break things. Other arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1] / "bridge")
from start import PYTHON, TOP, install  # noqa: E402

NODE_TOOLS = TOP / "js-shim/node_modules"
QUICK_TESTS = ["tests/rules", "tests/statblocks", "tests/bridge", "tests/test_python_imports.py"]


def run(*command, cwd=TOP):
    print("$", *(part.name if isinstance(part, Path) else part for part in command), flush=True)
    if code := subprocess.call(command, cwd=cwd):
        sys.exit(code)


def install_browser():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    release = Path("/etc/os-release")
    if is_root and release.exists() and "\nID=debian" in release.read_text():
        if missing := [name for name in ("chromium", "chromium-headless-shell") if not shutil.which(name)]:
            run("apt-get", "update", "-qq")
            run("apt-get", "install", "-y", "-qq", *missing)
    elif not shutil.which("chromium"):
        run(PYTHON, "-m", "playwright", "install", *(["--with-deps"] if is_root else []), "chromium")


def main():
    npm = shutil.which("npm") or sys.exit("The tests need Node.js 20 or newer.")
    install("[dev]")
    run(npm, "ci", "--silent", cwd=TOP / "js-shim")
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments += QUICK_TESTS
    else:
        install_browser()

    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run("node", NODE_TOOLS / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
    for project in ("js-shim", "js-shim/roll20", "bridge/spellbridge/pages"):
        run("node", NODE_TOOLS / "typescript/bin/tsc", "--project", project)
    run(PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)


if __name__ == "__main__":
    main()
