import json
from datetime import timedelta

from airflow.providers.http.operators.http import HttpOperator


def alert_task(alert_id, station, below_c):
    return HttpOperator(
        task_id="set_alert",
        http_conn_id="weather",
        method="PUT",
        endpoint=f"v1/alerts/{alert_id}",
        headers={"Content-Type": "application/json"},
        data=json.dumps({"station": station, "below_c": below_c}),
        extra_options={"timeout": 30},
        retries=2,
        retry_delay=timedelta(seconds=30),
        response_filter=lambda response: response.json(),
        deferrable=True,
    )
