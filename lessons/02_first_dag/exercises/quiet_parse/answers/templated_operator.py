from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, task


def depot_dag():
    hook = HttpHook("GET", "weather")

    @task
    def report(station):
        reading = hook.run("v1/readings", {"station": station["id"]}).json()
        return f"{station['city']}: {reading['temp_c']}"

    with DAG("depot") as dag:
        report(
            HttpOperator(
                task_id="station",
                http_conn_id="weather",
                method="GET",
                endpoint="v1/stations/{{ var.value.depot }}",
                response_filter=lambda r: r.json(),
            ).output
        )
    return dag
