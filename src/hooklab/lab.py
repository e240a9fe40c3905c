"""The object that a notebook holds. It only joins the other parts."""

import json
import os
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from inspect import signature
from pathlib import Path
from time import monotonic
from typing import Any

from hooklab import catalog
from hooklab.checking import progress
from hooklab.checking.judge import judge
from hooklab.checking.trial import connect
from hooklab.errors import CourseError
from hooklab.network.gateway import gateway
from hooklab.network.tape import Tape
from hooklab.network.wire import Exchange
from hooklab.practice import APIS
from hooklab.practice.api import CONTROL_PATH, Api
from hooklab.practice.messages import Reply, Request
from hooklab.sandbox import home
from hooklab.sandbox.watchdog import Stopped, Watchdog
from hooklab.views import exercises, timeline, view
from hooklab.views.runs import RunView
from hooklab.views.wire import wire

RUN_OPTIONS = ("params", "logical_date", "data_interval", "run_after")


class Lab:
    def __init__(self, name: str) -> None:
        lesson, self._folder = catalog.lesson(name), Path.cwd()
        sandbox = home.enter()
        self.folder = sandbox / "dags"  # scratch space, and where DAGs from cells find their template files
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        if database := sys.modules.get("hooklab.sandbox.internals.database"):
            database.empty()

        apis = {name: api() for name, api in APIS.items()}
        recording = os.environ.get(catalog.RECORD_TO)
        self._tape = Tape(apis, Path(recording) if recording else lesson.cassette, record=bool(recording))
        self._secrets = [secret for api in apis.values() for secret in api.credentials.values()]
        self._wire: deque[tuple[int, Exchange]] = deque(maxlen=5000)  # each with the number of the cell that sent it
        self._cells = _cells_run()
        gateway(sandbox).answer = self._answer
        home.forget_connections()
        for api in apis.values():
            connect(api, api.host)
            setattr(self, api.name, Remote(api, self._answer))

    def wire(self, last: int | None = None) -> view.View:
        """Show the requests of the latest cell or check that made any, or the `last` so many. Secrets are masked."""
        return wire([exchange.masked(self._secrets) for exchange in self._exchanges(last)])

    def run(self, dag: Any, *, limit: float = 60, **options: Any) -> RunView:
        """Run a DAG on the private Airflow, for `limit` seconds at most.

        Options: `params`; `data_interval=(start, end)`; and `logical_date`, which may be None and
        is otherwise the start of the interval, or 2026-10-01.
        """
        from hooklab.sandbox.internals import runner

        if unknown := sorted(set(options) - set(RUN_OPTIONS)):
            raise CourseError(f"lab.run has no option {unknown[0]}. It has: {', '.join(RUN_OPTIONS)} and limit.")
        runner.warm_up()
        try:
            with Watchdog(limit) as watchdog:
                return RunView(runner.run_dag(dag, watchdog, **options), home.tidy)
        except Stopped as stop:
            raise CourseError(f"The run {stop}, so it was stopped. For longer, use lab.run(dag, limit=600).") from None

    def timeline(self, *runs: RunView) -> view.View:
        """Draw when these runs' tasks were running or, given no run, when the latest cell's requests arrived."""
        if not all(isinstance(run, RunView) for run in runs):
            raise CourseError("lab.timeline takes what lab.run returned, as in lab.timeline(lab.run(dag)).")
        return timeline.tasks([run.data for run in runs]) if runs else timeline.requests(self._exchanges(None))

    def log(self, last: int = 5) -> view.View:
        """Show the last lines that hooks logged when you called them outside a task."""
        from hooklab.sandbox.internals import logs

        return view.lines(list(logs.outside_tasks)[-last:], "Nothing has been logged.")

    @contextmanager
    def fails(self) -> Iterator[None]:
        """Run code that is expected to raise, and show the error in one line."""
        from IPython.display import display

        from hooklab.sandbox.internals import logs

        try:
            yield
        except Exception as error:
            display(view.card("✗ Raised", view.RED, code=logs.one_line(error).removeprefix("CourseError: ")))
        else:
            display(view.card("No error this time.", view.GREY))

    def check(self, id: str, answer: Any = None, *, save: bool = True) -> view.View:
        """Check your answer to an exercise. With `save=False` the attempt stays out of your progress."""
        try:
            verdict = judge(catalog.exercise(id), answer)
        except CourseError as error:
            return view.card("Nothing was checked.", view.GREY, str(error))
        self._wire.extend((-len(self._cells), exchange) for exchange in verdict.wire)
        after = f'For a nudge, run `lab.hint("{id}")`.'
        if verdict.status == "passed":
            after = f'Compare with `lab.solution("{id}")`.'
        elif verdict.wire and verdict.status == "not yet":
            after += " `lab.wire()` shows what the check saw."
        if save and verdict.status != "not attempted":
            after += " " + progress.record(self._folder, id, verdict.status == "passed", verdict.point)
        return exercises.verdict(verdict, after.strip())

    def hint(self, id: str, number: int = 1) -> view.View:
        """Show an exercise's first or second hint."""
        if number not in (1, 2):
            raise CourseError("Each exercise has hints 1 and 2.")
        return exercises.hint(catalog.exercise(id), number)

    def solution(self, id: str) -> view.View:
        """Show a solution and the reasoning behind it."""
        return exercises.solution(catalog.exercise(id))

    def __repr__(self) -> str:
        return "<lab: wire, run, timeline, log, fails, check, hint, solution, " + ", ".join(APIS) + ">"

    def _exchanges(self, last: int | None) -> list[Exchange]:
        entries = list(self._wire)
        chosen = entries[-last:] if last else [entry for entry in entries if entry[0] == entries[-1][0]]
        return [exchange for _, exchange in chosen]

    def _answer(self, name: str, request: Request) -> Reply:
        at, (reply, source) = monotonic(), self._tape.answer(name, request)
        if not request.path.startswith(CONTROL_PATH):
            self._wire.append((len(self._cells), Exchange(request, reply, source, at)))
        return reply


class Remote:
    """`lab.weather` and its kin: an API's address, its practice credentials, and its controls."""

    def __init__(self, api: Api, answer: Callable[[str, Request], Reply]) -> None:
        self.url = f"https://{api.host}"
        vars(self).update(api.credentials | api.landmarks)
        vars(self).update({name: self._control(api, name, answer) for name in api.controls()})

    def _control(self, api: Api, name: str, answer: Callable[[str, Request], Reply]) -> Callable[..., Any]:
        @wraps(getattr(api, name))
        def send(*args: Any, **kwargs: Any) -> Any:
            try:
                body = json.dumps(signature(send).bind(*args, **kwargs).arguments, default=str).encode()
            except TypeError as error:
                raise CourseError(f"{name}: {error}. It takes: {', '.join(signature(send).parameters)}.") from None
            reply = answer(api.name, Request("POST", self.url + CONTROL_PATH + name, body=body))
            if reply.status != 200:
                raise CourseError(f"{name}: {reply.json['error']}")
            return reply.json["result"]

        return send


@cache
def _cells_run() -> list[None]:
    """Grows by one item as each cell starts."""
    cells: list[None] = [None]
    if shell := sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None:
        shell.events.register("pre_run_cell", lambda info: cells.append(None))
    return cells
