from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseOperator


class NoticeOperator(BaseOperator):
    def __init__(self, *, station, day, below_c, message, http_conn_id, **kwargs):
        raise NotImplementedError

    def execute(self, context):
        raise NotImplementedError
