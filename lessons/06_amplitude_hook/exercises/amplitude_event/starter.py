from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class AmplitudeHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def create_event_type(self, name, description):
        raise NotImplementedError

    def get_event_type(self, name):
        raise NotImplementedError
