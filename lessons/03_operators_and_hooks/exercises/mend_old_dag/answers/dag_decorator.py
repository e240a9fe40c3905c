from datetime import timedelta

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import dag, task


@dag(schedule=timedelta(days=1))
def gritting_dag(station_id):
    @task
    def fetch(id):
        return HttpHook("GET", "weather").run("v1/readings", {"station": id}).json()["temp_c"]

    @task
    def advise(temp_c):
        return "grit" if temp_c < 0 else "clear"

    advise(fetch(station_id))
