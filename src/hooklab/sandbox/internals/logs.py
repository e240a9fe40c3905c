"""Keep Airflow's logging out of the cell, and collect what tasks and hooks say, masked as on a worker."""

import io
import logging
import re
import warnings
from collections import deque
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any

from structlog.contextvars import get_contextvars

from hooklab.sandbox.environment import tidy
from hooklab.sandbox.internals.masking import masked, one_line
from hooklab.sandbox.results import Gap
from hooklab_harness import logs

MACHINERY = ("airflow", "alembic", "asyncio", "cadwyn", "httpx", "py.warnings", "supervisor", "task", "uvicorn", "vcr")
DAG_PROCESSOR = "airflow.dag_processor.callbacks"
SPOKEN_BY_TASKS = ("airflow.task.hooks", "airflow.task.operators", "airflow.providers", DAG_PROCESSOR)
# How Airflow's task runner reports a try's own error, for which the run writes one line. Its other errors are kept.
OF_THE_TRYS_ERROR = ("Task failed with exception", "Task exited", "Process timed out")
OF_THIS_MACHINE = ("Tmp dir root location",)
MAX_LINES = 2000

outside_tasks: deque[str] = deque(maxlen=MAX_LINES)
_lines: ContextVar[MutableSequence[str]] = ContextVar("lines", default=outside_tasks)


def capture() -> None:
    """Take over logging, and remove the handlers that Airflow has set up."""
    for logger in logging.root.manager.loggerDict.values():
        if isinstance(logger, logging.Logger) and logger.name.startswith(MACHINERY):
            logger.handlers.clear()
            logger.propagate = True
    logs.capture(_hear, before_masking=False)


@contextmanager
def collected(lines: MutableSequence[str]) -> Iterator[None]:
    token = _lines.set(lines)
    try:
        yield
    finally:
        _lines.reset(token)


@contextmanager
def prints_logged() -> Iterator[None]:
    """Send stdout, stderr and warnings to the log, as a worker does."""
    with redirect_stdout(_Printed("info")) as out, redirect_stderr(_Printed("error")) as err, warnings.catch_warnings():
        warnings.showwarning = _from_warnings
        try:
            yield
        finally:
            out.write("\n")
            err.write("\n")


def _from_warnings(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    _keep("warnings", "warning", f"{category.__name__}: {message}")


def _keep(logger: str, level: str, text: str) -> None:
    lines = _lines.get()
    spoken = logger == "airflow.task" or logger.startswith(SPOKEN_BY_TASKS) or not logger.startswith(MACHINERY)
    is_mishap = logger == "task" and level in ("error", "exception") and not text.startswith(OF_THE_TRYS_ERROR)
    if (spoken or is_mishap) and not text.startswith(OF_THIS_MACHINE):
        lines.append(f"{level.upper()} - {tidy(masked(text))}")
        if len(lines) > MAX_LINES:
            _drop_from_the_middle(lines)


def _drop_from_the_middle(lines: MutableSequence[str]) -> None:
    middle = MAX_LINES // 2
    if not isinstance(gap := lines[middle], Gap):
        gap = Gap(1)
    lines[middle] = Gap(gap.size + 1)
    del lines[middle + 1]


def _hear(entry: logs.Entry) -> None:
    if entry.format_error:
        return _keep(entry.logger, "error", f"Logging error: {one_line(entry.format_error)}")
    left_out = {"positional_args", *get_contextvars()}
    fields = masked({name: value for name, value in entry.fields.items() if name not in left_out})
    text = " ".join([entry.message, *(f"{name}={value!r}" for name, value in fields.items())])
    cause = f" ({one_line(entry.error)})" if entry.error else ""
    _keep(entry.logger, entry.level, re.sub(r" at 0x[0-9a-f]+", "", text) + cause)


class _Printed(io.TextIOBase):
    def __init__(self, level: str) -> None:
        self.level = level
        self.unfinished: list[str] = []

    def write(self, text: str) -> int:
        *endings, rest = text.split("\n")
        for ending in endings:
            line, self.unfinished = "".join(self.unfinished) + ending, []
            if line:
                _keep("print", self.level, line)
        self.unfinished.append(rest)
        return len(text)
