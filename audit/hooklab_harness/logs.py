"""Hears what is logged. Airflow logs through the standard library and, from 3.1, through structlog."""

import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

BOOKKEEPING = {"event", "logger", "level", "timestamp", "loc", "exc_info"}
_OF_EVERY_RECORD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


@dataclass
class Entry:
    logger: str
    level: str
    message: str
    fields: dict[str, Any] = field(default_factory=dict)  # structlog's
    extra: dict[str, Any] = field(default_factory=dict)  # the standard library's, which it does not print
    error: BaseException | None = None
    slip: Exception | None = None  # why the message could not be formatted


def capture(hear: Callable[[Entry], None], *, before_masking: bool) -> None:
    """From now on, give every entry to `hear`, in place of the root logger's handlers and structlog's output.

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

    logging.Logger.handle = from_stdlib  # type: ignore[method-assign, assignment]
    logging.root.handlers[:] = [logging.NullHandler()]
    structlog.get_config()["processors"].insert(0 if before_masking else -1, from_structlog)


def _entry(record: logging.LogRecord) -> Entry:
    extra = {name: value for name, value in vars(record).items() if name not in _OF_EVERY_RECORD}
    entry = Entry(record.name, record.levelname.lower(), "", extra=extra, error=_error(record.exc_info))
    try:
        entry.message = record.getMessage()
    except Exception as slip:  # as in production, it must not fail the code that logged
        entry.message, entry.slip = f"{record.msg} {record.args}", slip
    return entry


def _error(exc_info: Any) -> BaseException | None:
    error = exc_info[1] if isinstance(exc_info, tuple) else exc_info
    return error if isinstance(error, BaseException) else sys.exception() if error else None
