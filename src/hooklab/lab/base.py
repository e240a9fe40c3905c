"""What every lab can do, with a lesson or without: run a DAG, and show what happened."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hooklab.checking.verdict import interrupted
from hooklab.errors import CourseError
from hooklab.lab.cells import cells
from hooklab.lab.traffic import History
from hooklab.sandbox.environment import tidy
from hooklab.views import timeline, view
from hooklab.views.runs import RunView
from hooklab.views.wire import MAX_EXCHANGES, wire
from hooklab_harness.watchdog import Limits, Stopped, Watchdog
from hooklab_harness.wire import Exchange

RUN_OPTIONS = ("params", "logical_date", "data_interval", "run_after")
OLD_WIRE = "Your latest cell sent nothing to {}, and other hosts are not shown. This is from before it:"
AFTER_A_STOP = {
    "time": "For longer, use lab.run(dag, limit=600).",
    "memory": "Tasks share this kernel's memory, so work on a part of the data at a time.",
}


class BaseLab(ABC):
    _where: str  # whose requests are logged, as in "No request has reached ..."

    def __init__(self, sandbox: Path, history: History[Any]) -> None:
        self._cells, self._history = cells(), history
        self.folder = sandbox / "dags"  # scratch space, and where DAGs from cells find their template files

    def wire(self, last: int | None = None) -> view.View:
        """Show the requests of the latest cell or check that made any, or the `last` so many. Secrets are masked."""
        if not (exchanges := self._latest(last)):
            return self._nothing("Nothing on the wire.")
        return self._cells.sure_to_show(wire(self._masked(exchanges[-MAX_EXCHANGES:]), len(exchanges), self._lead()))

    def run(self, dag: Any, *, limit: float = 60, **options: Any) -> RunView:
        """Run a DAG, or an `@asset` function's DAG, on the private Airflow, for `limit` seconds at most.

        Options: `params`; `data_interval=(start, end)`; and `logical_date`, which may be None and
        is otherwise the start of the interval, or 2026-10-01.
        """
        from hooklab.sandbox.internals import isolation, runner

        if unknown := sorted(set(options) - set(RUN_OPTIONS)):
            raise CourseError(f"lab.run has no option {unknown[0]}. It has: {', '.join(RUN_OPTIONS)} and limit.")
        runner.warm_up()
        try:
            with Watchdog(Limits(limit)) as watchdog:
                return RunView(runner.run_dag(dag, watchdog, **options), tidy)
        except Stopped as stop:
            isolation.free_objects(stop)
            raise CourseError(f"The run {stop}, so it was stopped. {AFTER_A_STOP[stop.cause]}") from None
        except KeyboardInterrupt as interrupt:
            isolation.free_objects(interrupt)
            raise interrupted("run", interrupt) from None

    def timeline(self, *runs: RunView) -> view.View:
        """Draw when these runs' tasks were running or, given no run, when the latest cell's requests arrived."""
        if not all(isinstance(run, RunView) for run in runs):
            raise CourseError("lab.timeline takes what lab.run returned, as in lab.timeline(lab.run(dag)).")
        if runs:
            return self._cells.sure_to_show(timeline.tasks([run.data for run in runs]))
        if not (exchanges := self._latest()):
            return self._nothing("Nothing to draw.")
        if lead := self._lead():
            self._cells.show(view.card(lead, view.GREY))
        return self._cells.sure_to_show(timeline.requests(exchanges))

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

    @abstractmethod
    def _latest(self, last: int | None = None) -> list[Exchange]: ...

    @abstractmethod
    def _masked(self, exchanges: list[Exchange]) -> list[Exchange]: ...

    def _lead(self) -> str:
        return OLD_WIRE.format(self._where) if self._history.is_old else ""

    def _nothing(self, heading: str) -> view.View:
        return self._cells.sure_to_show(view.card(heading, view.GREY, f"No request has reached {self._where}."))
