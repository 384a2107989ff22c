"""WebKitGTK, which has the engine of Safari and of every browser on an iPhone, driven over WebDriver."""

import json
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.installing import debian_packages
from tests.other_browsers.browser import PATIENCE, Browser, eventually, free_port, launched


class WebKit(Browser):
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}"
        eventually(lambda: self.call("/status"))
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"binary": str(program), "args": ["--automation"]}
        session = self.call("/session", {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}})
        self._address += f"/session/{session['sessionId']}"
        self.name = f"WebKitGTK {session['capabilities']['browserVersion']}"

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._address + path, data, method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as refusal:
            raise OSError(f"{path} {body}: {refusal.read().decode()}") from None

    def go(self, url):
        self.call("/url", {"url": url})

    def refresh(self):
        self.call("/refresh", {})

    def resize(self, width, height):
        self.call("/window/rect", {"width": width, "height": height})

    def run(self, script):
        return self.call("/execute/sync", {"script": f"return {script}", "args": []})

    def picture(self):
        return self.call("/screenshot")

    def find(self, xpath):
        [id] = self.call("/element", {"using": "xpath", "value": xpath}).values()
        return id

    def click_element(self, id):
        self.call(f"/element/{id}/click", {})

    def type_into(self, id, text):
        self.call(f"/element/{id}/clear", {})
        self.call(f"/element/{id}/value", {"text": text})


@contextmanager
def webkit(scratch):
    debian_packages("webkit2gtk-driver", "xvfb", "xauth")
    port, log = free_port(), scratch / "webkit.log"
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x1000x24"]
    with launched([*screen, "WebKitWebDriver", f"--port={port}"], log):
        browser = WebKit(port)
        try:
            yield browser
        finally:
            with suppress(OSError):
                browser.call("", method="DELETE")
