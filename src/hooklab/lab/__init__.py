"""The object that a notebook holds. It only joins the other parts."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hooklab import catalog
from hooklab.errors import CourseError
from hooklab.lab.cells import cells
from hooklab.lab.remote import Remote
from hooklab.lab.traffic import Traffic
from hooklab.network.gateway import network
from hooklab.network.tape import Tape
from hooklab.practice import APIS
from hooklab.sandbox import home
from hooklab.sandbox.environment import set_connection, tidy
from hooklab.views import exercises, timeline, view
from hooklab.views.runs import RunView
from hooklab.views.wire import wire
from hooklab_audit.harness.watchdog import Limits, Stopped, Watchdog

RUN_OPTIONS = ("params", "logical_date", "data_interval", "run_after")
OLD_WIRE = "Your latest cell sent nothing to a practice API, and other hosts are not shown. This is from before it:"
AFTER_A_STOP = {
    "time": "For longer, use lab.run(dag, limit=600).",
    "memory": "Tasks share this kernel's memory, so work on a part of the data at a time.",
}


class Lab:
    def __init__(self, name: str) -> None:
        lesson, self._folder = catalog.lesson(name), Path.cwd()
        self._cells = cells()
        sandbox = home.take_over()
        from hooklab.sandbox.internals import database, inside, lookups

        self.inside = inside
        self.folder = sandbox / "dags"  # scratch space, and where DAGs from cells find their template files
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        database.empty()

        apis = {name: api() for name, api in APIS.items()}
        recording = os.environ.get(catalog.RECORD_TO)
        self._tape = Tape(apis, Path(recording) if recording else lesson.cassette, record=bool(recording))
        self._traffic = Traffic(self._tape, self._cells)
        network(sandbox).gateway.respond = self._traffic.respond
        lookups.forget_connections()
        for api in apis.values():
            for conn_id, fields in api.connections_to(api.host).items():
                set_connection(conn_id, **fields)
            setattr(self, api.name, Remote(api, self._traffic))

    def wire(self, last: int | None = None) -> view.View:
        """Show the requests of the latest cell or check that made any, or the `last` so many. Secrets are masked."""
        secrets = [secret for api in self._tape.apis.values() for secret in api.secrets]
        exchanges = [exchange.masked(secrets) for exchange in self._traffic.latest(last)]
        return self._cells.sure_to_show(wire(exchanges, OLD_WIRE if self._traffic.is_old else ""))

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
            with Watchdog(Limits(limit)) as watchdog:
                return RunView(runner.run_dag(dag, watchdog, **options), tidy)
        except Stopped as stop:
            raise CourseError(f"The run {stop}, so it was stopped. {AFTER_A_STOP[stop.cause]}") from None
        except KeyboardInterrupt:
            raise KeyboardInterrupt from None  # without a traceback of Airflow's insides

    def timeline(self, *runs: RunView) -> view.View:
        """Draw when these runs' tasks were running or, given no run, when the latest cell's requests arrived."""
        if not all(isinstance(run, RunView) for run in runs):
            raise CourseError("lab.timeline takes what lab.run returned, as in lab.timeline(lab.run(dag)).")
        if runs:
            return self._cells.sure_to_show(timeline.tasks([run.data for run in runs]))
        if self._traffic.is_old:
            self._cells.show(view.card(OLD_WIRE, view.GREY))
        return self._cells.sure_to_show(timeline.requests(self._traffic.latest()))

    def log(self, last: int = 5) -> view.View:
        """Show the last lines that hooks logged when you called them outside a task."""
        from hooklab.sandbox.internals import logs

        return self._cells.sure_to_show(view.lines(list(logs.outside_tasks)[-last:], "Nothing has been logged."))

    @contextmanager
    def fails(self) -> Iterator[None]:
        """Run code that is expected to raise, and show the error in one line."""
        from hooklab.sandbox.internals.masking import one_line

        try:
            yield
        except NameError as error:
            advice = "An earlier cell has probably not been run. Choose Run > Run All Above Selected Cell."
            raise CourseError(f"This is not the error that the cell should show: {error}. {advice}") from None
        except Exception as error:
            self._cells.show(view.card("✗ Raised", view.RED, code=one_line(error).removeprefix("CourseError: ")))
        else:
            self._cells.show(view.card("No error this time.", view.GREY))

    def check(self, id: str, answer: Any = None, *, save: bool = True, seed: int | None = None) -> view.View:
        """Check your answer to an exercise. With `save=False` the attempt stays out of your progress."""
        from hooklab.checking import progress
        from hooklab.checking.judge import judge

        try:
            verdict = judge(catalog.exercise(id), answer, seed)
        except CourseError as error:
            return self._cells.sure_to_show(view.card("Nothing was checked.", view.GREY, str(error)))
        self._traffic.add_check(verdict.wire)
        after = f'For a nudge, run `lab.hint("{id}")`.'
        if verdict.status == "passed":
            after = f'Compare with `lab.solution("{id}")`.'
        elif verdict.wire and verdict.status == "not yet":
            after += " `lab.wire()` shows what the check saw."
        if save and verdict.status in ("passed", "not yet"):
            after += " " + progress.record(self._folder, id, verdict.status == "passed", verdict.point)
        return self._cells.sure_to_show(exercises.verdict(verdict, after.strip()))

    def hint(self, id: str, number: int = 1) -> view.View:
        """Show an exercise's first or second hint."""
        if number not in (1, 2):
            raise CourseError("Each exercise has hints 1 and 2.")
        return self._cells.sure_to_show(exercises.hint(catalog.exercise(id), number))

    def solution(self, id: str) -> view.View:
        """Show a solution and the reasoning behind it."""
        return self._cells.sure_to_show(exercises.solution(catalog.exercise(id)))

    def __repr__(self) -> str:
        return "<lab: wire, run, timeline, log, fails, check, hint, solution, " + ", ".join(APIS) + ">"
