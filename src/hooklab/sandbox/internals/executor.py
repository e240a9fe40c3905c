"""The real scheduler's executor."""

from collections import Counter
from typing import Any

from airflow.executors.local_executor import LocalExecutor


class CountingExecutor(LocalExecutor):
    """A LocalExecutor that knows which tasks it has handed to its workers.

    A task that defers or is rescheduled takes several turns under one key, and the worker of one turn may exit after
    the next has been queued. The scheduler forgives that late report only if `has_task` says that the executor still
    holds the task. LocalExecutor forgets a task as it hands it over, so the task fails with a "state mismatch".
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turns: Counter[Any] = Counter()

    def _process_workloads(self, workload_list: Any) -> None:
        self._turns.update(workload.key for workload in workload_list)
        super()._process_workloads(workload_list)

    def change_state(self, key: Any, state: Any, info: Any = None, remove_running: bool = True) -> None:
        if state in ("success", "failed"):
            self._turns -= Counter([key])
        super().change_state(key, state, info, remove_running)

    def has_task(self, task_instance: Any) -> bool:
        is_between_turns = task_instance.state == "scheduled"  # so any report is of an earlier turn
        return is_between_turns or task_instance.key in self._turns or super().has_task(task_instance)
