from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):  # the same as in the lesson
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class TokenHook(HttpHook):
    def __init__(self, http_conn_id):
        raise NotImplementedError

    def _request(self, method, endpoint, **options):
        raise NotImplementedError

    def whoami(self):
        raise NotImplementedError
