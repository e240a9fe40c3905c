"""Run deferred tasks' triggers, and hand their outcome to the code that a triggerer and a scheduler would call."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from airflow.models.trigger import Trigger
from airflow.sdk import timezone
from airflow.sdk._shared.module_loading import import_string
from airflow.sdk.exceptions import AirflowTaskTimeout
from airflow.sdk.execution_time import supervisor
from airflow.sdk.execution_time.timeout import timeout
from airflow.serialization.decoders import smart_decode_trigger_kwargs

from hooklab.sandbox.internals import logs
from hooklab.sandbox.internals.starting import idle_scheduler
from hooklab.sandbox.results import RunResult, TaskResult
from hooklab_harness.interrupts import interruptible

IN_A_CELL = "The trigger {} is defined in a cell. A real triggerer can load it only from an installed module."


class _Loop(asyncio.SelectorEventLoop):
    """An event loop that knows when the work that triggers have handed to threads is over."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs: list[threading.Event] = []

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:  # type: ignore[override]
        def job() -> Any:
            try:
                return func(*args)
            finally:
                over.set()

        self.jobs.append(over := threading.Event())
        return super().run_in_executor(executor, job)

    def wait_for_threads(self) -> None:
        """Wait for the work that triggers have handed to threads.

        Airflow keeps its line to the supervisor in one global, so a trigger's thread must not overlap a task.
        """
        while self.jobs:
            self.jobs.pop().wait(2)


class _Comms(supervisor.InProcessSupervisorComms):
    async def asend(self, message: Any) -> Any:
        return self.send(message)


class Triggers:
    """An event loop that turns whenever no task is ready to run."""

    def __init__(self, run: RunResult) -> None:
        self.run, self.loop = run, _Loop()
        self.running: dict[int, asyncio.Task[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cancel(list(self.running))
        self.loop.run_until_complete(self.loop.shutdown_asyncgens())
        self.loop.close()

    def turn(self, deferred: list[tuple[Any, TaskResult]], seconds: float, session: Any) -> None:
        """Let the triggers of these task instances run until one ends, for `seconds` at most."""
        self._cancel(list(self.running.keys() - {ti.trigger_id for ti, _ in deferred}))
        for ti, result in deferred:
            if ti.trigger_id not in self.running:
                row = session.get(Trigger, ti.trigger_id)
                module, _, name = row.classpath.rpartition(".")
                if module == "__main__" and IN_A_CELL.format(name) not in self.run.notes:
                    self.run.notes.append(IN_A_CELL.format(name))
                with logs.collected(result.log):
                    self.running[ti.trigger_id] = self.loop.create_task(_first_event(row.classpath, row.kwargs, ti))
        deadlines = [
            (ti.trigger_timeout - timezone.utcnow()).total_seconds() for ti, _ in deferred if ti.trigger_timeout
        ]
        session.commit()
        wait = asyncio.wait(self.running.values(), timeout=min([seconds, *deadlines]), return_when="FIRST_COMPLETED")
        # The alarm is for a trigger that blocks the loop past its deadline.
        with (
            supervised(deferred[0][0]),
            suppress(AirflowTaskTimeout),
            timeout(max(min(deadlines, default=1e6), 0) + 1),
        ):
            interruptible(self.loop.run_until_complete, wait)
            self.loop.wait_for_threads()
        for ti, result in deferred:
            self._settle(ti, result, session)
        session.commit()

    def _settle(self, ti: Any, result: TaskResult, session: Any) -> None:
        trigger_id = ti.trigger_id
        if (task := self.running.get(trigger_id)) is None:
            return
        error = task.exception() if task.done() else None
        if task.done() and not error:
            Trigger.submit_event(trigger_id, task.result(), session=session)
        elif ti.trigger_timeout and ti.trigger_timeout < timezone.utcnow():
            idle_scheduler().check_trigger_timeouts(session=session)
        elif error:
            result.trigger_exception = error
            Trigger.submit_failure(trigger_id, [f"{type(error).__name__}: {error}"], session=session)
        else:
            return
        self._cancel([trigger_id])

    def _cancel(self, trigger_ids: list[int]) -> None:
        tasks = [self.running.pop(trigger_id) for trigger_id in trigger_ids]
        if unfinished := [task for task in tasks if task.cancel()]:
            self.loop.run_until_complete(asyncio.wait(unfinished, timeout=1))


async def _first_event(classpath: str, kwargs: dict[str, Any], ti: Any) -> Any:
    trigger = import_string(classpath)(**{name: smart_decode_trigger_kwargs(v) for name, v in kwargs.items()})
    trigger.task_instance = ti
    try:
        async for event in trigger.run():
            return event
        raise RuntimeError("The trigger ended without yielding an event.")
    finally:
        with suppress(Exception):
            await trigger.cleanup()


@contextmanager
def supervised(ti: Any) -> Iterator[None]:
    """Let triggers and callbacks ask Airflow questions, such as the state of another task."""
    kind = supervisor.InProcessTestSupervisor
    parent = kind(id=ti.id, pid=0, process=None, process_log=None, client=kind._api_client())  # type: ignore[arg-type]
    parent.comms = _Comms(supervisor=parent)
    with supervisor.set_supervisor_comms(parent.comms), logs.prints_logged():
        yield
