from base64 import b64encode

from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.standard.operators.python import PythonOperator
from airflow.sdk import Connection
from airflow.sdk.log import mask_secret


def work(conn_id, audit):
    c = Connection.get(conn_id)
    mask_secret([b64encode(f"{c.login}:{c.password}".encode()).decode(), *c.extra_dejson.values()])
    response = HttpHook("GET", conn_id).run("v1/me")
    audit(response)
    return response.json()["account"]


def account_task(conn_id, audit):
    PythonOperator(task_id="me", python_callable=work, op_args=[conn_id, audit])
