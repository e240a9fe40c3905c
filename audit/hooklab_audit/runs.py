"""Runs the job against a replay, each time from a clean start, and says what happened."""

import importlib
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from hooklab_audit.cassette import Recording
from hooklab_audit.harness import forking, timeouts
from hooklab_audit.harness.clock import REAL, Clock
from hooklab_audit.harness.interrupts import interruptible
from hooklab_audit.harness.messages import Reply, Request
from hooklab_audit.harness.secrets import Secrets, in_connection
from hooklab_audit.harness.secrets.names import is_distinctive
from hooklab_audit.harness.server import Server
from hooklab_audit.harness.watchdog import Limits, Stopped, Watchdog
from hooklab_audit.harness.wire import Exchange, masked
from hooklab_audit.job import Job
from hooklab_audit.replay import Replay, Step
from hooklab_audit.report import CannotAudit
from hooklab_audit.scrubbing import MADE_UP
from hooklab_audit.stage import STRANGER, Stage, Trespass, error_texts

SECONDS = 30  # for one run. Its waits are skipped
MAX_ATTEMPTS = 100  # more requests than the recording has
Plan = Callable[[Replay], object]


@dataclass
class Run:
    steps: list[Step] = field(default_factory=list)
    result: Any = None
    error: str = ""  # the text of the exception, and of those that caused it
    stopped: str = ""
    secrets: set[str] = field(default_factory=set)
    tokens: list[str] = field(default_factory=list)
    logged: str = ""
    printed: str = ""
    timeouts: list[float | None] = field(default_factory=list)
    unwatched: list[object] = field(default_factory=list)  # connections whose timeouts cannot be seen
    untimed: list[int] = field(default_factory=list)  # the steps at which a read with no timeout was waiting
    trespasses: list[str] = field(default_factory=list)
    modules: set[str] = field(default_factory=set)

    @property
    def returned(self) -> bool:
        return not (self.error or self.stopped)

    @property
    def ending(self) -> str:
        if self.stopped:
            return f"The job {self.stopped}, and was stopped."
        text = f"raised {self.error.partition(chr(10))[0]}" if self.error else f"returned {self.result!r}"
        text = self.hide(text)
        return f"The job {text[:200]}{'…' * (len(text) > 200)}"

    def shown(self) -> list[Exchange]:
        """Returns the exchange of each step, masked."""
        return masked([step.exchange for step in self.steps], Secrets(self.secrets))

    def hide(self, text: str) -> str:
        """Returns a text without the secrets that this run was given, sent or received."""
        masked([step.exchange for step in self.steps], secrets := Secrets(self.secrets))
        return secrets.hide(text)


class Runner:
    def __init__(self, job: Job, recording: Recording, stage: Stage, connection: dict[str, Any]) -> None:
        """Finds the made-up connection with which the job replays its recording. `usual` is that clean run."""
        self.recording, self._job, self._stage = recording, job, stage
        stage.connections = {id: fields | connection for id, fields in (recording.connections or {}).items()}
        guesses = [None] if recording.connections is not None else [guess | connection for guess in _guesses(recording)]
        stage.unclaimed = guesses[0]
        self._call = self._load()
        logged, printed = "\n".join(stage.logged), stage.printed()  # as its file loaded
        complaints = []
        for stage.unclaimed in guesses:
            self.usual = self.run()
            if not (complaint := self._unlike_the_recording(self.usual)):
                break
            complaints.append(complaint)
        else:
            raise CannotAudit(f"The job does not replay its recording. {complaints[0]}")
        self.usual.logged += f"\n{logged}"
        self.usual.printed += f"\n{printed}"
        self._catch_up()
        _share_the_clock()
        self.watched = self.run(watch_timeouts=True)
        if complaint := self._unlike_the_recording(self.watched):
            raise CannotAudit(f"The job replays its recording only once. {complaint}")
        if self.watched.result != self.usual.result:
            raise CannotAudit(
                "The job's result differs from one clean replay to the next. Leave times and random values out of it."
            )

    def run(self, plan: Plan = lambda replay: None, watch_timeouts: bool = False) -> Run:
        work = partial(self._run, plan, watch_timeouts)
        try:
            run = (
                forking.in_a_copy(work, Limits(SECONDS), self._stage.folder)
                if forking.AVAILABLE
                else work(lambda _: None)
            )
        except forking.Lost as lost:
            return Run(stopped=str(lost.stopped or "ended its process"))
        _refuse_trespasses(run.trespasses)
        return run

    def _load(self) -> Callable[[], Any]:
        try:
            with Watchdog(Limits(10 * SECONDS)):
                return self._job.load()
        except CannotAudit:
            raise
        except (Exception, SystemExit, Stopped, Trespass) as error:
            _refuse_trespasses(self._stage.trespasses)
            hint = " Send requests inside the function, not as its file loads." * bool(self._stage.resolver.refused)
            text = Secrets().hide(f"{type(error).__name__}: {error}")
            raise CannotAudit(f"Loading {self._job.file.name} raised {text}{hint}") from None

    def _catch_up(self) -> None:
        """Import here the libraries that the first run imported, so that every later copy starts with them."""
        for name in sorted(self.usual.modules - set(sys.modules)):
            with suppress(Exception):
                importlib.import_module(name)

    def _unlike_the_recording(self, run: Run) -> str:
        for at, step in enumerate(run.steps):
            if step.index is None:
                request = run.shown()[at].request
                return f"It sent {request.method} {request.url}, which is not in it. Does that URL change each time?"
        if not run.returned:
            return run.ending
        for index, interaction in enumerate(self.recording.interactions):
            if index not in [step.index for step in run.steps]:
                unsent = f"{interaction.request.method} {run.hide(interaction.request.url)}"
                return f"It never sent {unsent}. Is this another job's cassette?"
        return ""

    def _run(self, plan: Plan, watch_timeouts: bool, heartbeat: forking.Heartbeat) -> Run:
        stage, run, clock = self._stage, Run(), Clock(in_threads=True)
        watchdog = Watchdog(Limits(SECONDS), heartbeat)
        given = [stage.unclaimed, *stage.connections.values()]
        secrets = set(re.findall(rf"{MADE_UP}[\w-]+", str(given)))
        secrets |= {secret for each in given for secret in in_connection(each or {}) if is_distinctive(secret)}
        replay = Replay(self.recording, clock.now, secrets)
        plan(replay)
        loaded = set(sys.modules)

        def respond(request: Request) -> Reply:
            if len(replay.steps) >= len(self.recording.interactions) + MAX_ATTEMPTS:
                watchdog.stop(Stopped(f"was still asking after {MAX_ATTEMPTS} more requests", "requests"))
            if watch_timeouts:
                time.sleep(0.02)  # in which the client begins to read
                run.untimed += [len(replay.steps)] * (run.timeouts[-1:] == [None])
            return replay.respond(request)

        stage.logged.clear()
        stage.printed()
        with ExitStack() as undo:
            self._serve(respond, undo)
            undo.enter_context(timeouts.noted_in(run.timeouts, run.unwatched))
            try:
                with clock.skipping(), watchdog:
                    run.result = interruptible(self._call if forking.AVAILABLE else self._job.load())
            except Stopped as stop:
                run.stopped = str(stop)
            except (Exception, SystemExit, Trespass) as error:
                run.error = "\n".join(error_texts(error))
        run.steps, run.secrets, run.tokens = list(replay.steps), set(replay.secrets), replay.tokens
        run.logged, run.printed = "\n".join(stage.logged), stage.printed()
        run.trespasses = stage.trespasses + [f"the host {address}" for address in stage.resolver.refused]
        run.modules = _libraries(set(sys.modules) - loaded)
        return run

    def _serve(self, respond: Callable[[Request], Reply], undo: ExitStack) -> None:
        ports, lock = self._stage.resolver.ports, threading.Lock()

        def in_turn(request: Request) -> Reply:
            with lock:
                return respond(request)

        for scheme in {scheme for scheme, _, _ in self.recording.origins}:
            server = Server(in_turn, self._stage.certificate if scheme == "https" else None)
            undo.callback(server.close)
            undo.callback(server.hang_up)
            ports[f"{STRANGER}:{443 if scheme == 'https' else 80}"] = server.port
            ports |= {f"{host}:{port}": server.port for kind, host, port in self.recording.origins if kind == scheme}


def _guesses(recording: Recording) -> Iterator[dict[str, Any]]:
    """A cassette from vcrpy alone does not say how much of its URLs came from the connection."""
    first = next((each for each in recording.interactions if not each.token_field), recording.interactions[0])
    url = urlsplit(first.request.url)
    fields = {"conn_type": "http", "login": "made-up-login", "password": f"{MADE_UP}password"}
    yield fields | {"schema": url.scheme, "host": url.hostname, "port": url.port}
    segments = url.path.split("/")
    for end in range(1, min(len(segments), 5) + 1):
        yield fields | {"host": f"{url.scheme}://{url.netloc}{'/'.join(segments[:end])}"}


def _libraries(names: set[str]) -> set[str]:
    """Those that are installed. The user's own modules stay out, so that each run finds them new."""
    return {name for name in names if "site-packages" in str(getattr(sys.modules[name], "__file__", ""))}


def _share_the_clock() -> None:
    """A library that says `from time import sleep` would really wait, and be stopped as if it never gave up."""

    def forwarded(name: str) -> Callable[..., Any]:
        return lambda *args: getattr(time, name)(*args)

    stand_ins = {id(real): forwarded(name) for name, real in REAL.items()}
    for library in _libraries({name for name in sys.modules if not name.startswith("hooklab_audit")}):
        names = vars(sys.modules[library])
        names.update({alias: stand_ins[id(value)] for alias, value in names.items() if id(value) in stand_ins})


def _refuse_trespasses(trespasses: list[str]) -> None:
    if trespasses:
        raise CannotAudit(
            f"The job asked for {trespasses[0]}. A replay may reach only the recorded API, since it runs many times "
            "and on faulted data. Let the function return what it has read, and leave the rest to its caller."
        )
