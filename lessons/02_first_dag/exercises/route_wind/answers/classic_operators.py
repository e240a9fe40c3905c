from airflow.providers.http.operators.http import HttpOperator
from airflow.providers.standard.operators.python import PythonOperator
from airflow.sdk import dag


def higher(ti):
    return max(ti.xcom_pull(task_ids=end)["wind_kmh"] for end in ("origin", "destination"))


@dag
def route_dag(origin, destination):
    [
        HttpOperator(
            task_id=end,
            http_conn_id="weather",
            method="GET",
            endpoint="v1/readings",
            data={"station": station},
            response_filter=lambda r: r.json(),
        )
        for end, station in (("origin", origin), ("destination", destination))
    ] >> PythonOperator(task_id="worst", python_callable=higher)
