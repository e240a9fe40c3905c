"""Isolates a task's tries, as far as a kernel can. A worker gives each a new process and a newly parsed operator."""

import copy
import gc
import inspect
import locale
import logging
import os
import signal
import socket
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from types import FrameType
from typing import Any

import attrs
from airflow.sdk import BaseOperator
from airflow.sdk.definitions._internal.expandinput import DictOfListsExpandInput, ListOfDictsExpandInput
from airflow.sdk.definitions.mappedoperator import MappedOperator

SIGNALS = signal.valid_signals()
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
OF_SYS = ("path", "argv", "stdin", "stdout", "stderr", "excepthook")
OF_A_LOGGER = ("level", "propagate", "disabled", "handlers", "filters")


@contextmanager
def settings_kept() -> Iterator[None]:
    """Undo what the block does to this process's settings."""
    with ExitStack() as undo:
        undo.enter_context(chdir("."))
        undo.enter_context(warnings.catch_warnings())
        undo.callback(_restore_environment, dict(os.environ))
        undo.callback(_restore_loggers, _loggers())
        undo.callback(logging.disable, logging.root.manager.disable)
        undo.callback(socket.setdefaulttimeout, socket.getdefaulttimeout())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
        umask = os.umask(0o077)  # the only way to read it is to set it
        os.umask(umask)
        undo.callback(os.umask, umask)
        undo.callback(vars(sys).update, {name: getattr(sys, name) for name in OF_SYS})
        sys.path, sys.argv = list(sys.path), list(sys.argv)
        undo.callback(signal.setitimer, signal.ITIMER_REAL, *signal.getitimer(signal.ITIMER_REAL))
        undo.callback(_restore_handlers, {number: signal.getsignal(number) for number in SIGNALS})
        undo.callback(signal.alarm, 0)
        yield


def _restore_environment(before: dict[str, str]) -> None:
    """Put the environment back. It touches only what differs, since other threads read it meanwhile."""
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update(before.items() - os.environ.items())
    time.tzset()


def _restore_handlers(before: dict[Any, Any]) -> None:
    for number, handler in before.items():
        if signal.getsignal(number) != handler:
            signal.signal(number, handler or signal.SIG_DFL)


def _loggers() -> dict[logging.Logger, tuple[Any, ...]]:
    every = [logging.root, *logging.root.manager.loggerDict.values()]
    return {logger: _settings(logger) for logger in every if isinstance(logger, logging.Logger)}


def _settings(logger: logging.Logger) -> tuple[Any, ...]:
    return logger.level, logger.propagate, logger.disabled, logger.handlers[:], logger.filters[:]


def _restore_loggers(before: dict[logging.Logger, tuple[Any, ...]]) -> None:
    for logger, found in _loggers().items():
        wanted = before.get(logger) or _settings(logging.Logger("new"))
        if found != wanted:
            vars(logger).update(zip(OF_A_LOGGER, wanted, strict=True))
            logger.setLevel(logger.level)  # which empties logging's cache of levels


def free_objects(*errors: BaseException | None) -> None:
    """Free a finished try's objects, and so its files and locks. Its errors keep their lines, but no variables."""
    for error in filter(None, errors):
        _clear_variables(error, set())
    gc.collect()


def _clear_variables(error: BaseException, seen: set[int]) -> None:
    seen.add(id(error))
    for frame, _ in traceback.walk_tb(error.__traceback__):
        _clear_with_callers(frame, seen)
    if isinstance(error, AttributeError) and not isinstance(error.obj, BaseOperator):  # a check may ask about that
        error.obj = None
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for linked in (error.__cause__, error.__context__, *members):
        if linked is not None and id(linked) not in seen:
            _clear_variables(linked, seen)


def _clear_with_callers(frame: FrameType | None, seen: set[int]) -> None:
    """Clear the variables of a frame and of its callers.

    Stop at a caller that is running or can be resumed, since that one may be the kernel's.
    """
    with suppress(RuntimeError):
        while frame and id(frame) not in seen:
            seen.add(id(frame))
            caller = frame.f_back
            frame.clear()
            _ = frame.f_locals  # before Python 3.13 this is a copy, which only reading it brings up to date
            frame = None if caller and caller.f_code.co_flags & RESUMABLE else caller


def fresh_task(task: Any) -> Any:
    """A copy of an operator that a try may change."""
    return _copy_fields(task, {})


def fresh(value: Any, copies: dict[int, Any]) -> Any:
    """Copy plain containers, and what Airflow renders in place, such as a notifier.

    A deep copy would also take the DAG, and the notebook's own objects, some of which cannot be copied.
    """
    kind = type(value)
    if id(value) in copies:
        return copies[id(value)]
    if kind is list:
        items = copies.setdefault(id(value), [])
        items.extend(fresh(item, copies) for item in value)
        return items
    if kind is dict:
        entries = copies.setdefault(id(value), {})
        entries.update((key, fresh(item, copies)) for key, item in value.items())
        return entries
    if kind in (tuple, set):
        return kind(fresh(item, copies) for item in value)
    is_mapped_over = kind in (DictOfListsExpandInput, ListOfDictsExpandInput) and value.value
    is_rendered = hasattr(kind, "template_fields") and not isinstance(value, BaseOperator | MappedOperator)
    return _copy_fields(value, copies) if is_mapped_over or is_rendered else value


def _copy_fields(original: Any, copies: dict[int, Any]) -> Any:
    copies[id(original)] = twin = copy.copy(original)
    slots = attrs.fields_dict(type(twin)) if attrs.has(type(twin)) else {}
    for name in [*getattr(twin, "__dict__", ()), *slots]:
        value = getattr(twin, name, None)
        if (copied := fresh(value, copies)) is not value:
            object.__setattr__(twin, name, copied)
    return twin
