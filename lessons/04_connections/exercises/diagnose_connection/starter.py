import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.exceptions import AirflowNotFoundException


def diagnose(conn_id):
    hook = HttpHook("GET", conn_id)
    try:
        url = hook.url_from_endpoint("v1/me")
    except AirflowNotFoundException:
        return "missing"
    raise NotImplementedError  # go on with the second row of the table
