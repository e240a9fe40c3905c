"""Runs the job against a replay, each time from a clean start, and says what happened."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from hooklab_audit import faults
from hooklab_audit.cassette import MAX_MEGABYTES, Recording
from hooklab_audit.job import Job
from hooklab_audit.profile import Profile
from hooklab_audit.replay import Replay, Service, Target
from hooklab_audit.report import CannotAudit
from hooklab_audit.run import Run, Scenario
from hooklab_audit.sandbox import Sandbox, Violation, error_texts
from hooklab_audit.scrubbing import MADE_UP, with_keys
from hooklab_harness import clock, forking, timeouts
from hooklab_harness.interrupts import interruptible
from hooklab_harness.isolation import Isolation
from hooklab_harness.messages import Reply, Request
from hooklab_harness.secrets import mask
from hooklab_harness.server import Server
from hooklab_harness.watchdog import Limits, Stopped, Watchdog

SECONDS, SECONDS_A_REQUEST = 30, 0.1  # for one run. Its waits are skipped
MAX_ATTEMPTS = 100  # more requests than the recording has


class Runner:
    def __init__(self, job: Job, recording: Recording, sandbox: Sandbox, profile: Profile) -> None:
        """Finds the made-up connection with which the job replays its recording. `baseline` is that clean run."""
        self._recording, self._job, self._sandbox = recording, job, sandbox
        self._service, self._isolation = Service(recording, profile), Isolation(_is_library)
        recorded = with_keys(recording.connections or {})
        sandbox.connections = {id: fields | profile.connection for id, fields in recorded.items()}
        guesses: list[dict[str, Any] | None] = [None]
        if recording.connections is None:
            guesses = [guess | profile.connection for guess in _guesses(recording)]
        sandbox.guess = guesses[0]
        self._call = self._load()
        logged, printed = list(sandbox.logged), sandbox.printed()  # as its file loaded
        first = self._first_clean_run(guesses)
        self._isolation.catch_up()
        clock.share_with(vars(sys.modules[name]) for name in list(sys.modules) if _is_library(name))
        self._service.prepare()
        self.baseline = self.run()
        if complaint := self._unlike_the_recording(self.baseline):
            raise CannotAudit(f"The job replays its recording only once. {complaint}")
        if self.baseline.result != first.result:
            raise CannotAudit(
                "The job's result differs from one clean replay to the next. Leave times and random values out of it."
            )
        self.baseline.logged += logged + first.logged
        self.baseline.printed += f"\n{printed}\n{first.printed}"

    def run(self, scenario: Scenario | None = None, target: Target | None = None) -> Run:
        polls = target.fault.more_polls if target else 0
        extra = polls or MAX_ATTEMPTS
        limits = Limits(SECONDS + SECONDS_A_REQUEST * (len(self._recording.interactions) + polls))
        with TemporaryDirectory(dir=self._sandbox.folder, ignore_cleanup_errors=True) as folder:
            work = partial(self._run, Run(scenario), target, extra, limits, Path(folder))
            try:
                run = self._isolation.run(work, limits, Path(folder))
            except forking.Lost as lost:
                return Run(scenario, stopped=str(lost.stopped or "ended its process"))
        _refuse_violations(run.violations)
        return run

    def _first_clean_run(self, guesses: list[dict[str, Any] | None]) -> Run:
        complaints = []
        for guess in guesses:
            self._sandbox.guess = guess
            run = self.run()
            if not (complaint := self._unlike_the_recording(run)):
                return run
            complaints.append(complaint)
        raise CannotAudit(f"The job does not replay its recording. {complaints[0]}")

    def _load(self) -> Callable[[], Any]:
        try:
            with Watchdog(Limits(10 * SECONDS)), self._sandbox.guarding_files():
                call = self._job.load()
        except CannotAudit:
            raise
        except (Exception, SystemExit, Stopped, Violation) as error:
            _refuse_violations(self._sandbox.violations)
            text = mask(f"{type(error).__name__}: {error}", [])
            if self._sandbox.resolver.refused:
                text += " Send requests inside the function, not as its file loads."
            raise CannotAudit(f"Loading {self._job.file.name} raised {text}") from None
        _refuse_violations(self._sandbox.violations)
        return call

    def _unlike_the_recording(self, run: Run) -> str:
        again = "If the job has changed, remove the cassette and record it again."
        for position, attempt in enumerate(run.attempts):
            if attempt.index is None:
                request = run.shown(position, 1)[0].request
                varies = "If a query parameter is different in each run, name it in a profile's ignore_parameters."
                return f"It sent {request.method} {request.url}, which is not in it. {again} {varies}"
        if not run.returned:
            return f"{run.ending} {again}"
        sent = {attempt.index for attempt in run.attempts}
        for index, interaction in enumerate(self._recording.interactions):
            if index not in sent:
                return f"It never sent {interaction.request.method} {run.hide(interaction.request.url)}. {again}"
        return ""

    def _run(
        self, run: Run, target: Target | None, extra: int, limits: Limits, folder: Path, heartbeat: forking.Heartbeat
    ) -> Run:
        sandbox, skipper, watchdog = self._sandbox, clock.Clock(in_threads=True), Watchdog(limits, heartbeat)
        run.credentials = sandbox.secrets()
        replay, lock = Replay(self._service, run, skipper, target), threading.Lock()

        def respond(request: Request) -> Reply:
            with lock:
                if len(run.attempts) >= len(self._recording.interactions) + extra:
                    watchdog.stop(Stopped(f"was still asking after {extra} more requests", "requests"))
                return replay.respond(request)

        with ExitStack() as undo:
            self._serve(respond, undo)
            undo.enter_context(timeouts.noted(partial(_note_timeout, run), partial(_note_unseen, run)))
            undo.enter_context(_noting_made_up_errors(run))
            undo.enter_context(sandbox.for_one_run(run, folder))
            try:
                with skipper.skipping(self._recording.began), watchdog, sandbox.guarding_files():
                    result = interruptible(self._call if forking.AVAILABLE else self._job.load())
                run.result = None if result is None else _steady(repr(result), run.tokens, folder)
            except Stopped as stop:
                run.stopped = str(stop)
            except (Exception, SystemExit, Violation) as error:
                run.error = "\n".join(error_texts(error))
                run.read_made_up_error |= _tripped_on_made_up_error(run, error)
        return run

    def _serve(self, respond: Callable[[Request], Reply], undo: ExitStack) -> None:
        ports, origins = self._sandbox.resolver.ports, self._recording.origins
        for scheme in {scheme for scheme, _, _ in origins}:
            certificate = self._sandbox.certificate if scheme == "https" else None
            server = Server(respond, certificate, max_body=2 * MAX_MEGABYTES * 10**6)
            undo.callback(server.close)
            undo.callback(server.hang_up)
            ports[f"{faults.STRANGER}:{443 if scheme == 'https' else 80}"] = server.port
            ports |= {f"{host}:{port}": server.port for kind, host, port in origins if kind == scheme}


def _note_timeout(run: Run, seconds: float | None) -> None:
    if seconds is not None:
        run.timeouts.add(seconds)
    elif run.untimed is None:
        run.untimed = max(0, len(run.attempts) - 1)


def _note_unseen(run: Run, address: object) -> None:
    run.has_unseen_timeouts = True


def _noting_made_up_errors(run: Run) -> Any:
    """A context that notes whether the job parses an error body that the audit made up."""
    decode = json.JSONDecoder.decode

    def noting(decoder: json.JSONDecoder, text: str, *args: Any, **kwargs: Any) -> Any:
        run.read_made_up_error |= len(text) < 1000 and faults.MADE_UP_ERROR in text
        return decode(decoder, text, *args, **kwargs)

    return patch.object(json.JSONDecoder, "decode", noting)


def _tripped_on_made_up_error(run: Run, error: BaseException) -> bool:
    """Whether the job crashed on the audit's error body, as on data of an unexpected shape.

    This catches a job with another JSON parser.
    """
    last_body = run.attempts[-1].exchange.reply.body if run.attempts else b""
    return faults.MADE_UP_ERROR.encode() in last_body and isinstance(error, TypeError | LookupError | AttributeError)


def _steady(result: str, tokens: list[str], folder: Path) -> str:
    """A result without what the audit itself changes from run to run."""
    for token in tokens:
        result = result.replace(token, "***")
    return result.replace(str(folder), "")


def _guesses(recording: Recording) -> Iterator[dict[str, Any]]:
    """Connections that might lead to the recorded URLs.

    A cassette from vcrpy alone does not say how much of its URLs came from the connection.
    """
    first = next((each for each in recording.interactions if not each.token_field), recording.interactions[0])
    url = urlsplit(first.request.url)
    fields = {"conn_type": "http", "login": "made-up-login", "password": f"{MADE_UP}password"}
    yield fields | {"schema": url.scheme, "host": url.hostname, "port": url.port}
    segments = url.path.split("/")
    for end in range(1, min(len(segments), 5) + 1):
        yield fields | {"host": f"{url.scheme}://{url.netloc}{'/'.join(segments[:end])}"}


def _is_library(name: str) -> bool:
    """Whether a module is installed. The user's own stay out of the preloading, so that each run finds them new."""
    is_ours = name.startswith(("hooklab_audit", "hooklab_harness"))
    file = str(getattr(sys.modules[name], "__dict__", {}).get("__file__"))
    return not is_ours and "-packages/" in file


def _refuse_violations(violations: list[str]) -> None:
    if violations:
        raise CannotAudit(
            f"The job {violations[0]}. A replay may reach only the recorded API and its own temporary folder, since it "
            "runs many times and on faulted data. Let the function return what it has read, and leave the rest to its "
            "caller."
        )
