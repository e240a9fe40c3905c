"""Stops a learner's code that would never end, and leaves the process alive."""

import math
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, process_time
from types import FrameType
from typing import Any, Self

import psutil

ANSWER_MODULE = "answer"
MAX_GROWTH = 400 * 2**20


def is_learners(frame: FrameType) -> bool:
    """Whether a frame runs code from a cell or from an answer file."""
    return frame.f_globals.get("__name__") in ("__main__", ANSWER_MODULE)


class Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class Watchdog:
    """A context for the main thread with limits on time and memory. Imports do not count as being busy."""

    def __init__(self, seconds: float, cpu_seconds: float = math.inf) -> None:
        self.seconds, self.cpu_seconds = seconds, cpu_seconds
        self.reason = ""
        self.rewind()

    def rewind(self) -> None:
        self.waited = self.worked = 0.0

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work that is the course's own, such as starting Airflow. The clocks start from zero afterwards."""
        limits, self.seconds, self.cpu_seconds = (self.seconds, self.cpu_seconds), math.inf, math.inf
        try:
            yield
        finally:
            self.rewind()
            self.seconds, self.cpu_seconds = limits

    def stop(self, reason: str) -> None:
        """Ask for the stop, from any thread. The first reason stands."""
        self.reason = self.reason or reason

    def __enter__(self) -> Self:
        self._base, self._trace, self._done = sys._getframe(1), sys.gettrace(), threading.Event()
        self._handler = signal.signal(signal.SIGUSR1, self._interrupt)
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self._done.set()
        self._thread.join()
        signal.signal(signal.SIGUSR1, self._handler)
        sys.settrace(self._trace)
        if self.reason and not isinstance(error, Stopped | KeyboardInterrupt):
            raise Stopped(self.reason) from error

    def _watch(self) -> None:
        main, process = threading.main_thread().ident or 0, psutil.Process()
        memory, wall, cpu, modules = process.memory_info().rss, monotonic(), process_time(), len(sys.modules)
        while not self._done.wait(0.02):
            before, wall, cpu, modules = (wall, cpu, modules), monotonic(), process_time(), len(sys.modules)
            if modules == before[2]:
                self.worked += cpu - before[1]
            self.waited += wall - before[0]
            if self.worked > self.cpu_seconds:
                self.stop(f"was still busy after {self.cpu_seconds:g} seconds")
            if self.waited > self.seconds:
                self.stop(f"had not finished after {self.seconds:g} seconds")
            if process.memory_info().rss > memory + MAX_GROWTH:
                self.stop("kept taking more memory")
            if self.reason:
                signal.pthread_kill(main, signal.SIGUSR1)
                self._done.wait(0.2)  # time to unwind, before the next try

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        frames = [outer for outer, _ in traceback.walk_stack(frame)]
        if self._done.is_set() or self._base not in frames or frames[0].f_globals is globals():
            return
        # A bare `except:` would swallow the exception, so the learner's next line raises it again.
        for inner in filter(is_learners, frames[: frames.index(self._base)]):
            inner.f_trace = self._raise_on_line
            sys.settrace(lambda *_: None)
        raise Stopped(self.reason)

    def _raise_on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            raise Stopped(self.reason)
        return self._raise_on_line
