from airflow.providers.http.hooks.http import HttpHook


class FrostHook(HttpHook):
    def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
        super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

    def is_icy(self):
        raise NotImplementedError
