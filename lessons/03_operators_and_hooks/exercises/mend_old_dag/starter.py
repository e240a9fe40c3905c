def gritting_dag(station_id):
    raise NotImplementedError

    from airflow.decorators import task
    from airflow.operators.http_operator import SimpleHttpOperator
    from airflow.sdk import DAG

    @task
    def advise(temp_c):
        return "grit" if temp_c < 0 else "clear"

    with DAG("gritting", schedule_interval="@daily") as dag:
        fetch = SimpleHttpOperator(
            task_id="fetch",
            method="GET",
            endpoint=f"v1/readings?station={station_id}",
            response_filter=lambda response: response.json()["temp_c"],
        )
        advise(fetch.output)
    return dag
