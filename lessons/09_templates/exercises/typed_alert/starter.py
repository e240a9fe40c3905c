from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task


def alert_task():
    raise NotImplementedError
