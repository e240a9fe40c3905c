from urllib.parse import quote_plus

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk.log import mask_secret
from requests.auth import AuthBase, HTTPBasicAuth


class WrongSecret(Exception):
    """The token endpoint refused the client's id or secret."""


def oauth_basic(client_id, secret):  # the same as in the lesson
    return HTTPBasicAuth(quote_plus(client_id), quote_plus(secret))


class BearerAuth(AuthBase):  # the same as in the lesson
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class InvoiceHook(HttpHook):
    def __init__(self, http_conn_id="billing"):
        super().__init__(method="GET", http_conn_id=http_conn_id)
        self.token = None

    def _send(self, method, endpoint, auth, **options):  # the same as in the lesson
        with self.get_conn() as session:
            session.auth = auth
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            return session.request(method, url, timeout=30, **options)

    def sign_in(self):
        raise NotImplementedError

    def send(self, method, endpoint, **options):
        raise NotImplementedError
