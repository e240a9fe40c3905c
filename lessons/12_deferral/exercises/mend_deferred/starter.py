import json
from datetime import timedelta

from airflow.providers.http.operators.http import HttpOperator


def alert_task(alert_id, station, below_c):
    raise NotImplementedError
