from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task
from airflow.sdk.log import mask_secret


def account_task(conn_id, audit):
    @task
    def account():
        raise NotImplementedError

    return account()
