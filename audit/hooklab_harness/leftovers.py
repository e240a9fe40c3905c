"""Ends the threads and processes that the user's code has left running."""

import ctypes
import gc
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress

import psutil

from hooklab_harness.interrupts import is_users, strays


class Leftovers:
    """Notes what is running now, so that it can end only what starts later."""

    def __init__(self) -> None:
        self._threads = set(threading.enumerate())
        self._children = set(psutil.Process().children())

    def end_processes(self) -> None:
        for child in set(psutil.Process().children()) - self._children:
            end_family(child)

    def end_threads(self) -> None:
        """Ask each new thread that is in the user's code to exit. One that catches even that loses the network."""
        gc.disable()  # a collection inside _current_frames can deadlock Python 3.11
        frames = sys._current_frames()
        gc.enable()
        for thread in set(threading.enumerate()) - self._threads:
            if thread.ident in frames and any(is_users(f) for f, _ in traceback.walk_stack(frames[thread.ident])):
                strays.add(thread)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def end_family(process: psutil.Process) -> None:
    """Kill a process, its descendants, and any group that one of them leads: a shell's orphans stay in its group."""
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(member.pid, signal.SIGKILL)
            with suppress(psutil.NoSuchProcess):
                member.kill()
