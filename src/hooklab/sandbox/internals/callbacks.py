"""Call the callbacks that no worker calls, with the code of the DAG processor, whose job they are."""

import copy
from types import SimpleNamespace
from typing import Any

import structlog
from airflow.callbacks.callback_requests import DagCallbackRequest
from airflow.models.callback import DagProcessorCallback
from airflow.sdk import DAG

from hooklab.sandbox.internals import logs, masking
from hooklab.sandbox.internals.isolation import fresh, fresh_task, settings_kept
from hooklab.sandbox.internals.triggers import supervised
from hooklab_harness.interrupts import interruptible


def left_by_triggers(session: Any) -> list[Any]:
    """Take out of the database the requests for callbacks that triggers left when they ended their tasks."""
    rows = session.query(DagProcessorCallback).all()
    for row in rows:
        session.delete(row)
    requests = [row.get_callback_request() for row in rows]
    session.commit()
    return requests


def call(request: Any, dag: DAG, ti: Any) -> list[str]:
    """Serve one request. Returns what was logged meanwhile, as notes for the run."""
    from airflow.dag_processing import processor

    parsed = copy.copy(dag)
    parsed.on_success_callback = fresh(dag.on_success_callback, {})
    parsed.on_failure_callback = fresh(dag.on_failure_callback, {})
    parsed.task_dict = {task.task_id: fresh_task(task) for task in dag.tasks}
    is_of_dag = isinstance(request, DagCallbackRequest)
    execute = processor._execute_dag_callbacks if is_of_dag else processor._execute_task_callbacks
    log = structlog.get_logger(logs.DAG_PROCESSOR)
    lines: list[str] = []
    masking.forget_secrets()
    with settings_kept(), logs.collected(lines), supervised(ti):
        try:
            interruptible(execute, SimpleNamespace(dags={dag.dag_id: parsed}), request, log)
        except (Exception, SystemExit):
            log.exception("Failed to execute callback request")
    return [f"In the DAG processor's log: {line}" for line in lines]
