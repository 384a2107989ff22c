"""Run Spellbridge on Windows' own Python, under Wine: `python -m tests.windows`."""

import argparse
import asyncio
import shutil
import sys
import traceback

from tests.windows.checks import CHECKS, readme
from tests.windows.wine import Windows

VERSIONS = (
    "import ctypes, sqlite3, sys; version = ctypes.cdll.ntdll.wine_get_version; "
    "version.restype = ctypes.c_char_p; "
    "print('Python', sys.version, 'with SQLite', sqlite3.sqlite_version, 'under Wine', version().decode())"
)


async def passes(check, windows):
    shutil.rmtree(windows.data, ignore_errors=True)
    with windows.switched_on():
        try:
            await check(windows)
        except Exception:
            traceback.print_exc()
            print(f"FAILED {check.__name__}: {check.__doc__}", flush=True)
            return False
    print(f"ok {check.__name__}: {check.__doc__}", flush=True)
    return True


async def main():
    by_name = {check.__name__: check for check in CHECKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="3.13", help="Which version of Python. Default: 3.13.")
    parser.add_argument("--only", nargs="+", choices=by_name, default=by_name, help="These need an earlier readme.")
    arguments = parser.parse_args()
    checks = [by_name[name] for name in arguments.only]
    windows = Windows(arguments.python)
    windows.extract_project(keep_install=readme not in checks)
    with windows.switched_on():
        print((await windows.run(windows.python, "-c", VERSIONS)).strip(), flush=True)
    failures = [check for check in checks if not await passes(check, windows)]
    sys.exit(bool(failures))


if __name__ == "__main__":
    asyncio.run(main())
