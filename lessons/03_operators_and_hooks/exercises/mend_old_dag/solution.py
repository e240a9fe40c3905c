def gritting_dag(station_id):
    from airflow.providers.http.operators.http import HttpOperator
    from airflow.sdk import DAG, task

    @task
    def advise(temp_c):
        return "grit" if temp_c < 0 else "clear"

    with DAG("gritting", schedule="@daily") as dag:
        fetch = HttpOperator(
            task_id="fetch",
            http_conn_id="weather",
            method="GET",
            endpoint=f"v1/readings?station={station_id}",
            response_filter=lambda response: response.json()["temp_c"],
        )
        advise(fetch.output)
    return dag
