import json

from airflow.providers.http.operators.http import HttpOperator


def change_task(alert_id, changes):
    return HttpOperator(
        task_id="change",
        http_conn_id="weather",
        endpoint=f"v1/alerts/{alert_id}",
        # Add the other arguments here.
    )
