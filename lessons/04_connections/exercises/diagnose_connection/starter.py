import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.exceptions import AirflowNotFoundException


def diagnose(conn_id):
    raise NotImplementedError
