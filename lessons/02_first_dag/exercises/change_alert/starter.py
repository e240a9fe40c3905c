import json

from airflow.providers.http.operators.http import HttpOperator


def change_task(alert_id, changes):
    raise NotImplementedError
