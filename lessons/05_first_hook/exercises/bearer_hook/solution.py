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
        connection = self.get_connection(self.http_conn_id)
        session = super().get_conn(headers, extra_options)
        session.auth = BearerAuth(connection.password)
        return session

    def whoami(self):
        with self.get_conn() as session:
            route = {"verify": session.verify, "proxies": session.proxies}
            response = session.get(self.url_from_endpoint("v1/me"), timeout=30, **route)
        response.raise_for_status()
        return response.json()
