from airflow.providers.http.operators.http import HttpOperator


def bergen_alert_task():
    return HttpOperator(
        task_id="create",
        http_conn_id="weather",
        method="POST",
        endpoint="v1/alerts",
        data='{"station": "BGO", "below_c": 2, "note": {{ params.note | tojson }}}',
        headers={"Content-Type": "application/json"},
        extra_options={"timeout": 10},
    )
