from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import task
from airflow.sdk.log import mask_secret


def account_task(conn_id, audit):
    @task
    def account():
        response = HttpHook("GET", conn_id).run("v1/me")
        sent = response.request.headers
        mask_secret(sent["Authorization"].removeprefix("Basic "))
        mask_secret(sent["X-Depot-Pin"])
        audit(response)
        return response.json()["account"]

    return account()
