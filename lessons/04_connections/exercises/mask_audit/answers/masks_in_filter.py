from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk.log import mask_secret


def account_task(conn_id, audit):
    def account(response):
        for name in ("Authorization", "X-Depot-Pin"):
            mask_secret(response.request.headers[name].split())
        audit(response)
        return response.json()["account"]

    return HttpOperator(task_id="me", http_conn_id=conn_id, method="GET", endpoint="v1/me", response_filter=account)
