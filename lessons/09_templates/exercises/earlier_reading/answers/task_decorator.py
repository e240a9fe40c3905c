from datetime import timedelta

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task


def reading_task(station, days_back):
    @task
    def fetch(dag_run=None):
        day = (dag_run.logical_date or dag_run.run_after).date() - timedelta(days_back)
        HttpHook("GET", "weather").run(f"v1/readings?date={day}&station={station}")

    return fetch()
