from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task


def alert_task():
    @task
    def create(station, below_c, note):
        alert = {"station": station, "below_c": below_c, "note": note}
        HttpHook("POST", "weather").run("v1/alerts", json=alert)

    return create("{{ params.station }}", "{{ params.below_c }}", "{{ ds_nodash }}")
