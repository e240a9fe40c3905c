"""Hears what is logged. Airflow logs through the standard library and, from 3.1, through structlog."""

import logging
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from types import FrameType
from typing import Any
from unittest.mock import patch

BOOKKEEPING = {"event", "logger", "level", "timestamp", "loc", "exc_info"}
LOGGING = ("logging", "structlog", "hooklab_audit", "hooklab_harness", "airflow._shared", "airflow.sdk._shared")
_OF_EVERY_RECORD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


@dataclass
class Entry:
    logger: str
    level: str
    message: str
    fields: dict[str, Any] = field(default_factory=dict)  # structlog's
    extra: dict[str, Any] = field(default_factory=dict)  # the standard library's, which it does not print
    error: BaseException | None = None
    format_error: Exception | None = None  # why the message could not be formatted

    @property
    def text(self) -> str:
        """The message and the value of every field."""
        return " ".join(map(str, [self.message, *self.fields.values(), *self.extra.values()]))


def capture(hear: Callable[[Entry], None], *, before_masking: bool) -> ExitStack:
    """Give every entry to `hear`: for good or, used in a `with`, for that block.

    It takes the place of the root logger's handlers and of structlog's output.

    :param before_masking: hear structlog's entries before Airflow's processors do, and not after.
    """
    import structlog

    handle = logging.Logger.handle

    def from_stdlib(logger: logging.Logger, record: logging.LogRecord) -> None:
        hear(_entry(record))
        handle(logger, record)

    def from_structlog(logger: Any, level: str, event: Any) -> Any:
        fields = {name: value for name, value in event.items() if name not in BOOKKEEPING}
        name = event.get("logger") or "airflow"
        hear(Entry(name, level, str(event.get("event")), fields, error=_error(event.get("exc_info"))))
        raise structlog.DropEvent

    undo = ExitStack()
    undo.enter_context(patch.object(logging.Logger, "handle", from_stdlib))
    undo.enter_context(patch.object(logging.root, "handlers", [logging.NullHandler()]))
    processors = structlog.get_config()["processors"]
    processors.insert(0 if before_masking else -1, from_structlog)
    undo.callback(processors.remove, from_structlog)
    return undo


def caller() -> FrameType | None:
    """The frame that is logging. Call it from `hear` itself."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(2)))
    return next((frame for frame in frames if not str(frame.f_globals.get("__name__")).startswith(LOGGING)), None)


def _entry(record: logging.LogRecord) -> Entry:
    extra = {name: value for name, value in vars(record).items() if name not in _OF_EVERY_RECORD}
    entry = Entry(record.name, record.levelname.lower(), "", extra=extra, error=_error(record.exc_info))
    try:
        entry.message = record.getMessage()
    except Exception as format_error:  # as in production, it must not fail the code that logged
        entry.message, entry.format_error = f"{record.msg} {record.args}", format_error
    return entry


def _error(exc_info: Any) -> BaseException | None:
    error = exc_info[1] if isinstance(exc_info, tuple) else exc_info
    if isinstance(error, BaseException):
        return error
    return sys.exception() if error else None
