"""What a scheduler would do for a DAG and one run in a kernel cannot, in words for that run's notes."""

from collections.abc import Iterator
from typing import Any

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import DAG
from airflow.sdk.definitions.timetables.assets import AssetTriggeredTimetable

# A task's options that only a scheduler or its executor reads, and their defaults.
UNHEEDED = {
    "pool": "default_pool",
    "queue": "default",
    "priority_weight": 1,
    "executor": None,
    "executor_config": {},
    "run_as_user": None,
}
IN_A_POOL = " A scheduler starts such a task only if its pool exists and has room."


def beyond_one_run(dag: DAG) -> Iterator[str]:
    if dag.deadline:
        yield "The DAG's deadline was not watched. A scheduler would call its callback once it had passed."
    if isinstance(dag.timetable, AssetTriggeredTimetable):
        yield "No asset started this run, so it has no triggering_asset_events."
    for option, default in UNHEEDED.items():
        if tasks := [task for task in dag.tasks if (getattr(task, option) or default) != default]:
            yield f"Ignored the {option} of {_names(tasks)}." + (IN_A_POOL if option == "pool" else "")
    if tasks := [task for task in dag.tasks if task.outlets]:
        yield f"Started no DAG that is scheduled on the outlets of {_names(tasks)}. A scheduler would."
    if tasks := [task for task in dag.tasks if issubclass(_operator(task), TriggerDagRunOperator)]:
        yield f"A run that {_names(tasks)} triggers stays queued here. A scheduler would start it."


def _operator(task: Any) -> type:
    kind: type = task.operator_class if task.is_mapped else type(task)
    return kind


def _names(tasks: list[Any]) -> str:
    return ", ".join(task.task_id for task in tasks)
