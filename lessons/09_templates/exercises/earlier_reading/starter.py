from airflow.providers.http.operators.http import HttpOperator


def reading_task(station, days_back):
    day = "{{ ds }}"  # replace this template
    return HttpOperator(
        task_id=f"reading_{station}_{days_back}",
        http_conn_id="weather",
        method="GET",
        endpoint="v1/readings",
        data={"station": station, "date": day},
        extra_options={"timeout": 10},
    )
