"""Time inside a check: sleeps are skipped, and the clocks in `time` move on as if they had happened."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from hooklab.sandbox.watchdog import ANSWER_MODULE

REAL = {name: getattr(time, name) for name in ("sleep", "time", "monotonic", "perf_counter")}
REAL |= {f"{name}_ns": getattr(time, f"{name}_ns") for name in ("time", "monotonic", "perf_counter")}


class Clock:
    def __init__(self) -> None:
        self.skipped = 0.0
        self.sleeps: list[float] = []
        self._on = False

    def now(self) -> float:
        """Real plus skipped seconds."""
        return float(REAL["monotonic"]() + self.skipped)

    @contextmanager
    def skipping(self) -> Iterator[None]:
        """Stand in for the `time` functions, also where a learner has imported them by name."""
        standins = {name: self._sleep if name == "sleep" else self._shifted(real) for name, real in REAL.items()}
        modules = [time, *filter(None, map(sys.modules.get, ("__main__", ANSWER_MODULE)))]
        with ExitStack() as stack:
            for module in modules:
                for alias, value in list(vars(module).items()):
                    for name in (name for name, real in REAL.items() if value is real):
                        stack.enter_context(patch.object(module, alias, standins[name]))
            stack.enter_context(patch.object(self, "_on", True))
            yield

    def _applies(self) -> bool:
        # A module imported during the check may keep a stand-in, so each one goes back to real time afterwards.
        return self._on and threading.current_thread() is threading.main_thread()

    def _sleep(self, seconds: float) -> None:
        if not self._applies() or not isinstance(seconds, int | float) or not seconds >= 0:
            REAL["sleep"](seconds)  # which also raises the usual error for "2" or -1
        elif sys._getframe(1).f_globals.get("__name__") == "subprocess":  # it waits for something real
            REAL["sleep"](seconds)
        else:
            self.sleeps.append(seconds)
            self.skipped += seconds

    def _shifted(self, real: Callable[[], float]) -> Any:
        nanoseconds = real.__name__.endswith("_ns")
        return lambda: real() + self._applies() * (int(self.skipped * 1e9) if nanoseconds else self.skipped)
