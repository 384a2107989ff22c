"""The servers under test, each a child process on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.load import Line, frame


class Server:
    def __init__(self, process, port, start_up):
        self.process, self.port, self.start_up = psutil.Process(process.pid), port, start_up

    @property
    def megabytes(self):
        return self.process.memory_info().rss / 1e6

    def join(self, table):
        line = Line(self.port)
        line.ask(frame({"type": "hello", "protocol": 1, "token": table["gm_token"], "client": "tabletop"}))
        return line


@contextmanager
def scratch():
    with TemporaryDirectory(prefix="spellbridge-benchmark-") as path:
        yield Path(path)


def spellbridge(*arguments):
    done = subprocess.run([sys.executable, "-m", "spellbridge", *map(str, arguments)], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def add_tables(data, count):
    added = spellbridge("table", "add", *(f"table-{n}" for n in range(count)), "--data", data, "--json")
    return [json.loads(line) for line in added.splitlines()]


def daemon(data, *, slow_disk=False):
    return _serving(lambda port: ["spellbridge", "serve", "--data", data, "--port", port], slow_disk)


def floor(folder, *flags, slow_disk=False, module="floor"):
    return _serving(lambda port: [f"tests.benchmarks.{module}", folder, port, *flags], slow_disk)


@contextmanager
def _serving(arguments, slow_disk):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    launcher = ["tests.benchmarks.slow_disk"] if slow_disk else []
    began = time.perf_counter()
    command = [sys.executable, "-m", *launcher, *map(str, arguments(port))]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while not _healthy(port):
                assert process.poll() is None and time.perf_counter() - began < 60, "the server did not start"
                time.sleep(0.002)
            yield Server(process, port, time.perf_counter() - began)
        finally:
            process.terminate()


def _healthy(port):
    try:
        with socket.create_connection(("127.0.0.1", port)) as line:
            line.sendall(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            return b" 200 " in line.recv(4096)
    except ConnectionError:
        return False
