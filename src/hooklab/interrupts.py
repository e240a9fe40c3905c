"""Whose code is running, and where an exception may be thrown into it without breaking the kernel.

A KeyboardInterrupt can land between any two bytecodes. Inside an import, a database call or the course's own
bookkeeping, it would leave something half done for good. There it has to wait.
"""

import signal
import sysconfig
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar
from weakref import WeakSet

T = TypeVar("T")
_CHECKOUT = Path(__file__).parents[2]
NOT_THEIRS = (
    *map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")),
    *(f"{_CHECKOUT / folder}/" for folder in ("src", "provider", "lessons")),
)
# By the start of a module's name: may its code be interrupted? The innermost frame that has a rule decides.
RULES = dict.fromkeys(
    ("importlib._bootstrap", "logging", "hooklab.lab", "hooklab.sandbox", "hooklab.checking.judge"), False
)
strays: "WeakSet[threading.Thread]" = WeakSet()  # threads that outlived the check or run that started them


def is_learners_file(path: str) -> bool:
    """Whether code comes from a cell or from the learner's own file, and not from a library or the course."""
    is_source = path.endswith(".py") or path.startswith("<ipython-input")
    return is_source and not path.startswith(NOT_THEIRS) and "/site-packages/" not in path


def is_learners(frame: FrameType) -> bool:
    return is_learners_file(frame.f_code.co_filename) or frame.f_globals.get("__name__") == "__main__"


def interruptible(call: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """Call something that may be interrupted, from code that may not."""
    return call(*args, **kwargs)


def may_interrupt(frame: FrameType | None) -> bool:
    for outer, _ in traceback.walk_stack(frame):
        if is_learners(outer) or outer.f_code is interruptible.__code__:
            return True
        module = str(outer.f_globals.get("__name__"))
        for start, allowed in RULES.items():
            if module.startswith(start):
                return allowed
    return True


def guard() -> None:
    """Make Ctrl-C wait for a safe moment. A kernel puts Python's own handler back before each cell."""
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _on_interrupt)


def _on_interrupt(number: int, frame: FrameType | None) -> None:
    if may_interrupt(frame):
        raise KeyboardInterrupt
    again = threading.Timer(0.02, signal.pthread_kill, (threading.get_ident(), number))
    again.daemon = True
    again.start()
