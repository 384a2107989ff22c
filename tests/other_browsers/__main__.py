"""Use the pages in browsers that the everyday tests do not: `python -m tests.other_browsers`."""

import argparse
import asyncio
import shutil
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.daemon import Daemon
from tests.installing import CACHE
from tests.other_browsers.console_page import use_console
from tests.other_browsers.firefox import firefox
from tests.other_browsers.old_chromium import old_chromium
from tests.other_browsers.overlay_page import use_overlays
from tests.other_browsers.player_page import use_player_page
from tests.other_browsers.webkit import webkit

RUNS = {
    "obs": (old_chromium, [use_overlays]),
    "firefox": (firefox, [use_console, use_player_page]),
    "webkit": (webkit, [use_console, use_player_page]),
}


class WatchedDaemon(Daemon):
    async def start(self):
        return await super().start(launcher=["-m", "tests.other_browsers.watched_daemon"])


async def passes(check, browser, daemon):
    try:
        await check(browser, daemon)
        errors = browser.script_errors()
        assert not errors, "\n".join(errors)
    except (AssertionError, OSError):
        traceback.print_exc()
        browser.screenshot(f"failed-{check.__name__}")
        print(f"FAILED {check.__name__} in {browser.name}", flush=True)
        return False
    print(f"ok {check.__name__} in {browser.name}", flush=True)
    return True


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=RUNS)
    results = []
    for name in parser.parse_args().only:
        launch, checks = RUNS[name]
        pictures = CACHE / "screenshots" / name
        shutil.rmtree(pictures, ignore_errors=True)
        pictures.mkdir(parents=True)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, launch(Path(scratch)) as browser:
            browser.pictures = pictures
            async with WatchedDaemon(Path(scratch) / "data") as daemon:
                results += [await passes(check, browser, daemon) for check in checks]
        print(f"Look at the screenshots in {pictures}", flush=True)
    sys.exit(not all(results))


if __name__ == "__main__":
    asyncio.run(main())
