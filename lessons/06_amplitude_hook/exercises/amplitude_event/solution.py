from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class ApiError(Exception):  # the same as in the lesson
    def __init__(self, response, message):
        super().__init__(f"{response.status_code}: {message}")
        self.response = response
        self.status_code = response.status_code
        self.message = message


def error_message(response):  # the same as in the lesson
    try:
        return response.json()["errors"][0]["message"]
    except (ValueError, KeyError, IndexError):
        return response.text[:200]


class AmplitudeHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def _request(self, method, endpoint, **options):
        with self.get_conn() as session:
            url = self.url_from_endpoint(endpoint)
            # Use the connection's certificate and proxy settings, if it has any.
            options.update(verify=session.verify, proxies=session.proxies)
            response = session.request(method, url, timeout=30, **options)
        if not response.ok:
            raise ApiError(response, error_message(response))
        body = response.json() if response.content else None
        if body and body.get("success") is False:
            raise ApiError(response, error_message(response))
        return body

    def create_event_type(self, name, description):
        fields = {"event_type": name, "description": description}
        self._request("POST", "api/2/taxonomy/event", data=fields)

    def get_event_type(self, name):
        path = "api/2/taxonomy/event/" + quote(name, safe="")
        try:
            return self._request("GET", path)["data"]
        except ApiError as error:
            if error.status_code == 400 and error.message == "Not found":
                return None
            raise
