from airflow.providers.http.operators.http import HttpOperator


def alert_task():
    return HttpOperator(
        task_id="create",
        http_conn_id="weather",
        method="POST",
        endpoint="v1/alerts",
        headers={"Content-Type": "application/json"},
        render_template_as_native_obj=False,
        data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}",
    )
