from airflow.providers.http.hooks.http import HttpHook


class DrillHook(HttpHook):
    def __init__(self, http_conn_id):
        raise NotImplementedError
