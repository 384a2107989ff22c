"""What the checks ask of a browser that Playwright cannot drive. Each engine has a file that provides it."""

import base64
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 60


def eventually(attempt, what="It"):
    """Repeat until the attempt raises no `OSError` and returns something true."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except OSError as fault:
            last = fault
        time.sleep(0.1)
    raise AssertionError(f"{what} never came about. The last attempt gave: {last}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def launched(command, log: Path, env=None):
    """Ends the program, and all that it started, afterwards."""
    with log.open("wb") as output:
        options = {"stdout": output, "stderr": output, "env": os.environ | (env or {}), "start_new_session": True}
        with subprocess.Popen([*map(str, command)], **options) as process:
            try:
                yield
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)


class Browser:
    """An engine provides `name`, `go`, `run` and `picture`.

    One that can press and type provides `find`, `click_element` and `type_into` too. A refusal is an `OSError`.
    """

    pictures: Path

    def click(self, xpath):
        eventually(lambda: self.click_element(self.find(xpath)) or True, f"A click on {xpath}")

    def type(self, xpath, text):
        eventually(lambda: self.type_into(self.find(xpath), text) or True, f"Typing into {xpath}")

    def text(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map(each => each.textContent).join('|')")

    def see(self, words, within="body"):
        eventually(lambda: words in self.text(within), f"{words!r} in {within}")

    def screenshot(self, name):
        # WebKit hands over the last frame that it drew.
        self.run(
            "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(drawn, 500))))"
        )
        (self.pictures / f"{name}.png").write_bytes(base64.b64decode(self.picture()))

    def script_errors(self):
        """Those since the last call. One is made on purpose, which shows that the page's errors are being recorded."""
        self.run("void document.head.append(Object.assign(new Image(), { src: '/missing-on-purpose' }))")
        eventually(lambda: "on-purpose" in self.run("localStorage.pageFaults ?? ''"), "The record of a fault")
        faults = self.run("[localStorage.pageFaults, localStorage.removeItem('pageFaults')][0]").splitlines()
        return [fault for fault in faults if "on-purpose" not in fault]
