"""Run a DAG object in this process, one task at a time.

Airflow decides which tasks are ready (`DagRun.update_state`) and runs each one
(`run_task_in_process`); this module is the loop between the two. `dag.test()` is such a loop
too, but it drops `defer` kwargs, ignores deferral timeouts and cannot be given a data interval.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import cache
from typing import Any
from unittest.mock import patch

from airflow import settings
from airflow.api_fastapi.execution_api import routes, versions
from airflow.models.dagrun import DagRun
from airflow.models.renderedtifields import RenderedTaskInstanceFields
from airflow.models.taskreschedule import TaskReschedule
from airflow.models.xcom import XComModel
from airflow.sdk import DAG, timezone
from airflow.sdk.api.datamodels._generated import TaskInstance
from airflow.sdk.execution_time.supervisor import InProcessTestSupervisor, in_process_api_server, run_task_in_process
from airflow.sdk.serde import deserialize
from airflow.utils.state import TaskInstanceState
from cadwyn import HeadVersion, Version, VersionBundle

from hooklab.errors import CourseError
from hooklab.sandbox.environment import collector_paused
from hooklab.sandbox.eventloop import outside_event_loop
from hooklab.sandbox.internals import callbacks, database, logs, masking, notes
from hooklab.sandbox.internals.isolation import free_objects, fresh_task, settings_kept
from hooklab.sandbox.internals.starting import When, create_run, dag_of, default_date, idle_scheduler
from hooklab.sandbox.internals.triggers import Triggers
from hooklab.sandbox.results import RunResult, TaskResult, Turn
from hooklab_harness.watchdog import Stopped, Watchdog

LONGEST_RETRY_WAIT = 3  # seconds; a longer retry delay is skipped
TICK = 0.05
WAITING = ("up_for_retry", "up_for_reschedule")
NOBODY_ANSWERS = "{} asked for a person's answer, which only Airflow's UI or REST API can give."
_old_transports: list[Any] = []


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
    """Have the next request start another thread for the execution API, since a forked copy lacks the first."""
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
) -> RunResult:
    """Run the DAG to its end. With `hurry`, every retry delay and reschedule wait is skipped."""
    dag = dag_of(dag)
    if not dag.tasks:
        raise CourseError(f"The DAG {dag.dag_id} has no tasks. Create them inside its `with` block.")
    if logical_date == "":
        logical_date = data_interval[0] if data_interval else default_date(dag)
    warm_up()
    with _contained(dag), settings.get_session()() as session:
        dag_run = create_run(dag, params, logical_date, data_interval, run_after, session)
        return _Scheduler(dag, dag_run, session, watchdog, hurry).finish()


@contextmanager
def _contained(dag: DAG) -> Iterator[None]:
    """Hide the kernel's event loop from tasks, and undo what they leave. They expect a process of their own."""
    with ExitStack() as undo:
        undo.enter_context(settings_kept())
        undo.enter_context(outside_event_loop())
        for owner in (dag, *dag.tasks):
            for param in map(owner.params.get_param, owner.params):  # type: ignore[union-attr]
                undo.callback(setattr, param, "value", param.value)
        yield


class _Scheduler:
    def __init__(self, dag: DAG, dag_run: DagRun, session: Any, watchdog: Watchdog, hurry: bool) -> None:
        self.dag, self.dag_run, self.session, self.watchdog, self.hurry = dag, dag_run, session, watchdog, hurry
        self.order = [task.task_id for task in dag.topological_sort()]
        edges = [(task.task_id, later) for task in dag.tasks for later in sorted(task.downstream_task_ids)]
        self.run, self.began = RunResult(dag.dag_id, edges, notes=list(notes.beyond_one_run(dag))), time.monotonic()

    def finish(self) -> RunResult:
        with Triggers(self.run) as triggers:
            while self._step(triggers):
                self.watchdog.raise_if_stopping()
        self.run.notes = list(dict.fromkeys(self.run.notes))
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
        ready = self._schedule()
        if self.dag_run.state != "running":
            return False
        self.session.expire_all()
        instances = self._instances()
        if asking := [ti for ti in instances if ti.state == "awaiting_input"]:
            self.run.notes += [NOBODY_ANSWERS.format(_key(ti)) for ti in asking]
            idle_scheduler().check_awaiting_input_timeouts(session=self.session)
            self.session.commit()
        if scheduled := next((ti for ti in instances if ti.state == "scheduled"), None):
            self._execute(scheduled)
        elif deferred := [(ti, self._result(ti)) for ti in instances if ti.state == "deferred"]:
            triggers.turn(deferred, 4 * TICK, self.session)
            for request in callbacks.left_by_triggers(self.session):
                self._call_back(request)
        elif not ready:
            if any(ti.state == "awaiting_input" for ti in instances) and not self._can_go_on(instances):
                return False
            time.sleep(TICK)
        return True

    def _can_go_on(self, instances: list[Any]) -> bool:
        """Whether time alone will move a run that waits for a person's answer."""
        waits = (ti.state in WAITING or (ti.state == "awaiting_input" and ti.trigger_timeout) for ti in instances)
        return bool(self.dag.dagrun_timeout) or any(waits)

    def _is_overdue(self) -> bool:
        limit, start = self.dag.dagrun_timeout, self.dag_run.start_date
        return bool(limit and start and start + limit < timezone.utcnow())

    def _schedule(self) -> list[Any]:
        """Have Airflow settle the run's state. Returns the task instances that have become ready."""
        self.session.expire_all()
        ready: list[Any] = []
        if self._is_overdue():
            request = idle_scheduler()._schedule_dag_run(self.dag_run, self.session)
            self.run.notes.append(f"The run passed its dagrun_timeout of {self.dag.dagrun_timeout}.")
        else:
            ready, request = self.dag_run.update_state(session=self.session, execute_callbacks=False)
            self.dag_run.schedule_tis(ready, session=self.session)
        self.session.commit()
        if request:
            self._call_back(request)
        return ready

    def _call_back(self, request: Any) -> None:
        self.run.notes += callbacks.call(request, self.dag, self._instances()[0])

    def _execute(self, ti: Any) -> None:
        key, result = _key(ti), self._result(ti)
        ti.state = TaskInstanceState.QUEUED
        self.session.commit()
        start, logged = time.monotonic() - self.began, len(result.log)
        state, error = self._work(ti, result.log)
        result.turns.append(Turn(start, time.monotonic() - self.began, state))
        if isinstance(error, KeyboardInterrupt | Stopped):
            raise error  # not freed yet: the watchdog can find a shell's orphans only while the shell is unreaped
        free_objects(error, result.trigger_exception)
        if any(line.startswith("ERROR - Failed to run task callback") for line in result.log[logged:]):
            self.run.notes.append(f"A callback of {key} raised an error, which is in the task's log.")
        if self._is_overdue():
            self.run.notes.append(f"Let {key} finish. At the dagrun_timeout, a scheduler would stop and skip it.")
        result.exception, result.error = error, masking.one_line(error) if error else ""
        if error and result.trigger_exception:
            result.exception, result.trigger_exception = result.trigger_exception, None
            result.error += f" ({masking.one_line(result.exception)})"
        if result.error:
            result.log.append(f"ERROR - {result.error}")
        self.session.expunge(ti)  # a retry gets a new row
        if state in WAITING:
            self._skip_wait(next(fresh for fresh in self._instances() if _key(fresh) == key))

    def _work(self, ti: Any, log: list[str]) -> tuple[str, BaseException | None]:
        """Do a worker's job. Returns the state in which the task stopped, and its error."""
        names = ("id", "task_id", "dag_id", "run_id", "try_number", "map_index", "dag_version_id")
        instance = TaskInstance(**{name: getattr(ti, name) for name in names})
        task = fresh_task(self.dag.task_dict[ti.task_id])
        masking.forget_secrets()
        try:
            with settings_kept(), logs.collected(log), logs.prints_logged():
                outcome = run_task_in_process(ti=instance, task=task)
        except SystemExit as error:  # from a callback: it would end the worker's process, and must not end this one
            self.session.expire_all()
            ti = next(fresh for fresh in self._instances() if _key(fresh) == _key(instance))
            if ti.state == "running":
                ti.set_state(TaskInstanceState.FAILED, session=self.session)
                self.session.commit()
            return str(ti.state), error
        return TaskInstanceState(outcome.state).value, outcome.error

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
