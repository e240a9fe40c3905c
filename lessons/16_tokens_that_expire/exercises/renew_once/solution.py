from urllib.parse import quote_plus

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.log import mask_secret
from requests.auth import AuthBase


class WrongSecret(Exception):
    """The token endpoint refused the client's id or secret."""


class BearerAuth(AuthBase):
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class InvoiceHook(HttpHook):
    def __init__(self, http_conn_id="billing", *, timeout=30):
        super().__init__(method="GET", http_conn_id=http_conn_id)
        self.timeout = timeout
        self.token = None

    def _send(self, method, endpoint, auth, **options):
        with self.get_conn() as session:
            for key in self.get_connection(self.http_conn_id).extra_dejson:
                session.headers.pop(key, None)
            url, route = self.url_from_endpoint(endpoint), {"verify": session.verify, "proxies": session.proxies}
            return session.request(method, url, auth=auth, timeout=self.timeout, **route, **options)

    def sign_in(self):
        connection = self.get_connection(self.http_conn_id)
        client = (quote_plus(connection.login), quote_plus(connection.password))
        answer = self._send("POST", "oauth/token", client, data={"grant_type": "client_credentials"})
        if answer.status_code == 401:
            raise WrongSecret(f"The id or secret in the connection {self.http_conn_id} was refused.")
        answer.raise_for_status()
        self.token = answer.json()["access_token"]
        mask_secret(self.token)

    def send(self, method, endpoint, **options):
        if self.token is None:
            self.sign_in()
        response = self._send(method, endpoint, BearerAuth(self.token), **options)
        if response.status_code == 401:
            self.sign_in()
            response = self._send(method, endpoint, BearerAuth(self.token), **options)
        response.raise_for_status()
        return response
