import json
from datetime import datetime, timedelta

from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, CronTriggerTimetable, task


def frost_dag(station):
    @task(retries=2, retry_delay=timedelta(seconds=60))
    def fetch():
        return HttpHook("GET", "weather").run("v1/readings", {"station": station}).json()["temp_c"]

    @task.short_circuit
    def frosty(temp):
        return temp < 0

    schedule = CronTriggerTimetable("30 4 * * *", timezone="UTC")
    with DAG("frost", schedule=schedule, start_date=datetime(2026, 11, 1)) as dag:
        frosty(fetch()) >> HttpOperator(
            task_id="order",
            http_conn_id="weather",
            endpoint="v1/reports",
            data=json.dumps({"station": station}),
            headers={"Content-Type": "application/json"},
        )
    return dag
