from airflow.providers.http.operators.http import HttpOperator

NOTE = r"""params.note | replace('\\', '\\\\') | replace('"', '\\"') | replace('\n', '\\n') | replace('\t', '\\t')"""


def note_task():
    return HttpOperator(
        task_id="note",
        http_conn_id="weather",
        method="PATCH",
        endpoint="v1/alerts/{{ params.alert | urlencode | replace('/', '%2F') }}",
        data='{"note": "Desk: {{ ' + NOTE + ' }}"}',
        headers={"Content-Type": "application/json"},
    )
