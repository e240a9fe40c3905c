"""The one clock: waits are skipped, and every way of telling the time moves on as if they had happened."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import time_machine

from hooklab_harness.interrupts import is_users, is_users_file

REAL = {name: getattr(time, name) for name in ("sleep", "monotonic", "perf_counter", "monotonic_ns", "perf_counter_ns")}
SHORTEST_PAUSE = 0.1  # seconds; a shorter asyncio.sleep is real, so that polling for real work does not race the clock
QUIET_TURNS = 10  # of an event loop, in which whatever is ready runs before its time is skipped
_libraries: set[str] = set()


class Clock:
    """Skips waits, and keeps a record of them.

    Threads that sleep side by side would each move the clock on, so their waits are real unless `in_threads`.
    """

    def __init__(self, in_threads: bool = False) -> None:
        self._in_threads = in_threads
        self.skipped = 0.0
        self.sleeps: list[float] = []  # waits that blocked: time.sleep, and Event.wait with a timeout
        self.pauses: list[float] = []  # calls of asyncio.sleep
        self._undo: ExitStack | None = None
        self._calendar: Any = None
        self._earlier_threads: set[threading.Thread] = set()
        self._timers: list[asyncio.TimerHandle] = []
        self._newest: asyncio.TimerHandle | None = None

    def now(self) -> float:
        """Real plus skipped seconds."""
        return float(REAL["monotonic"]() + self.skipped)

    def skip(self, seconds: float) -> None:
        """Move time on, without counting it as a wait of the user's."""
        self.skipped += seconds
        if self._undo:  # time_machine moves time.time and datetime.now, which cannot be patched from Python
            self._calendar = self._calendar or self._undo.enter_context(time_machine.travel(time.time()))
            self._calendar.shift(seconds)

    @contextmanager
    def skipping(self, start: float | None = None) -> Iterator[None]:
        """Replace the `time` functions, also where the user has imported them by name.

        :param start: the Unix time to begin at, if not now.
        """
        mocks = {id(real): self._sleep if name == "sleep" else self._shifted(real) for name, real in REAL.items()}
        self._earlier_threads = set(threading.enumerate()) - {threading.main_thread()}
        with ExitStack() as undo:
            undo.enter_context(patch.multiple(self, _undo=undo, _calendar=None))
            if start is not None:
                self._calendar = undo.enter_context(time_machine.travel(start))
            _rebind([vars(time), *users_namespaces()], mocks, undo)
            undo.enter_context(patch.object(threading.Event, "wait", self._waiting(threading.Event.wait)))
            loop = asyncio.BaseEventLoop
            undo.enter_context(patch.object(loop, "call_later", self._pausing(loop.call_later)))
            yield

    def _skips(self) -> bool:
        # A module imported meanwhile may keep a mock, so each one goes back to real time afterwards.
        thread = threading.current_thread()
        is_theirs = thread not in self._earlier_threads if self._in_threads else thread is threading.main_thread()
        return self._undo is not None and is_theirs

    def _shifted(self, real: Callable[[], float]) -> Callable[[], float]:
        def shifted() -> float:
            if self._undo is None or threading.current_thread() in self._earlier_threads:
                return real()
            return real() + (int(self.skipped * 1e9) if real.__name__.endswith("_ns") else self.skipped)

        return shifted

    def _sleep(self, seconds: float) -> None:
        is_valid = isinstance(seconds, int | float) and 0 <= seconds < 1e10  # or the real one raises its usual error
        waits_for_work = sys._getframe(1).f_globals.get("__name__") == "subprocess"
        if self._skips() and is_valid and not waits_for_work:
            self.sleeps.append(seconds)
            self.skip(seconds)
        else:
            REAL["sleep"](seconds)

    def _waiting(self, wait: Callable[..., bool]) -> Callable[..., bool]:
        def waiting(event: threading.Event, timeout: float | None = None) -> bool:
            caller = sys._getframe(1)
            is_theirs = is_users(caller) or caller.f_globals.get("__name__", "").startswith("tenacity")
            if not (is_theirs and self._skips() and timeout and timeout > 0) or self._has_user_threads():
                return wait(event, timeout)
            if not event.is_set():
                self._sleep(timeout)
            return event.is_set()

        return waiting

    def _has_user_threads(self) -> bool:
        """Whether a thread of the user's might set an event."""
        return bool(set(threading.enumerate()) - self._earlier_threads - {threading.main_thread()})

    def _pausing(self, call_later: Callable[..., asyncio.TimerHandle]) -> Callable[..., asyncio.TimerHandle]:
        def pausing(loop: asyncio.AbstractEventLoop, delay: float, *args: Any, **kwargs: Any) -> asyncio.TimerHandle:
            timer = call_later(loop, delay, *args, **kwargs)
            if sys._getframe(1).f_code is not asyncio.sleep.__code__ or not self._skips():
                return timer
            self.pauses.append(delay)
            if SHORTEST_PAUSE <= delay < 1e10:
                self._timers.append(timer)
                self._newest = timer
                self._skip_when_quiet(loop, timer)
            return timer

        return pausing

    def _skip_when_quiet(self, loop: asyncio.AbstractEventLoop, newest: object, turns: int = QUIET_TURNS) -> None:
        """Jump to the end of the earliest pause, so that pauses side by side overlap as they really would."""
        if newest is not self._newest:  # a later pause has taken over
            return
        if turns == QUIET_TURNS:  # a pause that ends later, by real time alone, gets quiet turns of its own
            self._timers = [timer for timer in self._timers if timer.when() > loop.time()]
        if turns:
            loop.call_soon(self._skip_when_quiet, loop, newest, turns - 1)
        elif ends := [timer.when() for timer in self._timers if not timer.cancelled()]:
            self.skip(max(0, min(ends) - loop.time()))
            self._skip_when_quiet(loop, newest)


def share_with(namespaces: Iterable[dict[str, Any]]) -> None:
    """Make libraries that say `from time import sleep` follow any Clock from now on. They would really wait."""

    def forwarded(name: str) -> Callable[..., Any]:
        return lambda *args: getattr(time, name)(*args)

    _rebind(namespaces, {id(real): forwarded(name) for name, real in REAL.items()}, ExitStack())


def _rebind(namespaces: Iterable[dict[str, Any]], mocks: dict[int, Any], undo: ExitStack) -> None:
    """Give each name whose value has one of these ids its mock."""
    for names in namespaces:
        for alias, value in list(names.items()):
            if id(value) in mocks:
                undo.callback(names.__setitem__, alias, value)
                names[alias] = mocks[id(value)]


def users_namespaces() -> list[dict[str, Any]]:
    """The globals of each of the user's modules.

    It remembers which modules are libraries. That is slow in a forked copy, so call it once before forking.
    """
    theirs = []
    for name in sys.modules.keys() - _libraries:
        names = getattr(sys.modules.get(name), "__dict__", {})
        if name == "__main__" or is_users_file(str(names.get("__file__"))):
            theirs.append(names)
        else:
            _libraries.add(name)
    return theirs
