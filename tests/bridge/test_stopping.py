"""Closing the window on Windows, against a stand-in for its console. Signals are tested in tests/faults."""

import asyncio
import ctypes
import threading
from types import SimpleNamespace

import pytest

from spellbridge.cli import stopping

CTRL_C_EVENT, CTRL_CLOSE_EVENT = 0, 2


def test_windows_is_kept_waiting_until_the_work_has_stopped(monkeypatch):
    handlers, events = [], []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: add and handlers.append(handler))
    monkeypatch.setattr(stopping, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)

    def close_the_window():
        handlers[0](CTRL_CLOSE_EVENT)
        events.append("Windows ends the process")

    windows = threading.Thread(target=close_the_window)

    async def work():
        assert not handlers[0](CTRL_C_EVENT), "Ctrl+C is left to Python's own handler."
        windows.start()
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.to_thread(events.append, "the journal is closed")

    # With a loop of its own, the runner leaves the other tests' loop in place.
    with pytest.raises(KeyboardInterrupt):
        stopping.run_command(work(), asyncio.new_event_loop)
    windows.join()
    assert events == ["the journal is closed", "Windows ends the process"]
