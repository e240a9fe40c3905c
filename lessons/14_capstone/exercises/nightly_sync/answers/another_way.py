from datetime import datetime, timedelta

from airflow.providers.standard.operators.python import PythonOperator
from airflow.sdk import CronDataIntervalTimetable, Variable, dag, task

from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def nightly_dag(sync):
    @dag(
        schedule=CronDataIntervalTimetable("@daily", timezone="Europe/Oslo"),
        start_date=datetime(2026, 1, 1),
        max_active_runs=1,
        default_args={"retries": 1, "execution_timeout": timedelta(hours=1)},
    )
    def nightly():
        @task.sensor(mode="reschedule", poke_interval=300, timeout=6 * 3600)
        def approved():
            rows = NotionHook("notion").iter_rows(Variable.get("tracking_plan_id"))
            return any(plain_values(row)["Status"] == "Approved" for row in rows)

        plan_id = {"data_source_id": "{{ var.value.tracking_plan_id }}"}
        approved() >> PythonOperator(task_id="copy", python_callable=sync, op_kwargs=plan_id)

    return nightly()
