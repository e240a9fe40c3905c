"""Whose code is running, and where an exception may be thrown into it without breaking the kernel.

A KeyboardInterrupt can land between any two bytecodes. Inside an import, a database call or our own
bookkeeping, it would leave something half done for good. There it has to wait.
"""

import inspect
import signal
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar
from weakref import WeakSet

T = TypeVar("T")
_library_folders = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
_library_folders.append(f"{Path(__file__).parent}/")
BRIEF = ("importlib._bootstrap", "logging")  # worth waiting for, unless they have called the user's own code
# By the start of a module's name: may its code, and what that calls, be interrupted? The innermost rule decides.
_rules = {f"{__package__}.{name}": False for name in ("forking", "leftovers", "watchdog")}
strays: "WeakSet[threading.Thread]" = WeakSet()  # threads that outlived the run that started them
_postponed: list[Any] = []  # while an interrupt waits, the trace function to put back


def treat_as_libraries(*folders: Path) -> None:
    """Say that the code in these folders is not the user's."""
    _library_folders.extend(f"{folder}/" for folder in folders)


def set_interruptible(module: str, allowed: bool) -> None:
    """Say whether this module or package, and what it calls, may be interrupted."""
    _rules[module] = allowed


def is_users_file(path: str) -> bool:
    """Whether code comes from a cell or from the user's own file, and not from a library or from us."""
    is_source = path.endswith(".py") or path.startswith("<ipython-input")
    return is_source and not path.startswith(tuple(_library_folders)) and "/site-packages/" not in path


def is_users(frame: FrameType) -> bool:
    return is_users_file(frame.f_code.co_filename) or frame.f_globals.get("__name__") == "__main__"


def interruptible(call: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """Call something that may be interrupted, from code that may not."""
    if take_postponed():
        raise KeyboardInterrupt
    return call(*args, **kwargs)


def may_interrupt(frame: FrameType | None) -> bool:
    is_inside_theirs = False
    for outer, _ in traceback.walk_stack(frame):
        if outer.f_code is interruptible.__code__:
            return True
        is_inside_theirs |= is_users(outer)
        module = str(outer.f_globals.get("__name__"))
        if module.startswith(BRIEF) and not is_inside_theirs:
            return False
        is_function = outer.f_code.co_flags & inspect.CO_OPTIMIZED  # a module's or class's body runs in an import
        for start, allowed in _rules.items():
            if is_function and module.startswith(start):
                return allowed
    return True


def guard() -> None:
    """Make Ctrl-C wait for a safe moment. A kernel puts Python's own handler back before each cell."""
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _on_interrupt)


def take_postponed() -> bool:
    """Whether an interrupt is waiting. If so, it is now the caller's to raise."""
    if not _postponed or threading.current_thread() is not threading.main_thread():
        return False
    sys.settrace(_postponed.pop())
    return True


def _on_interrupt(number: int, frame: FrameType | None) -> None:
    safe = next((outer for outer, _ in traceback.walk_stack(frame) if may_interrupt(outer)), frame)
    if safe is frame or safe is None:
        take_postponed()
        raise KeyboardInterrupt
    if not _postponed:
        _postponed.append(sys.gettrace())
    safe.f_trace, safe.f_trace_opcodes = _raise_on_return, True
    sys.settrace(lambda *_: None)


def _raise_on_return(frame: FrameType, event: str, arg: object) -> None:
    """Raise the postponed interrupt. It traces the innermost safe frame, so it runs once Python is back there."""
    if take_postponed():
        raise KeyboardInterrupt
