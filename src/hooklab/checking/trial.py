"""The world that a check runs in: fresh practice APIs, fresh secrets, and a record of what happened."""

import math
import os
import random
import ssl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

from hooklab.checking.clock import Clock
from hooklab.errors import CourseError
from hooklab.network.gateway import check_host, gateway
from hooklab.network.wire import Exchange
from hooklab.practice import APIS
from hooklab.practice.api import Api
from hooklab.practice.messages import Reply, Request
from hooklab.sandbox import home
from hooklab.sandbox.eventloop import outside_event_loop
from hooklab.sandbox.results import Run, TaskResult
from hooklab.sandbox.watchdog import Watchdog

SEED: int | None = None  # tests fix it; a learner gets new data every time
MAX_REQUESTS = 300  # in one scenario
RUN_CPU_SECONDS = 15  # most of a DAG run's work is Airflow's, not the learner's


class NotYet(BaseException):
    """The first unmet point of a check. `point` is its short, fixed name, for the class board."""

    def __init__(self, point: str, message: str) -> None:
        self.point, self.message = point, message


def brief(value: object, width: int = 120) -> str:
    """A value's repr, short enough for a verdict."""
    text = repr(value)
    return text if len(text) <= width else f"{text[:width]}…"


def connect(api: Api, host: str) -> None:
    """Define an API's ready-made connections."""
    for conn_id, fields in api.connections.items():
        home.set_connection(conn_id, conn_type=api.conn_type, schema="https", host=host, **fields)


class Trial:
    """What a check is given, as `t`. `t.weather`, `t.notion` and `t.amplitude` are the practice APIs themselves."""

    def __init__(self, watchdog: Watchdog) -> None:
        self.random = random.Random(SEED)
        self.wire: list[Exchange] = []  # this scenario's requests and replies
        self.lookups: list[str] = []  # the connections and Variables that it looked up
        self.read_timeouts: list[float | None] = []  # the timeout of each read from a TLS socket
        self.log: list[str] = []  # what hooks logged outside tasks; kept out of lab.log()
        self.clock = Clock()  # clock.sleeps lists the scenario's skipped sleeps
        self._watchdog, self._apis, self._stack = watchdog, dict[str, Api](), ExitStack()
        self._gateway, self._has_database = gateway(home.enter()), False

    def __getattr__(self, name: str) -> Any:
        if name not in APIS:
            raise AttributeError(name)
        return self._apis[name]

    def fresh(self) -> None:
        """Begin another scenario, with new data, secrets and connections. A check starts in one."""
        from hooklab.sandbox.internals import logs

        self._apis = {name: api(self.random.getrandbits(64), self.clock.now) for name, api in APIS.items()}
        home.forget_connections()
        logs.forget_secrets()
        for name, api in self._apis.items():
            connect(api, check_host(name))
        for record in (self.wire, self.lookups, self.read_timeouts, self.log, self.clock.sleeps):
            record.clear()
        self._watchdog.rewind()

    def host(self, api: str) -> str:
        """The host that this scenario's connections name. The lesson's host answers too."""
        return check_host(api)

    def url(self, api: str) -> str:
        """A plain loopback address of an API, which any HTTP library can reach."""
        return f"http://127.0.0.1:{self._gateway.plain[api]}"

    def connection(self, conn_id: str, **fields: Any) -> str:
        """Define a connection for this scenario (of type http unless `conn_type` is given), and return its id."""
        home.set_connection(conn_id, **fields)
        return conn_id

    def word(self) -> str:
        """Random letters, for a value that no answer can know beforehand."""
        return "".join(self.random.choices("bcdfghjkmnpqrstvwxz", k=7))

    def day(self) -> date:
        """A random day in the past."""
        return date(2024, 1, 1) + timedelta(days=self.random.randrange(950))

    def station(self, id: str = "", **weather: float) -> dict[str, str]:
        """Add a station with a random city to the weather API. `weather` fixes parts of its readings."""
        station, usual = (
            {"id": id or self.word().upper(), "city": self.word().title(), "country": "NO"},
            self.weather.reading,
        )
        self.weather.stations.append(station)
        if weather:
            self.weather.reading = lambda id, *day: usual(id, *day) | (weather if id == station["id"] else {})
        return station

    @property
    def reads_were_timed(self) -> bool:
        """Whether no read so far could have waited for ever."""
        return all(seconds is not None and math.isfinite(seconds) for seconds in self.read_timeouts)

    def expect_http_hook(self, answer: Any, name: str) -> None:
        from airflow.providers.http.hooks.http import HttpHook

        is_one = isinstance(answer, type) and issubclass(answer, HttpHook)
        self.expect(is_one, "is an HttpHook", f"`{name}` should be a subclass of `HttpHook`.")

    def expect(self, condition: object, point: str, message: str) -> None:
        if not condition:
            self.fail(point, message)

    def fail(self, point: str, message: str) -> NoReturn:
        raise NotYet(point, message)

    def attempt(self, call: Callable[[], Any]) -> tuple[Any, Exception | None]:
        """Call the learner's code where it may raise. Returns (result, None) or (None, exception)."""
        try:
            return call(), None
        except NotImplementedError:
            raise
        except Exception as error:
            return None, error

    def run(self, dag: Any, hurry: bool = True, **options: Any) -> Run:
        """Run a DAG as `lab.run` does, in a database of the check's own, with no waiting."""
        with self._watchdog.paused():
            from hooklab.sandbox.internals import database, runner

            runner.warm_up()
            if not self._has_database:
                self._stack.enter_context(database.borrowed())
                self._has_database = True
        self._watchdog.cpu_seconds = max(self._watchdog.cpu_seconds, RUN_CPU_SECONDS)
        if getattr(dag, "fileloc", None):
            dag.fileloc = ""  # as if from a cell, wherever the check built it
        run = runner.run_dag(dag, self._watchdog, hurry=hurry, **options)
        for task in run.tasks.values():
            if isinstance(task.exception, NotImplementedError):
                raise task.exception
        return run

    def dag(self, factory: Callable[[], Any], **dag_arguments: Any) -> tuple[Any, Any]:
        """Call `factory` inside a new DAG. Returns the DAG and what the factory returned."""
        from airflow.sdk import DAG

        with DAG("check", **dag_arguments) as dag:
            made = factory()
        if not dag.tasks:
            self.fail("makes a task", f"Your function made no task, and returned {made!r}. Create the task inside it.")
        return dag, made

    def succeeded(self, run: Run) -> TaskResult:
        """Stop the check with a failed task's own error; otherwise return the last task."""
        for task in run.tasks.values():
            if task.state == "failed":
                raise task.exception or CourseError(f"The task {task.task_id} failed.")
        return list(run.tasks.values())[-1]

    @property
    def secrets(self) -> list[str]:
        return [secret for api in self._apis.values() for secret in api.credentials.values()]

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Take over the network, the clock and the environment, and give them back as they were."""
        from hooklab.sandbox.internals import logs

        with self._stack as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=home.enter())))
            stack.enter_context(patch.dict(os.environ))
            stack.enter_context(patch.object(self._gateway, "answer", self._answer))
            stack.enter_context(patch.object(ssl.SSLSocket, "read", self._noting_timeouts(ssl.SSLSocket.read)))
            stack.enter_context(self._gateway.router.seal())
            stack.enter_context(logs.lookups_listed(self.lookups))
            stack.enter_context(logs.secrets_kept())
            stack.enter_context(logs.collected(self.log))
            stack.enter_context(outside_event_loop())
            self.fresh()
            yield

    def _answer(self, name: str, request: Request) -> Reply:
        if len(self.wire) >= MAX_REQUESTS:
            self._watchdog.stop(f"was still sending requests after {MAX_REQUESTS} of them")
        at, reply = self.clock.now(), self._apis[name].answer(request)
        self.wire.append(Exchange(request, reply, "check", at))
        return reply

    def _noting_timeouts(self, read: Callable[..., Any]) -> Callable[..., Any]:
        def noted(socket: ssl.SSLSocket, *args: Any, **kwargs: Any) -> Any:
            self.read_timeouts.append(socket.gettimeout())
            return read(socket, *args, **kwargs)

        return noted
