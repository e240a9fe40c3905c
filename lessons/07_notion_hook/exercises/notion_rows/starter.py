from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):  # the same as in the lesson
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class ApiError(Exception):  # the same as in the lesson
    def __init__(self, response, message):
        super().__init__(f"{response.status_code}: {message}")
        self.response = response
        self.status_code = response.status_code
        self.message = message


class NotionHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):  # the same as in the lesson
        token = self.get_connection(self.http_conn_id).password
        with self.get_conn() as session:
            session.auth = BearerAuth(token)
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response, response.text[:200])
        return response.json() if response.content else None

    def iter_rows(self, data_source_id, filter=None):
        raise NotImplementedError
