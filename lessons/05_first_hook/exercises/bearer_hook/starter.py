from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class TokenHook(HttpHook):
    def __init__(self, http_conn_id):
        raise NotImplementedError

    def whoami(self):
        raise NotImplementedError
