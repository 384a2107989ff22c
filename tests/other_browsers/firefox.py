"""Firefox, driven over its own Marionette protocol, because Debian has no geckodriver."""

import itertools
import json
import socket
from contextlib import contextmanager

from tests.installing import debian_packages
from tests.other_browsers.browser import PATIENCE, Browser, eventually, free_port, launched


class Firefox(Browser):
    def __init__(self, connection):
        self._stream, self._numbers = connection.makefile("rwb"), itertools.count()
        self._read()
        self.name = f"Firefox {self.call('NewSession')['capabilities']['browserVersion']}"

    def _read(self):
        """Each message is its length, a colon and JSON."""
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, next(self._numbers), f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        if error:
            raise OSError(f"{command} {parameters}: {error['message']}")
        return result

    def go(self, url):
        self.call("Navigate", url=url)

    def refresh(self):
        self.call("Refresh")

    def resize(self, width, height):
        self.call("SetWindowRect", width=width, height=height)

    def run(self, script):
        return self.call("ExecuteScript", script=f"return {script}", args=[])["value"]

    def picture(self):
        return self.call("TakeScreenshot", full=False)["value"]

    def find(self, xpath):
        [id] = self.call("FindElement", using="xpath", value=xpath)["value"].values()
        return id

    def click_element(self, id):
        self.call("ElementClick", id=id)

    def type_into(self, id, text):
        self.call("ElementClear", id=id)
        self.call("ElementSendKeys", id=id, text=text)


@contextmanager
def firefox(scratch):
    debian_packages("firefox-esr")
    port, log, profile = free_port(), scratch / "firefox.log", scratch / "profile"
    settings = {
        "marionette.port": port,
        "network.proxy.type": 0,
        # Firefox then looks up no name, so it reaches nothing beyond the daemon.
        "network.dns.disabled": True,
    }
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(on)});\n' for key, on in settings.items())
    )
    with (
        launched(["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile], log),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)) as connection,
    ):
        yield Firefox(connection)
