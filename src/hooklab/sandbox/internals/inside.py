"""`lab.inside`: what Airflow's own components would make of your objects, where it has no public way to ask."""

from datetime import datetime
from typing import Any
from unittest.mock import patch


def saved_task(task: Any) -> dict[str, Any]:
    """The fields that the DAG processor would save to the database for a task."""
    from airflow.serialization.serialized_objects import DagSerialization

    saved = [each["__var"] for each in DagSerialization.to_dict(task.dag)["dag"]["tasks"]]
    return next(dict(each) for each in saved if each["task_id"] == task.task_id)


def scheduled_runs(dag: Any, since: datetime, count: int = 1) -> list[Any]:
    """The first runs that the scheduler would make. Each has `run_after`, `logical_date` and `data_interval`."""
    from airflow.sdk import timezone
    from airflow.serialization.encoders import coerce_to_core_timetable
    from airflow.timetables.base import TimeRestriction

    timetable = coerce_to_core_timetable(dag.timetable)
    restriction = TimeRestriction(earliest=timezone.coerce_datetime(since), latest=None, catchup=True)
    runs: list[Any] = []
    while len(runs) < count:
        last = runs[-1].data_interval if runs else None
        if not (run := timetable.next_dagrun_info(last_automated_data_interval=last, restriction=restriction)):
            break
        runs.append(run)
    return runs


def described(connection: Any) -> dict[str, Any]:
    """A connection as Airflow's REST API gives it to the UI."""
    from airflow.api_fastapi.core_api.datamodels.connections import ConnectionResponse

    return ConnectionResponse(**vars(connection), team_name=None).model_dump()


def validate_provider_info(info: Any) -> None:
    """Raises jsonschema's error if Airflow would refuse to start with this provider."""
    from airflow import providers_manager

    providers_manager._create_provider_info_schema_validator().validate(info)


def connection_form(info: Any, conn_type: str) -> tuple[str | None, dict[str, Any], dict[str, Any]]:
    """A connection type's name, field behaviour and extra fields. Raises ValueError if Airflow would drop a part."""
    from airflow import providers_manager as providers

    manager = object.__new__(providers.ProvidersManager)  # one that nothing else uses
    vars(manager).update(
        _provider_dict={info["package-name"]: providers.ProviderInfo("1.0", info)},
        _customized_form_fields_schema_validator=providers._create_customized_form_field_behaviours_schema_validator(),
        _hook_name_dict={},
        _connection_form_widgets={},
        _field_behaviours={},
    )
    with patch.object(providers, "log") as log:
        manager._load_ui_metadata()
    if log.warning.called:
        reason = log.warning.call_args.args[-1]
        raise ValueError(getattr(reason, "message", reason))
    widgets = manager._connection_form_widgets.items()
    fields = {each.field_name: each.field for key, each in widgets if key.startswith(f"extra__{conn_type}__")}
    return manager._hook_name_dict.get(conn_type), manager._field_behaviours.get(conn_type, {}), fields
