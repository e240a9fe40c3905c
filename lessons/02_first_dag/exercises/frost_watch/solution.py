import os
from datetime import timedelta

import requests
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, task


def frost_dag(station):
    @task(retries=0)
    def order(reading):
        if reading["temp_c"] < 0:
            response = requests.post(
                "https://api.weather.test/v1/reports",
                json={"station": station},
                headers={"Authorization": "Bearer " + os.environ["WEATHER_TOKEN"]},
                timeout=10,
            )
            response.raise_for_status()

    with DAG("frost_watch", schedule="30 4 * * *") as dag:
        fetch = HttpOperator(
            task_id="fetch",
            http_conn_id="weather",
            method="GET",
            endpoint="v1/readings",
            data={"station": station},
            response_filter=lambda response: response.json(),
            extra_options={"timeout": 10},
            retries=2,
            retry_delay=timedelta(minutes=1),
        )
        order(fetch.output)
    return dag
