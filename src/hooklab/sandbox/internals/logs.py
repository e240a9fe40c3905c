"""Keep Airflow's logging out of the cell, and collect what tasks and hooks say, masked as on a worker."""

import io
import logging
import re
import sys
from collections import deque
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

import structlog
from airflow.sdk._shared.secrets_masker import _secrets_masker, redact
from airflow.sdk.configuration import clear_secrets_backends_cache as clear_secrets_backends_cache
from structlog.contextvars import get_contextvars

from hooklab.sandbox.home import tidy

MACHINERY = ("airflow", "alembic", "asyncio", "cadwyn", "httpx", "py.warnings", "supervisor", "task", "uvicorn", "vcr")
SPOKEN_BY_TASKS = ("airflow.task.hooks", "airflow.task.operators", "airflow.providers")
OF_THIS_MACHINE = ("Tmp dir root location",)
BOOKKEEPING = {"event", "logger", "level", "timestamp", "loc", "exc_info", "positional_args"}
MAX_LINES = 2000

outside_tasks: deque[str] = deque(maxlen=MAX_LINES)
_lines: ContextVar[MutableSequence[str]] = ContextVar("lines", default=outside_tasks)


def capture() -> None:
    """Airflow logs through structlog and through the standard library. Take over both."""
    structlog.get_config()["processors"].insert(-1, _from_structlog)
    for logger in logging.root.manager.loggerDict.values():
        if isinstance(logger, logging.Logger) and logger.name.startswith(MACHINERY):
            logger.handlers.clear()
            logger.propagate = True
    logging.root.handlers[:] = [_FromStdlib()]


def masked(value: Any) -> Any:
    """Hide the secrets that Airflow knows of, with Airflow's own masker."""
    return redact(value)


def one_line(error: BaseException) -> str:
    """An exception's class and the first paragraph of its message, masked, with no paths or memory addresses."""
    text = re.sub(r" at 0x[0-9a-f]+", "", str(error).strip().partition("\n\n")[0])
    text = re.sub(r"(?<=run duration of )[\d.]+", "…", text)  # a sensor's timeout: a measured time, to the microsecond
    return tidy(masked(f"{type(error).__name__}: {text}".removesuffix(": ")))[:600]


def forget_secrets() -> None:
    """On a worker each task is a new process, whose masker knows nothing yet."""
    _secrets_masker().reset_masker()


def secrets_kept() -> Any:
    """A context after which the masker knows what it knew before."""
    masker = _secrets_masker()
    return patch.multiple(masker, patterns=set(masker.patterns), replacer=masker.replacer)


@contextmanager
def collected(lines: MutableSequence[str]) -> Iterator[None]:
    token = _lines.set(lines)
    try:
        yield
    finally:
        _lines.reset(token)


@contextmanager
def prints_logged() -> Iterator[None]:
    """Send `print` to the log, as a worker does."""
    with redirect_stdout(_Printed()) as printed:
        try:
            yield
        finally:
            printed.write("\n")


@contextmanager
def lookups_listed(names: list[str]) -> Iterator[None]:
    """Note the id of every connection and the key of every Variable that is looked up."""
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    def listing(method: str, argument: str) -> Any:
        real = getattr(Backend, method)

        def listed(self: Any, *args: Any, **kwargs: Any) -> Any:
            names.append(args[0] if args else kwargs[argument])
            return real(self, *args, **kwargs)

        return patch.object(Backend, method, listed)

    with listing("get_conn_value", "conn_id"), listing("get_variable", "key"):
        yield


def _keep(logger: str, level: str, text: str) -> None:
    lines = _lines.get()
    spoken = logger == "airflow.task" or logger.startswith(SPOKEN_BY_TASKS) or not logger.startswith(MACHINERY)
    if spoken and not text.startswith(OF_THIS_MACHINE) and (lines is outside_tasks or len(lines) < MAX_LINES):
        lines.append(f"{level.upper()} - {tidy(masked(text))}")


def _from_structlog(logger: Any, level: str, event: Any) -> Any:
    fields = {name: value for name, value in event.items() if name not in BOOKKEEPING | get_contextvars().keys()}
    text = " ".join([str(event.get("event")), *(f"{name}={value!r}" for name, value in masked(fields).items())])
    _keep(event.get("logger") or "airflow", level, text + _cause(event.get("exc_info")))
    raise structlog.DropEvent


class _FromStdlib(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            _keep(record.name, record.levelname, record.getMessage() + _cause(record.exc_info))
        except Exception as error:  # as in production, a slip in a logging call must not fail the code that made it
            _keep(record.name, "error", f"Logging error: {one_line(error)}")


def _cause(exc_info: Any) -> str:
    error = exc_info and sys.exc_info()[1]
    return f" ({one_line(error)})" if error else ""


class _Printed(io.TextIOBase):
    unfinished = ""

    def write(self, text: str) -> int:
        *lines, self.unfinished = (self.unfinished + text).split("\n")
        for line in filter(None, lines):
            _keep("print", "info", line)
        return len(text)
