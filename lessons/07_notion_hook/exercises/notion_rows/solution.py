from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class NotionHook(HttpHook):
    default_headers = {"Notion-Version": "2026-03-11"}

    def __init__(self, http_conn_id):
        super().__init__(http_conn_id=http_conn_id)

    def get_conn(self, headers=None, extra_options=None):
        session = super().get_conn(headers, extra_options)
        session.auth = BearerAuth(self.get_connection(self.http_conn_id).password)
        return session

    def _request(self, method, endpoint, **options):
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            route = {"verify": session.verify, "proxies": session.proxies}
            response = session.request(method, url, timeout=30, **route, **options)
        self.check_response(response)
        return response.json()

    def iter_rows(self, data_source_id, filter=None):
        endpoint = f"v1/data_sources/{data_source_id}/query"
        body = {} if filter is None else {"filter": filter}
        while True:
            page = self._request("POST", endpoint, json=body)
            yield from page["results"]
            if not page["has_more"]:
                return
            body["start_cursor"] = page["next_cursor"]
