import json

from airflow.providers.http.operators.http import HttpOperator


def change_task(alert_id, changes):
    return HttpOperator(
        task_id="change",
        http_conn_id="weather",
        method="PATCH",
        endpoint=f"v1/alerts/{alert_id}",
        data=json.dumps(changes),
        headers={"Content-Type": "application/json"},
        response_filter=lambda response: response.json()["station"],
        extra_options={"timeout": 10},
    )
