"""Run a DAG object in this process, one task at a time.

Airflow decides which tasks are ready (`DagRun.update_state`) and runs each one
(`run_task_in_process`); this module is the loop between the two. `dag.test()` is such a loop
too, but it drops `defer` kwargs, ignores deferral timeouts and cannot be given a data interval.
"""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from airflow import settings
from airflow.api_fastapi.execution_api import routes, versions
from airflow.dag_processing.collection import update_dag_parsing_results_in_db
from airflow.models.dagrun import DagRun, get_or_create_dagrun
from airflow.models.renderedtifields import RenderedTaskInstanceFields
from airflow.models.serialized_dag import SerializedDagModel
from airflow.models.taskreschedule import TaskReschedule
from airflow.models.xcom import XComModel
from airflow.sdk import DAG, timezone
from airflow.sdk.api.datamodels._generated import TaskInstance
from airflow.sdk.execution_time.supervisor import InProcessTestSupervisor, in_process_api_server, run_task_in_process
from airflow.sdk.serde import deserialize
from airflow.serialization.serialized_objects import LazyDeserializedDAG
from airflow.utils.state import TaskInstanceState
from airflow.utils.types import DagRunTriggeredByType, DagRunType
from cadwyn import HeadVersion, Version, VersionBundle

from hooklab import interrupts
from hooklab.errors import CourseError
from hooklab.sandbox.environment import collector_paused
from hooklab.sandbox.eventloop import outside_event_loop
from hooklab.sandbox.internals import database, logs, masking
from hooklab.sandbox.internals.triggers import Triggers
from hooklab.sandbox.results import Run, TaskResult, Turn
from hooklab.sandbox.watchdog import Stopped, Watchdog

DEFAULT_DATE = "2026-10-01"
LONGEST_RETRY_WAIT = 3  # seconds; a longer retry delay is skipped
TICK = 0.05
When = str | datetime
_old_transports: list[Any] = []

# A task may be interrupted, but not while it talks to its supervisor, which writes to the database.
interrupts.RULES["airflow.sdk.execution_time.task_runner"] = True
interrupts.RULES["airflow.sdk.execution_time.supervisor"] = False


def warm_up() -> None:
    """Pay the one-time costs before a run begins, so that they do not count as its first task's time."""
    database.prepare()
    _start_execution_api()


@cache
def _start_execution_api() -> None:
    with collector_paused():
        # The execution API would build a copy of itself for every older client. Ours is the newest.
        newest = VersionBundle(HeadVersion(), Version(versions.bundle.versions[0].value))
        router = routes.execution_api_router
        router.routes[:] = [route for route in router.routes if not getattr(route, "name", "").endswith("_compat")]
        with patch.object(versions, "bundle", newest):
            InProcessTestSupervisor._api_client().get("health/ping")
    os.register_at_fork(after_in_child=_renew_transport)


def _renew_transport() -> None:
    """A forked copy lacks the execution API's thread, so have the next request start another."""
    api = in_process_api_server()
    _old_transports.append(api.transport)  # freeing it would wait for the missing thread
    del api.transport


def run_dag(
    dag: Any,
    watchdog: Watchdog,
    *,
    params: dict[str, Any] | None = None,
    logical_date: When | None = "",
    data_interval: tuple[When, When] | None = None,
    run_after: When | None = None,
    hurry: bool = False,
) -> Run:
    """Run the DAG to its end. With `hurry`, every retry delay and reschedule wait is skipped."""
    if not isinstance(dag, DAG):
        hint = " Call it first: lab.run(my_dag())." if callable(dag) else ""
        raise CourseError(f"Expected a DAG, and got a {type(dag).__name__}.{hint}")
    if not dag.tasks:
        raise CourseError(f"The DAG {dag.dag_id} has no tasks. Create them inside its `with` block.")
    if logical_date == "":
        logical_date = data_interval[0] if data_interval else _default_date(dag)
    warm_up()
    with _contained(dag), settings.get_session()() as session:
        dag_run = _create_run(dag, params, logical_date, data_interval, run_after, session)
        return _Scheduler(dag, dag_run, session, watchdog, hurry).finish()


@contextmanager
def _contained(dag: DAG) -> Iterator[None]:
    """Tasks expect a process of their own. Hide the kernel's event loop from them, and undo what they leave."""
    with ExitStack() as undo:
        undo.enter_context(patch.dict(os.environ))
        undo.enter_context(outside_event_loop())
        for number in (signal.SIGTERM, signal.SIGSEGV):
            undo.callback(signal.signal, number, signal.getsignal(number) or signal.SIG_DFL)
        for owner in (dag, *dag.tasks):
            for param in map(owner.params.get_param, owner.params):  # type: ignore[union-attr]
                undo.callback(setattr, param, "value", param.value)
        yield


def _default_date(dag: DAG) -> datetime | None:
    """The course's usual day, or the first one on which every task has started; no date if that is yet to come."""
    date = max([_moment(DEFAULT_DATE), *(task.start_date for task in dag.tasks if task.start_date)])
    return date if date < timezone.utcnow() else None


def _moment(when: When) -> datetime:
    try:
        return timezone.parse(when) if isinstance(when, str) else timezone.coerce_datetime(when)
    except (ValueError, AttributeError):
        raise CourseError(f"{when!r} is not a date. Write one like {DEFAULT_DATE!r}.") from None


def _publish(dag: DAG, session: Any) -> Any:
    """Do the DAG processor's job, as if the DAG had been read from a file in the sandbox's DAG folder."""
    if not os.path.isfile(dag.fileloc) or "ipykernel" in dag.fileloc:
        dag.fileloc = str(Path(settings.DAGS_FOLDER) / "notebook.py")
        Path(dag.fileloc).write_text("# This DAG was defined in a cell.\n")
    dag.relative_fileloc = Path(dag.fileloc).name
    dag.check_cycle()
    dag.validate()
    with logs.collected([]):
        dag.resolve_template_files()
    errors: dict[tuple[str, str], str] = {}
    parsed = [LazyDeserializedDAG.from_dag(dag)]
    update_dag_parsing_results_in_db("dags-folder", None, parsed, errors, None, set(), session)
    for error in errors.values():
        raise ValueError(error.strip().splitlines()[-1])
    session.commit()
    published: Any = SerializedDagModel.get_dag(dag.dag_id, session=session)
    published.on_success_callback, published.on_failure_callback = dag.on_success_callback, dag.on_failure_callback
    return published


def _create_run(
    dag: DAG, params: Any, logical_date: When | None, interval: Any, asked: When | None, session: Any
) -> DagRun:
    date = None if logical_date is None else _moment(logical_date)
    if date and date > timezone.utcnow():
        raise CourseError(f"Airflow would wait until {date:%Y-%m-%d} to start this run. Choose a date in the past.")
    try:
        published = _publish(dag, session)
        if interval:
            interval = tuple(map(_moment, interval))
        elif date:
            interval = published.timetable.infer_manual_data_interval(run_after=date)
        run_after = _moment(asked or (interval[1] if interval else DEFAULT_DATE))
        dag_run = get_or_create_dagrun(
            dag=published,
            run_id=f"{DagRunType.MANUAL.value}__{run_after.isoformat()}" + ("" if date else "_undated"),
            logical_date=date,
            data_interval=interval,
            run_after=run_after,
            conf=params,
            triggered_by=DagRunTriggeredByType.TEST,
            triggering_user_name=None,
            start_date=timezone.utcnow(),
            session=session,
        )
    except Exception as error:
        raise CourseError(f"Airflow refused to start this run. {masking.one_line(error)}") from error
    if not dag_run.get_task_instances(session=session):
        raise CourseError(
            f"Airflow would run no task: the logical date {date:%Y-%m-%d} lies outside the DAG's start_date and "
            "end_date. Change those, or pass another logical_date."
        )
    return dag_run


class _Scheduler:
    def __init__(self, dag: DAG, dag_run: DagRun, session: Any, watchdog: Watchdog, hurry: bool) -> None:
        self.dag, self.dag_run, self.session, self.watchdog, self.hurry = dag, dag_run, session, watchdog, hurry
        self.order = [task.task_id for task in dag.topological_sort()]
        edges = [(task.task_id, later) for task in dag.tasks for later in sorted(task.downstream_task_ids)]
        self.run, self.began = Run(dag.dag_id, edges), time.monotonic()

    def finish(self) -> Run:
        with Triggers(self.run) as triggers:
            while self._step(triggers):
                self.watchdog.raise_if_stopping()
        self.run.state = str(self.dag_run.state)
        self.run.tasks = {_key(ti): self._collect(ti) for ti in self._instances()}
        return self.run

    def _instances(self) -> list[Any]:
        instances = self.dag_run.get_task_instances(session=self.session)
        known = [ti for ti in instances if ti.task_id in self.order]
        return sorted(known, key=lambda ti: (self.order.index(ti.task_id), ti.map_index))

    def _result(self, ti: Any) -> TaskResult:
        return self.run.tasks.setdefault(_key(ti), TaskResult(ti.task_id))

    def _step(self, triggers: Triggers) -> bool:
        self.session.expire_all()
        ready, _ = self.dag_run.update_state(session=self.session)
        self.dag_run.schedule_tis(ready, session=self.session)
        self.session.commit()
        if self.dag_run.state != "running":
            return False
        self.session.expire_all()
        instances = self._instances()
        if scheduled := next((ti for ti in instances if ti.state == "scheduled"), None):
            self._execute(scheduled)
        elif deferred := [(ti, self._result(ti)) for ti in instances if ti.state == "deferred"]:
            triggers.turn(deferred, 4 * TICK, self.session)
        elif not ready:
            time.sleep(TICK)
        return True

    def _execute(self, ti: Any) -> None:
        result, task = self._result(ti), self.dag.task_dict[ti.task_id]
        ti.state = TaskInstanceState.QUEUED
        self.session.commit()
        names = ("id", "task_id", "dag_id", "run_id", "try_number", "map_index", "dag_version_id")
        instance = TaskInstance(**{name: getattr(ti, name) for name in names})
        masking.forget_secrets()
        start = time.monotonic() - self.began
        with logs.collected(result.log), logs.prints_logged():
            outcome = run_task_in_process(ti=instance, task=task)
        result.turns.append(Turn(start, time.monotonic() - self.began, TaskInstanceState(outcome.state).value))
        if isinstance(outcome.error, KeyboardInterrupt | Stopped):
            raise outcome.error
        result.exception, result.error = outcome.error, masking.one_line(outcome.error) if outcome.error else ""
        if outcome.error and result.trigger_exception:
            result.exception, result.trigger_exception = result.trigger_exception, None
            result.error += f" ({masking.one_line(result.exception)})"
        if result.error:
            result.log.append(f"ERROR - {result.error}")
        self.session.expunge(ti)  # a retry gets a new row
        if outcome.state in ("up_for_retry", "up_for_reschedule"):
            self._skip_wait(next(fresh for fresh in self._instances() if _key(fresh) == _key(instance)))

    def _skip_wait(self, ti: Any) -> None:
        """Move a waiting task's times back, so that Airflow finds the wait over."""
        if ti.state == "up_for_retry":
            ti.task = self.dag_run.get_dag().get_task(ti.task_id)
            delay = ti.next_retry_datetime() - ti.end_date
            if self.hurry or delay > timedelta(seconds=LONGEST_RETRY_WAIT):
                ti.end_date -= delay
                self.run.notes.append(f"Skipped the retry delay of {ti.task_id}: a scheduler would wait {delay}.")
        elif self.hurry:
            pokes = self.session.query(TaskReschedule).filter_by(ti_id=ti.id).all()
            wait = max(poke.reschedule_date for poke in pokes) - timezone.utcnow()
            for poke in pokes:
                poke.start_date, poke.reschedule_date = poke.start_date - wait, poke.reschedule_date - wait
        self.session.commit()

    def _collect(self, ti: Any) -> TaskResult:
        result, task = self._result(ti), self.dag.task_dict[ti.task_id]
        result.state, result.tries = str(ti.state or "none"), ti.try_number
        where = {name: getattr(ti, name) for name in ("dag_id", "run_id", "task_id", "map_index")}
        result.xcoms = {row.key: deserialize(row.value) for row in self.session.query(XComModel).filter_by(**where)}
        result.templates = {name: getattr(task, name, None) for name in task.template_fields}
        result.rendered = RenderedTaskInstanceFields.get_templated_fields(ti, session=self.session) or {}
        return result


def _key(ti: Any) -> str:
    return str(ti.task_id) if ti.map_index < 0 else f"{ti.task_id}[{ti.map_index}]"
