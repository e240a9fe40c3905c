"""The world that a check runs in: fresh practice APIs, fresh secrets, and a record of what happened."""

import random
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

from hooklab.errors import CourseError
from hooklab.network.gateway import NO_DRILL, check_host, network
from hooklab.practice import APIS
from hooklab.practice.api import Api
from hooklab.sandbox import home
from hooklab.sandbox.environment import set_connection
from hooklab.sandbox.eventloop import outside_event_loop
from hooklab.sandbox.results import RunResult, TaskResult
from hooklab_harness.clock import Clock
from hooklab_harness.messages import Reply, Request
from hooklab_harness.watchdog import Stopped, Watchdog
from hooklab_harness.wire import Exchange

MAX_REQUESTS = 300  # in one scenario
RUN_WORK_SECONDS = 15  # most of a DAG run's work is Airflow's, not the learner's
OWN_DAG = (
    "Your code makes a DAG of its own, `{}`. Here the check supplies the DAG, and calls your code inside it. "
    "Remove your `with DAG(...)`, `@dag` or `dag=`, and keep the task."
)
Respond = Callable[[Request], Reply]


class NotYet(BaseException):
    """The first unmet point of a check. `point` is its short, fixed name, for the class board."""

    def __init__(self, point: str, message: str) -> None:
        self.point, self.message = point, message


def brief(value: object, width: int = 120) -> str:
    """A value's repr, short enough for a verdict."""
    text = repr(value)
    return text if len(text) <= width else f"{text[:width]}…"


class Trial:
    """What a check is given, as `t`. `t.weather` and its kin are the practice APIs themselves."""

    def __init__(self, watchdog: Watchdog, seed: int, folder: Path) -> None:
        self.random = random.Random(seed)
        self.folder = folder / "scratch"
        self.wire: list[Exchange] = []  # this scenario's requests and replies
        self.lookups: list[str] = []  # the connections and Variables that it looked up
        self.read_timeouts: list[float | None] = []  # how long each read of a reply could have waited
        self.log: list[str] = []  # what hooks logged outside tasks; kept out of lab.log()
        self.worked: list[str] = []  # the points that have been met, in all scenarios so far
        self.clock = Clock()
        self.unsent_error: Exception | None = None  # what the latest attempt raised, if it sent nothing
        self._watchdog = watchdog
        self._apis: dict[str, Api] = {}
        self._responders: dict[str, Respond] = {}

    def __getattr__(self, name: str) -> Any:
        if name not in APIS:
            raise AttributeError(name)
        return self._apis[name]

    def fresh(self) -> None:
        """Begin another scenario, with new data, secrets and connections. A check starts in one."""
        from hooklab.sandbox.internals import lookups, masking

        self._apis = {name: api(self.random.getrandbits(64), self.clock.now) for name, api in APIS.items()}
        self._responders, self.unsent_error = {}, None
        self._gateway.respond = self._respond
        lookups.forget_connections()
        masking.forget_secrets()
        for name, api in self._apis.items():
            for conn_id, fields in api.connections_to(check_host(name)).items():
                set_connection(conn_id, **fields)
        for record in (self.wire, self.lookups, self.read_timeouts, self.log, self.clock.sleeps, self.clock.pauses):
            record.clear()
        self._watchdog.rewind()

    def serve(self, api: Api) -> str:
        """Add an API to this scenario, and return the random id of a connection to it."""
        self._apis[api.name] = api
        return self.connection(f"{api.name}_{self.word()}", **api.connections_to(check_host(api.name))[api.name])

    def intercept(self, api: str, handler: Callable[[Request, Respond], Reply]) -> ExitStack:
        """Answer an API's requests with `handler(request, original)`, which may call `original(request)`.

        It lasts for the scenario or, used in a `with`, for that block.
        """
        original = self._responders.get(api, self._apis[api].respond)
        self._responders[api] = lambda request: handler(request, original)
        undo = ExitStack()
        undo.callback(self._responders.__setitem__, api, original)
        return undo

    def host(self, api: str) -> str:
        """The host that this scenario's connections name. The lesson's host answers too."""
        return check_host(api)

    def url(self, api: str) -> str:
        """A plain loopback address of an API, which any HTTP library can reach."""
        return f"http://127.0.0.1:{self._gateway.plain[api].port}"

    def connection(self, conn_id: str, **fields: Any) -> str:
        """Define a connection for this scenario (of type http unless `conn_type` is given), and return its id."""
        set_connection(conn_id, **fields)
        return conn_id

    def word(self) -> str:
        """Random letters, for a value that no answer can know beforehand."""
        return "".join(self.random.choices("bcdfghjkmnpqrstvwxz", k=7))

    def day(self) -> date:
        """A random day in the past."""
        return date(2024, 1, 1) + timedelta(days=self.random.randrange(950))

    def station(self, id: str = "", **weather: float) -> dict[str, str]:
        """Add a station with a random city to the weather API. `weather` fixes parts of its readings."""
        station = {"id": id or self.word().upper(), "city": self.word().title(), "country": "NO"}
        original = self.weather.reading
        self.weather.stations.append(station)
        if weather:
            self.weather.reading = lambda id, *day: original(id, *day) | (weather if id == station["id"] else {})
        return station

    def expect(self, condition: object, point: str, message: str) -> None:
        """Stop the check with this message, unless the condition holds. If it does, the point gets a tick."""
        if not condition:
            self.fail(point, message)
        self.tick(point)

    def tick(self, point: str) -> None:
        """Note that the answer has met this point. A "Not yet" lists it, unless it fails later."""
        if point not in self.worked:
            self.worked.append(point)

    def fail(self, point: str, message: str) -> NoReturn:
        """Stop the check with this message. Under an `if`, it suits a point that doing nothing would also meet."""
        raise NotYet(point, message)

    def attempt(self, call: Callable[[], Any]) -> tuple[Any, Exception | None]:
        """Call the learner's code where it may raise. Returns (result, None) or (None, exception)."""
        self.unsent_error, sent = None, len(self.wire)
        try:
            return call(), None
        except (NotImplementedError, NameError):  # unwritten or misspelt code is never the error that a rule asks for
            raise
        except Exception as error:
            raiser, _ = list(traceback.walk_tb(error.__traceback__))[-1]
            is_staged = raiser.f_globals.get("__name__", "").startswith("exercises_")  # by the check's own stand-in
            self.unsent_error = error if len(self.wire) == sent and not is_staged else None
            return None, error

    def run(self, dag: Any, hurry: bool = True, **options: Any) -> RunResult:
        """Run a DAG as `lab.run` does, in a database of the check's own, with no waiting."""
        with self._watchdog.paused():
            from hooklab.sandbox.internals import runner

            runner.warm_up()
        self._watchdog.limits.work_seconds = max(self._watchdog.limits.work_seconds, RUN_WORK_SECONDS)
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

        with (
            DAG("check", **dag_arguments) as dag,
            patch.object(DAG, "add_task", autospec=True, side_effect=DAG.add_task) as add_task,
        ):
            made = factory()
        for call in add_task.call_args_list:
            if (owner := call.args[0]) is not dag:
                self.fail("makes a task", OWN_DAG.format(owner.dag_id))
        if not dag.tasks:
            self.fail("makes a task", f"Your function made no task, and returned {made!r}. Create the task inside it.")
        return dag, made

    def succeeded(self, run: RunResult) -> TaskResult:
        """Stop the check with a failed task's own error; otherwise return the last task."""
        for task in run.tasks.values():
            if task.state == "failed":
                raise task.exception or CourseError(f"The task {task.task_id} failed.")
        return list(run.tasks.values())[-1]

    @property
    def secrets(self) -> list[str]:
        return [secret for api in self._apis.values() for secret in api.secrets]

    def saw_lesson_credentials(self) -> bool:
        """Whether a request was refused for carrying the lesson's credentials, and not sent again with new ones."""
        latest = {(sent.request.method, sent.request.path): sent for sent in self.wire}
        refused = [sent.request for sent in latest.values() if sent.reply.status in (401, 403)]
        return bool(refused) and any(api().accepts(refused[-1]) for api in APIS.values())

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Take over the network and the environment, and give them back as they were."""
        from hooklab.sandbox.internals import logs, lookups, masking
        from hooklab_harness import timeouts

        self.folder.mkdir()
        with ExitStack() as stack:
            self._gateway = stack.enter_context(network(home.take_over()).apart(self.folder.parent))
            stack.enter_context(timeouts.noted(self.read_timeouts.append))
            stack.enter_context(lookups.listed_in(self.lookups))
            stack.enter_context(masking.secrets_kept())
            stack.enter_context(logs.collected(self.log))
            stack.enter_context(outside_event_loop())
            self.fresh()
            yield

    def _respond(self, name: str, request: Request) -> Reply:
        if len(self.wire) >= MAX_REQUESTS:
            self._watchdog.stop(Stopped(f"was still sending requests after {MAX_REQUESTS} of them", "requests"))
        if name not in self._apis:
            return NO_DRILL
        at = self.clock.now()
        reply = self._responders.get(name, self._apis[name].respond)(request)
        self.wire.append(Exchange(request, reply, "check", at))
        return reply
