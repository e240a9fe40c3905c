"""Readies this process for replays: a private Airflow, trust in one throwaway authority, and no way out."""

import json
import logging
import os
import ssl
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hooklab_audit import lookups
from hooklab_audit.cassette import Recording
from hooklab_audit.harness import certificates
from hooklab_audit.harness.environment import private_airflow
from hooklab_audit.harness.resolver import Resolver

STRANGER = "stranger.audit.test"


class Trespass(BaseException):
    """Not an Exception, so that neither Airflow nor the job takes it for a connection that is missing."""


@dataclass
class Stage:
    folder: Path
    certificate: Path
    resolver: Resolver
    connections: dict[str, dict[str, Any]] = field(default_factory=dict)
    unclaimed: dict[str, Any] | None = None  # a connection for whichever id the job asks for first
    trespasses: list[str] = field(default_factory=list)
    logged: list[str] = field(default_factory=list)  # before Airflow masks it

    def look_up(self, kind: str, name: str, usual: Callable[[], Any]) -> str:
        if kind == "connection" and self.unclaimed and not self.connections:
            self.connections[name] = self.unclaimed
        if kind != "connection" or name not in self.connections:
            self.trespasses.append(f"the {kind} {name!r}")
            raise Trespass
        return json.dumps(self.connections[name])

    def refuse_datagrams(self, event: str, args: tuple[Any, ...]) -> None:
        """A datagram needs no connection, so the resolver never meets it."""
        if event in ("socket.sendto", "socket.sendmsg") and isinstance(args[1], tuple):
            self.trespasses.append(f"the host {args[1][0]}:{args[1][1]}")
            raise Trespass

    def printed(self) -> str:
        """What has been printed since the last call, by Python or by a subprocess."""
        sys.stdout.flush()
        sys.stderr.flush()
        text = (self.folder / "printed").read_text(errors="replace")
        os.truncate(self.folder / "printed", 0)
        return text


@contextmanager
def set_up(recording: Recording, folder: Path) -> Iterator[Stage]:
    """Only the capture of printed output is undone afterwards: the process is not fit for other work."""
    hosts = {STRANGER, *(host for _, host, _ in recording.origins)}
    trusted, certificate = certificates.issue(hosts, folder)
    environment = {n: v for n, v in private_airflow(folder / "airflow").items() if not n.lower().endswith("_proxy")}
    os.environ.clear()
    os.environ.update(environment, no_proxy="*", NETRC=os.devnull, AIRFLOW__LOGGING__LOGGING_LEVEL="DEBUG")
    os.environ.update(dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(trusted)))
    _trust_only(str(trusted))
    stage = Stage(folder, certificate, Resolver({}))
    stage.resolver.sealed = True
    sys.addaudithook(stage.refuse_datagrams)
    with _output_in(folder / "printed"):
        lookups.intercept(stage.look_up)
        _capture_logs(stage.logged)
        yield stage


def error_texts(error: BaseException | None) -> Iterator[str]:
    """What a traceback would say of this exception, of those that caused it, and of those in its group."""
    while error:
        yield "".join(traceback.format_exception_only(error)).strip().removeprefix(f"{type(error).__module__}.")
        for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from error_texts(member)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _trust_only(authority: str) -> None:
    """Whatever bundle a client names, the replay's is the only server that it will meet."""
    load = ssl.SSLContext.load_verify_locations
    ssl.SSLContext.load_verify_locations = lambda context, *_, **__: load(context, authority)  # type: ignore[method-assign]


@contextmanager
def _output_in(path: Path) -> Iterator[None]:
    saved = {number: os.dup(number) for number in (1, 2)}
    with path.open("a") as file:
        for number in saved:
            os.dup2(file.fileno(), number)
    try:
        yield
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        for number, original in saved.items():
            os.dup2(original, number)


def _capture_logs(lines: list[str]) -> None:
    """Airflow logs through the standard library and, from 3.1, through structlog."""
    import structlog

    def keep(text: str, exc_info: Any) -> None:
        error = exc_info[1] if isinstance(exc_info, tuple) else exc_info
        error = sys.exception() if error is True else error
        lines.extend([text, *(error_texts(error) if isinstance(error, BaseException) else ())])

    def handle(logger: logging.Logger, record: logging.LogRecord) -> None:
        if record.name.startswith("uvicorn"):  # which is the replay's own server
            return
        extra = [str(value) for name, value in vars(record).items() if name not in usual_fields]
        try:
            message = record.getMessage()
        except (TypeError, ValueError, KeyError):  # logging would print both parts, and carry on
            message = f"{record.msg} {record.args}"
        keep(" ".join([message, *extra]), record.exc_info)

    def process(logger: Any, level: str, event: Any) -> Any:
        keep(" ".join(map(str, event.values())), event.get("exc_info"))
        raise structlog.DropEvent

    usual_fields = vars(logging.makeLogRecord({}))
    logging.Logger.handle = handle  # type: ignore[method-assign, assignment]
    logging.root.setLevel(logging.DEBUG)
    structlog.get_config()["processors"].insert(0, process)
