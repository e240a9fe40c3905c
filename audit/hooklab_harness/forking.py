"""Runs a function in a copy of this process, which is thrown away afterwards."""

import ctypes
import faulthandler
import gc
import os
import re
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn, TypeVar

import psutil

from hooklab_harness.interrupts import interruptible, take_postponed
from hooklab_harness.leftovers import end_family
from hooklab_harness.watchdog import Limits, Stopped

T = TypeVar("T")
Heartbeat = Callable[[Stopped | None], None]
AVAILABLE = sys.platform == "linux"  # macOS's own libraries can crash in a process that forks without exec
SECONDS_TO_STOP = 3  # for the copy to stop by itself, which leaves it able to say more
PR_SET_PDEATHSIG = 1


class Lost(Exception):
    """The copy gave no result. `stopped` is None if it died by itself. `stack` has (file, line), innermost first."""

    def __init__(self, stopped: Stopped | None, stack: list[tuple[str, int]]) -> None:
        self.stopped, self.stack = stopped, stack


def in_a_copy(work: Callable[[Heartbeat], T], limits: Limits, folder: Path) -> T:
    """Run `work` in a fork, and return its result. Raises Lost if it gives none.

    `work` must give its heartbeat to a Watchdog. The limits apply to each silence between beats.

    A KeyboardInterrupt comes out with the copy's `stack`, like that of Lost.
    """
    reader, writer = Pipe(duplex=False)
    stacks = folder / "stacks"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about threads: the copy starts its own
        pid = os.fork()
    if not pid:
        _be_the_copy(work, writer, stacks)
    writer.close()
    copy = psutil.Process(pid)
    try:
        result: T = _wait(copy, reader, limits)
        return result
    except Stopped as stopped:
        raise Lost(stopped, _ask_for_stack(copy, stacks)) from None
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["stack"] = _ask_for_stack(copy, stacks)
        raise
    except EOFError:
        raise Lost(None, _read_stack(stacks)) from None
    finally:
        end_family(copy)
        os.waitpid(pid, 0)
        reader.close()


def _wait(copy: psutil.Process, reader: Connection, limits: Limits) -> Any:
    memory = psutil.Process().memory_info().rss + 50 * 2**20  # a margin, so that the copy's own watchdog is first
    heard, worked = time.monotonic(), 0.0
    stopping: Stopped | None = None
    while True:
        if interruptible(reader.poll, 0.02):
            is_result, news = reader.recv()
            if is_result:
                return news
            stopping = news
            if not stopping:
                heard, worked = time.monotonic(), _work(copy)
        silence = time.monotonic() - heard
        if stopping and silence > SECONDS_TO_STOP:
            raise stopping
        if breach := limits.breach(silence, _work(copy) - worked, copy.memory_info().rss - memory):
            raise stopping or breach


def _work(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _be_the_copy(work: Callable[[Heartbeat], Any], writer: Connection, stacks: Path) -> NoReturn:
    try:
        gc.freeze()  # or a collection would touch, and so copy, every page of the original
        os.setsid()  # Ctrl-C is for the original, which ends this whole group
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        signal.set_wakeup_fd(-1)
        take_postponed()
        _revive_thread_pools()
        with stacks.open("w") as file:
            faulthandler.enable(file)  # these two work even while a C call holds the interpreter
            faulthandler.register(signal.SIGUSR2, file)
            writer.send((True, work(lambda stopping: writer.send((False, stopping)))))
        while True:
            signal.pause()  # while it lives, the original can find its descendants
    finally:
        os._exit(1)


def _revive_thread_pools() -> None:
    """Make each thread pool start new threads.

    A copy has none of the original's threads, and a pool that had some would wait for them for ever.
    """
    submit = ThreadPoolExecutor.submit

    def revived(pool: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not all(thread.is_alive() for thread in list(pool._threads)):
            pool._threads, pool._idle_semaphore, pool._work_queue = set(), threading.Semaphore(0), SimpleQueue()
        return submit(pool, *args, **kwargs)

    ThreadPoolExecutor.submit = revived  # type: ignore[method-assign]


def _ask_for_stack(copy: psutil.Process, stacks: Path) -> list[tuple[str, int]]:
    copy.send_signal(signal.SIGUSR2)
    time.sleep(0.2)
    return _read_stack(stacks)


def _read_stack(stacks: Path) -> list[tuple[str, int]]:
    """The stack that the copy wrote, innermost first.

    faulthandler lists the main thread last. The frames from before the fork are left out.
    """
    with suppress(OSError):
        threads = stacks.read_text(encoding="unicode_escape").partition(" in _be_the_copy")[0].split("\n\n")
        places = re.findall(r'File "(.*)", line (\d+)', "\n".join(reversed(threads)))
        return [(file, int(line)) for file, line in places]
    return []
