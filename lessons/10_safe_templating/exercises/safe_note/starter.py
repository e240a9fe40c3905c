from airflow.providers.http.operators.http import HttpOperator


def note_task():
    raise NotImplementedError
