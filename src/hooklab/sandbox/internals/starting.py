"""Put a DAG object into the database, and create a run of it."""

import inspect
import os
from datetime import datetime
from pathlib import Path
from typing import Any

from airflow import settings
from airflow.dag_processing.collection import update_dag_parsing_results_in_db
from airflow.models.dagrun import DagRun, get_or_create_dagrun
from airflow.models.serialized_dag import SerializedDagModel
from airflow.sdk import DAG, timezone
from airflow.sdk.definitions.asset.decorators import AssetDefinition, MultiAssetDefinition, _instantiate_task
from airflow.serialization.serialized_objects import LazyDeserializedDAG
from airflow.utils.types import DagRunTriggeredByType, DagRunType

from hooklab.errors import CourseError
from hooklab.sandbox.internals import logs, masking

DEFAULT_DATE = "2026-10-01"
When = str | datetime


def idle_scheduler() -> Any:
    """Airflow's scheduler, with no executor and no loop, for the chores that it does one call at a time."""
    from airflow.executors.base_executor import BaseExecutor
    from airflow.jobs.job import Job
    from airflow.jobs.scheduler_job_runner import SchedulerJobRunner

    return SchedulerJobRunner(Job(), executors=[BaseExecutor()])


def dag_of(given: Any) -> DAG:
    """The DAG itself, or that of an `@asset` function. Airflow keeps none for an asset, so it is built again."""
    if isinstance(given, AssetDefinition | MultiAssetDefinition):
        getattr(given._function, "kwargs", {}).pop("outlets", None)  # left on a `@task` by the last build
        with given._source.create_dag(default_dag_id=given.name) as dag:
            _instantiate_task(given)
        dag.fileloc = inspect.getfile(inspect.unwrap(given._function))
        return dag
    if not isinstance(given, DAG):
        hint = " Call it first: lab.run(my_dag())." if callable(given) else ""
        raise CourseError(f"lab.run takes a DAG or an @asset function, not this {type(given).__name__}.{hint}")
    return given


def default_date(dag: DAG) -> datetime | None:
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
    if any(task.inlets or task.outlets for task in dag.tasks):
        idle_scheduler()._update_asset_orphanage(session=session)  # an edited asset gives up its old name and URI
    session.commit()
    return SerializedDagModel.get_dag(dag.dag_id, session=session)


def create_run(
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
