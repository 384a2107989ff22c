"""Chromium 122, which is older than the 127 in OBS. It comes inside Qt 6.8, and is driven through DevTools."""

import itertools
import json
import os
import re
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

from tests.installing import cached, debian_packages, run
from tests.other_browsers.browser import PATIENCE, Browser, eventually, free_port, launched

OBS_CHROMIUM = 127
LIBRARIES = """libegl1 libgl1 libnss3 libxkbfile1 libxkbcommon0 libxdamage1 libxcomposite1 libxrandr2 libxtst6 libxi6
    libasound2 libgbm1 libwebp7 libwebpmux3 libwebpdemux2 libtiff6 libminizip1 libevent-2.1-7 libopus0 libsnappy1v5
    liblcms2-2 libxslt1.1 fonts-dejavu-core"""
WINDOW = """
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication
application, view = QApplication(["overlay"]), QWebEngineView()
# Unlike Chromium itself, Qt keeps a local file from the network.
view.settings().setAttribute(view.settings().WebAttribute.LocalContentCanAccessRemoteUrls, True)
view.resize(1920, 1080)
view.load("about:blank")
view.show()
application.exec()
"""


class OldChromium(Browser):
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        version = re.search(r"Chrome/([\d.]+)", self.run("navigator.userAgent"))[1]
        assert int(version.split(".")[0]) <= OBS_CHROMIUM, version
        self.name = f"Chromium {version}"

    def call(self, method, **params):
        id = next(self._numbers)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            pass
        if "error" in answer or "exceptionDetails" in answer["result"]:
            raise OSError(f"{method} {params}: {answer}")
        return answer["result"]

    def go(self, url):
        self.call("Page.navigate", url=url)
        eventually(lambda: self.run("document.readyState") == "complete")

    def run(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        return answer["result"].get("value")

    def picture(self):
        return self.call("Page.captureScreenshot")["data"]


def _install_qt(folder):
    run(sys.executable, "-m", "pip", "install", "--quiet", f"--target={folder}", "PySide6==6.8.0.2")
    # Its arm64 build asks for older versions of two libraries, and today's will do.
    for wanted, present in {"libwebp.so.6": "libwebp.so.7", "libtiff.so.5": "libtiff.so.6"}.items():
        (folder / wanted).symlink_to(next(Path("/usr/lib").glob(f"*/{present}")))


@contextmanager
def old_chromium(scratch):
    debian_packages(*LIBRARIES.split())
    qt, port, log = cached("qt-6.8.0.2", _install_qt), free_port(), scratch / "chromium.log"
    env = {
        "PYTHONPATH": str(qt),
        "LD_LIBRARY_PATH": str(qt),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
        # OBS lets a source play sound without a click.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --autoplay-policy=no-user-gesture-required"
        + (" --no-sandbox" if os.geteuid() == 0 else ""),
    }

    def pages():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{port}/json", timeout=PATIENCE) as listing:
            return json.load(listing)

    with (
        launched([sys.executable, "-c", WINDOW], log, env),
        connect(eventually(pages)[0]["webSocketDebuggerUrl"], proxy=None, max_size=None) as socket,
    ):
        yield OldChromium(socket)
