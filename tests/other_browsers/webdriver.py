"""WebKitGTK, driven over plain WebDriver. On Debian: apt-get install webkit2gtk-driver xvfb xauth."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 30


def eventually(attempt):
    """Repeat until the attempt raises no `OSError` and returns something true."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except OSError as fault:
            last = fault
        time.sleep(0.1)
    raise AssertionError(f"It never happened. The last attempt gave: {last}")


class Browser:
    def __init__(self, address):
        self.address = address

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as refusal:
            raise OSError(f"{path} {body}: {refusal.read().decode()}") from None

    def run(self, script):
        return self.call("/execute/sync", {"script": f"return {script}", "args": []})

    def element(self, xpath):
        [id] = eventually(lambda: self.call("/element", {"using": "xpath", "value": xpath})).values()
        return f"/element/{id}"

    def click(self, xpath):
        eventually(lambda: self.call(f"{self.element(xpath)}/click", {}) is None)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("/screenshot")))


@contextmanager
def webkit():
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        sys.exit(__doc__)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as driver:
        try:
            browser = Browser(f"http://127.0.0.1:{port}")
            eventually(lambda: browser.call("/status"))
            options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
            session = browser.call("/session", {"capabilities": {"alwaysMatch": options}})
            browser.address += f"/session/{session['sessionId']}"
            browser.version = session["capabilities"]["browserVersion"]
            try:
                yield browser
            finally:
                with suppress(OSError):
                    browser.call("", method="DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
