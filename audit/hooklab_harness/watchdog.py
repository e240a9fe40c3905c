"""Stops the user's code that would never end, or that they interrupt, and leaves the process alive."""

import math
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, process_time
from types import FrameType
from typing import Any, Literal, Self

import psutil

from hooklab_harness.interrupts import is_users, may_interrupt, take_postponed
from hooklab_harness.leftovers import Leftovers

MAX_GROWTH = 400 * 2**20
SECONDS_TO_UNWIND = 0.5
Cause = Literal["time", "work", "memory", "requests"]


class Stopped(BaseException):
    """Raised in code that has passed a limit.

    It is not an Exception, so that the user's `except Exception` lets it through.
    """

    def __init__(self, reason: str, cause: Cause) -> None:
        super().__init__(reason, cause)
        self.reason, self.cause = reason, cause

    def __str__(self) -> str:
        return self.reason


class Limits:
    """The time and memory that code may take. Work is time spent computing."""

    def __init__(self, seconds: float, work_seconds: float = math.inf) -> None:
        self.seconds, self.work_seconds = seconds, work_seconds

    def breach(self, waited: float, worked: float, growth: float) -> Stopped | None:
        if growth > MAX_GROWTH:
            return Stopped(f"took more than {MAX_GROWTH // 2**20} MB of memory", "memory")
        if worked > self.work_seconds:
            return Stopped(f"was still busy after {self.work_seconds:g} seconds", "work")
        if waited > self.seconds:
            return Stopped(f"had not finished after {self.seconds:g} seconds", "time")
        return None


class Watchdog:
    """Stops the main thread's block at its limits or on Ctrl-C, with Stopped or KeyboardInterrupt, where that is safe.

    Python runs a signal handler between bytecodes, so this cannot stop a loop inside one C call.
    `heartbeat` lets another process see that: it is called many times a second, with the stop if one is under way.
    """

    def __init__(self, limits: Limits, heartbeat: Callable[[Stopped | None], None] = lambda stop: None) -> None:
        self.limits, self._heartbeat = limits, heartbeat
        self._stopped: Stopped | None = None
        self.interrupted = False
        self._raised_at = math.inf
        self.rewind()

    def rewind(self) -> None:
        self._waited = self._worked = 0.0

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Lift the time limits for work that is not the user's. The clocks start from zero afterwards."""
        limits, self.limits = self.limits, Limits(math.inf)
        try:
            yield
        finally:
            self.rewind()
            self.limits = limits

    def stop(self, stopped: Stopped | None) -> None:
        """Ask for the stop, from any thread. The first one stands."""
        self._stopped = self._stopped or stopped

    def raise_if_stopping(self) -> None:
        """Raise the stop or interrupt, if one is due. Code that may not be interrupted calls this between its steps."""
        if self.interrupted or self._stopped:
            raise self._error()

    def __enter__(self) -> Self:
        self._base, self._done = sys._getframe(1), threading.Event()
        self._leftovers = Leftovers()
        self._handlers = {number: signal.signal(number, self._on_signal) for number in (signal.SIGINT, signal.SIGUSR1)}
        self.interrupted |= take_postponed()
        self._trace = sys.gettrace()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self._done.set()
        sys.settrace(self._trace)
        self._thread.join()
        self._leftovers.end_threads()
        if self.interrupted or self._stopped:
            self._leftovers.end_processes()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if not isinstance(error, KeyboardInterrupt if self.interrupted else Stopped):
            self.raise_if_stopping()

    def _watch(self) -> None:
        process = psutil.Process()
        memory = process.memory_info().rss
        wall, cpu, modules = monotonic(), process_time(), len(sys.modules)
        while not self._done.wait(0.02):
            self._waited += monotonic() - wall
            if modules == len(sys.modules):  # an import does not count as being busy
                self._worked += process_time() - cpu
            wall, cpu, modules = monotonic(), process_time(), len(sys.modules)
            self.stop(self.limits.breach(self._waited, self._worked, process.memory_info().rss - memory))
            self._heartbeat(self._stopped)
            is_unwinding = 0 <= monotonic() - self._raised_at < SECONDS_TO_UNWIND
            if (self.interrupted or self._stopped) and not is_unwinding:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.interrupted |= number == signal.SIGINT
        if self._done.is_set() or not (self.interrupted or self._stopped):
            return
        is_safe = may_interrupt(frame)
        if not is_safe or self._raised_at < math.inf:
            self._trap(frame)
        if is_safe:
            self._raised_at = monotonic()
            raise self._error()

    def _error(self) -> BaseException:
        """A new exception. If a bare `except:` swallows it, Python frees it, and that sets the trap again."""
        error = KeyboardInterrupt() if self.interrupted or not self._stopped else Stopped(*self._stopped.args)
        vars(error)["when_freed"] = _WhenFreed(self._trap)
        return error

    def _trap(self, frame: FrameType | None) -> None:
        """Make the user's next line raise."""
        frames = [outer for outer, _ in traceback.walk_stack(frame)]
        if not self._done.is_set() and self._base in frames:
            for inner in filter(is_users, frames[: frames.index(self._base)]):
                inner.f_trace = self._raise_on_line
                sys.settrace(lambda *_: None)

    def _raise_on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            raise self._error()
        return self._raise_on_line


class _WhenFreed:
    def __init__(self, call: Callable[[FrameType | None], None]) -> None:
        self.call = call

    def __del__(self) -> None:
        self.call(sys._getframe())
