from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class TokenHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def get_conn(self, headers=None, extra_options=None):
        session = super().get_conn(headers, extra_options)
        session.auth = BearerAuth(self.get_connection(self.http_conn_id).password)
        return session

    def whoami(self):
        return self.run("/v1/me", extra_options={"timeout": (3, 600)}).json()
