import os

import requests
from airflow.sdk import DAG, task


def vehicle_dag(station):
    @task
    def fetch(station):  # the same request as in the lesson
        response = requests.get(
            "https://api.weather.test/v1/readings",
            params={"station": station},
            headers={"Authorization": f"Bearer {os.environ['WEATHER_TOKEN']}"},
            timeout=10,
        )
        response.raise_for_status()
        return response.json()

    @task
    def choose(reading):
        return "van" if reading["wind_kmh"] > 40 else "bike"

    with DAG("vehicle") as dag:
        reading = fetch(station)
        choose(reading)
    return dag
