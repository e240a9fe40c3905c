from datetime import timedelta

from airflow.providers.standard.sensors.external_task import ExternalTaskSensor


def vans_sensor():
    return ExternalTaskSensor(
        task_id="vans_loaded",
        external_dag_id="night_shift",
        external_task_id="load_vans",
        execution_delta=timedelta(hours=6, minutes=30),
        failed_states=["failed", "upstream_failed"],
        mode="reschedule",
        poke_interval=300,
        timeout=2 * 3600,
    )
