"""Readies this process for replays: a private Airflow, trust in one throwaway authority, and no way out."""

import json
import logging
import os
import re
import ssl
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TextIO
from unittest.mock import patch

from hooklab_audit import file_writes, lookups
from hooklab_audit.cassette import Recording
from hooklab_audit.faults import STRANGER
from hooklab_audit.run import LogLine, Run
from hooklab_audit.scrubbing import MADE_UP, own_secrets, with_keys
from hooklab_harness import certificates, interrupts, logs
from hooklab_harness.environment import private_airflow
from hooklab_harness.resolver import Resolver
from hooklab_harness.secrets import in_value
from hooklab_harness.secrets.names import is_distinctive

CLIENTS = ("urllib3", "requests", "httpx", "httpcore", "aiohttp", "botocore", "airflow.providers.http.hooks.http")
PLANTED = "A line that the audit planted, to prove that it reads logs"


class Violation(BaseException):
    """Raised when the job reaches outside the sandbox.

    It is not an Exception, so that neither Airflow nor the job takes it for a connection that is missing.
    """


@dataclass
class Sandbox:
    folder: Path
    certificate: Path
    resolver: Resolver
    variables: dict[str, str | None]
    unset_connections: list[str]
    connections: dict[str, dict[str, Any]] = field(default_factory=dict)
    guess: dict[str, Any] | None = None  # a connection for whichever id the job asks for first
    violations: list[str] = field(default_factory=list)
    logged: list[LogLine] = field(default_factory=list)  # before Airflow masks it
    _guessed_id: str | None = None
    _is_guarding_files: bool = False
    _written: set[Path] = field(default_factory=set)
    _stored: dict[str, str] = field(default_factory=dict)  # the Variables that this run has set

    def secrets(self) -> set[str]:
        """The made-up secrets that the job can look up."""
        given = [self.guess or {}, *self.connections.values()]
        found = {secret for each in given for secret in own_secrets(each)}
        found |= {secret for name, value in self.variables.items() for secret in in_value(name, value or "")}
        return set(re.findall(rf"{MADE_UP}[\w-]+", str(given))) | set(filter(is_distinctive, found))

    def look_up(self, kind: str, name: str, original: Callable[[], Any]) -> str | None:
        """Gives what the recording saw, and refuses anything else."""
        if kind == "Variable" and name in (variables := self.variables | self._stored):
            return variables[name]
        if kind == "connection" and name in self.connections:
            return json.dumps(self.connections[name])
        if kind == "connection" and name in self.unset_connections:
            return None
        if kind == "connection" and self.guess and self._guessed_id in (None, name):
            self._guessed_id = name
            return json.dumps(self.guess)
        self._refuse(f"asked for the {kind} {name!r}")

    def on_audit_event(self, event: str, args: tuple[Any, ...]) -> None:
        """Refuse a datagram, or a write outside the sandbox. Python calls this before each sensitive operation."""
        is_datagram = event in ("socket.sendto", "socket.sendmsg")  # the resolver never meets these
        if is_datagram and isinstance(args[1], tuple):
            self._refuse(f"asked for the host {args[1][0]}:{args[1][1]}")
        if self._is_guarding_files:
            for path in file_writes.paths_in(event, args):
                if not path.is_relative_to(self.folder):
                    self._refuse(f"tried to write to {path}")
                self._written.add(path)

    @contextmanager
    def guarding_files(self) -> Iterator[None]:
        """Refuse any write outside the sandbox's folder before it happens, for the length of the block."""
        self._is_guarding_files = True
        try:
            yield
        finally:
            self._is_guarding_files = False

    @contextmanager
    def for_one_run(self, run: Run, folder: Path) -> Iterator[None]:
        """Give a run its own home and temporary folder, and afterwards tell it what the sandbox saw."""
        for record in (self.logged, self._written, self._stored, self.resolver.refused):
            record.clear()
        with (
            patch.dict(os.environ, _home_in(folder)),
            patch.object(tempfile, "tempdir", None),
            _output_in(folder / "printed"),
        ):
            run.hears_logs = run.scenario is not None or self._hears_logs()
            yield
        run.logged, run.printed = list(self.logged), (folder / "printed").read_text(errors="replace")
        has_our_link = run.scenario and run.scenario.link  # a job that expects a path makes a strange host of it
        hosts = [] if has_our_link else self.resolver.refused
        run.violations = self.violations + [f"asked for the host {address}" for address in hosts]
        run.shares_files = not all(path.is_relative_to(folder) for path in self._written)

    def printed(self) -> str:
        """What has been printed outside any run, by Python or by a subprocess."""
        sys.stdout.flush()
        sys.stderr.flush()
        return (self.folder / "printed").read_text(errors="replace")

    def hear(self, entry: logs.Entry) -> None:
        if not entry.logger.startswith("uvicorn"):  # which is the replay's own server
            caller = logs.caller()
            module = str(caller and caller.f_globals.get("__name__"))
            self.logged.append(LogLine(entry.text, module.startswith(CLIENTS)))
            self.logged.extend(map(LogLine, error_texts(entry.error)))

    def _hears_logs(self) -> bool:
        logging.getLogger("planted").debug(PLANTED)
        lookups.base_hook()().log.debug(PLANTED)
        return sum(PLANTED in line.text for line in self.logged) >= 2

    def _refuse(self, violation: str) -> NoReturn:
        self.violations.append(violation)
        raise Violation


@contextmanager
def set_up(recording: Recording, folder: Path) -> Iterator[tuple[Sandbox, TextIO | None]]:
    """Gives the sandbox, and the terminal if stderr was one. The process is not fit for other work afterwards."""
    folder = folder.resolve()
    interrupts.treat_as_libraries(Path(__file__).parent)
    hosts = {STRANGER, *(host for _, host, _ in recording.origins)}
    trusted, certificate = certificates.issue(hosts, folder)
    environment = {n: v for n, v in private_airflow(folder / "airflow").items() if not n.lower().endswith("_proxy")}
    os.environ.clear()
    os.environ.update(environment, no_proxy="*", NETRC=os.devnull, AIRFLOW__LOGGING__LOGGING_LEVEL="DEBUG")
    os.environ.update(dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(trusted)), **_home_in(folder))
    tempfile.tempdir = None
    _trust_only(str(trusted))
    sandbox = Sandbox(folder, certificate, Resolver({}), with_keys(recording.variables), recording.unset_connections)
    sandbox.resolver.sealed = True
    sys.addaudithook(sandbox.on_audit_event)
    with open(os.dup(2), "w") as stderr, _output_in(folder / "printed"):
        lookups.intercept(sandbox.look_up, sandbox._stored)
        lookups.base_hook()
        logs.capture(sandbox.hear, before_masking=True)
        logging.root.setLevel(logging.DEBUG)
        yield sandbox, stderr if stderr.isatty() else None


def error_texts(error: BaseException | None) -> Iterator[str]:
    """What a traceback would say of this exception, of those that caused it, and of those in its group."""
    while error:
        yield "".join(traceback.format_exception_only(error)).strip().removeprefix(f"{type(error).__module__}.")
        for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from error_texts(member)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _home_in(folder: Path) -> dict[str, str]:
    """Make a home and a temporary folder, and return the variables that name them."""
    home, temporary = folder / "home", folder / "tmp"
    home.mkdir()
    temporary.mkdir()
    xdg = {f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("cache", "config", "data", "state")}
    return {"HOME": str(home), "TMPDIR": str(temporary)} | xdg


def _trust_only(authority: str) -> None:
    """Make every client trust this authority, whatever bundle it names. It will meet only the replay's server."""
    load = ssl.SSLContext.load_verify_locations
    ssl.SSLContext.load_verify_locations = lambda context, *_, **__: load(context, authority)  # type: ignore[method-assign]


@contextmanager
def _output_in(path: Path) -> Iterator[None]:
    sys.stdout.flush()
    sys.stderr.flush()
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
            os.close(original)
