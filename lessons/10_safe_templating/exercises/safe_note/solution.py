from airflow.providers.http.operators.http import HttpOperator


def note_task():
    return HttpOperator(
        task_id="note",
        http_conn_id="weather",
        method="PATCH",
        endpoint="v1/alerts/{{ params.alert | urlencode | replace('/', '%2F') }}",
        data='{"note": {{ ("Desk: " ~ params.note) | tojson }}}',
        headers={"Content-Type": "application/json"},
        extra_options={"timeout": 10},
    )
