from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):  # the same as in the lesson
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class RowsHook(HttpHook):
    default_headers = {"Notion-Version": "2026-03-11"}

    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):  # the same as in lesson 05
        token = self.get_connection(self.http_conn_id).password
        with self.get_conn() as session:
            session.auth = BearerAuth(token)
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        response.raise_for_status()
        return response.json()

    def iter_rows(self, data_source_id):
        endpoint = f"v1/data_sources/{data_source_id}/query"
        body = {}
        while True:
            page = self._request("POST", endpoint, json=body)
            yield from page["results"]
            if len(page["results"]) < 100:
                return
            body["start_cursor"] = page["next_cursor"]
