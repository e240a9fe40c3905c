import os

import requests
from airflow.sdk import DAG, task


def route_dag(origin_id, destination_id):
    @task
    def fetch(station):
        response = requests.get(
            "https://api.weather.test/v1/readings",
            params={"station": station},
            headers={"Authorization": "Bearer " + os.environ["WEATHER_TOKEN"]},
            timeout=10,
        )
        response.raise_for_status()
        return response.json()

    @task
    def worst(first, second):
        return max(first["wind_kmh"], second["wind_kmh"])

    with DAG("route") as dag:
        start = fetch.override(task_id="origin")(origin_id)
        end = fetch.override(task_id="destination")(destination_id)
        worst(start, end)
    return dag
