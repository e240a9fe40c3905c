from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class BearerAuth(AuthBase):
    def __init__(self, token):
        self.token = token

    def __call__(self, request):
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


class AlertHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def get_conn(self, headers=None, extra_options=None):
        connection = self.get_connection(self.http_conn_id)
        session = super().get_conn(headers, extra_options)
        session.auth = BearerAuth(connection.password)
        for key in connection.extra_dejson:
            session.headers.pop(key, None)
        return session

    def _request(self, method, endpoint, *, missing_ok=False, **options):
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if missing_ok and response.status_code == 404:
            return None
        response.raise_for_status()
        return response.json() if response.content else None

    def get_alert(self, id):
        return self._request("GET", f"v1/alerts/{id}", missing_ok=True)

    def claim_alert(self, id):
        contact = self.get_connection(self.http_conn_id).extra_dejson["contact"]
        change = {"notify": {"email": contact}}
        return self._request("PATCH", f"v1/alerts/{id}", json=change)

    def delete_alert(self, id):
        self._request("DELETE", f"v1/alerts/{id}", missing_ok=True)
