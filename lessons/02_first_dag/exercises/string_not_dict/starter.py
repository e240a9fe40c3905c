from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, task


def wind_dag(station):
    @task
    def wind(reading):
        return reading["wind_kmh"]

    with DAG("wind") as dag:
        fetch = HttpOperator(
            task_id="fetch",
            http_conn_id="weather",
            method="GET",
            endpoint="v1/readings",
            data={"station": station},
            extra_options={"timeout": 10},
        )
        wind(fetch.output)
    return dag
