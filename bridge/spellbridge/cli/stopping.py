"""Stopping in good order however a command is told to stop, so that the journal's one file then holds everything."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

# Windows' events for closing the window, logging off and shutting down. It ends the process five seconds later.
_WINDOWS_CLOSE_EVENTS = (2, 5, 6)


def run_command(work: Coroutine[Any, Any, T], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> T:
    """Like `asyncio.run`, but closing the window or ending the process acts as Ctrl+C does."""
    with asyncio.Runner(loop_factory=new_loop) as runner, ExitStack() as stack:
        loop = runner.get_loop()

        async def stoppable() -> T:
            if (task := asyncio.current_task()) and threading.current_thread() is threading.main_thread():
                # Closing a terminal sends the signal twice, and a second cancellation would cut the stop short.
                stack.enter_context(
                    _on_close(lambda: loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel()))
                )
            return await work

        try:
            return runner.run(stoppable())
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


@contextmanager
def _on_close(stop: Callable[[], object]) -> Iterator[None]:
    with ExitStack() as stack:
        if sys.platform == "win32":
            import ctypes

            stopped = threading.Event()

            def handle(event: int) -> bool:
                """Runs in a thread of Windows' own. The process ends as soon as this returns."""
                if event in _WINDOWS_CLOSE_EVENTS:
                    stop()
                    stopped.wait()
                return False

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
            stack.callback(stopped.set)
        else:
            # Under `nohup`, the hang-up stays ignored.
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
        yield
