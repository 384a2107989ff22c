"""Runs under Wine, and does to Spellbridge what its window would: `close`, `ctrl-c` or `kill`.

Wine sends no close event. Windows sends each event by starting a thread at `CtrlRoutine` in the program, and so does
this. Once that thread has handled a close event, Windows ends the program.
"""

import ctypes
import os
import sys
from ctypes import c_int, c_ulong, c_void_p

import psutil

EVENTS = {"ctrl-c": 0, "close": 2}
ALL_ACCESS = 0x1FFFFF
# Windows allows five seconds. Emulation on a busy machine is many times slower.
PATIENCE_MS = 120_000

kernel = ctypes.WinDLL("kernel32")
kernel.OpenProcess.restype = kernel.CreateRemoteThread.restype = c_void_p
kernel.CreateRemoteThread.argtypes = [c_void_p] * 5 + [c_ulong, c_void_p]
kernel.WaitForSingleObject.argtypes = [c_void_p, c_ulong]
kernel.TerminateProcess.argtypes = [c_void_p, c_int]


def is_python(pid):
    """psutil asks for a program's name in a way that Wine lacks."""
    name, process = ctypes.create_unicode_buffer(1024), c_void_p(kernel.OpenProcess(ALL_ACCESS, False, pid))
    kernel.QueryFullProcessImageNameW(process, 0, name, ctypes.byref(c_ulong(len(name))))
    return name.value.endswith("python.exe")


def spellbridge_process():
    """The last of a chain of launchers."""
    parents = {each.pid: each.ppid() for each in psutil.process_iter() if is_python(each.pid)}
    [pid] = parents.keys() - {*parents.values(), os.getpid(), *(each.pid for each in psutil.Process().parents())}
    return kernel.OpenProcess(ALL_ACCESS, False, pid)


def main(how):
    process = spellbridge_process()
    if how in EVENTS:
        routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, c_void_p)
        thread = kernel.CreateRemoteThread(process, None, None, routine, EVENTS[how], 0, None)
        assert thread, "The event could not be sent."
        assert kernel.WaitForSingleObject(thread, PATIENCE_MS) == 0, "The event's handler never returned."
    if how != "ctrl-c":
        kernel.TerminateProcess(process, 1)
    assert kernel.WaitForSingleObject(process, PATIENCE_MS) == 0, "Spellbridge did not stop."


if __name__ == "__main__":
    main(sys.argv[1])
