from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


class AmplitudeHook(HttpHook):
    def __init__(self, http_conn_id):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def create_event_type(self, name, description):
        fields = {"event_type": name, "description": description}
        self._data(self._send("POST", "event", fields))

    def get_event_type(self, name):
        response = self._send("GET", "event/" + quote(name, safe=""))
        if response.status_code == 400 and response.json()["errors"][0]["message"] == "Not found":
            return None
        return self._data(response)

    def _send(self, method, path, fields=None):
        self.method = method
        options = {"timeout": 10, "check_response": False}
        return self.run(f"api/2/taxonomy/{path}", fields, extra_options=options)

    def _data(self, response):
        if not (response.ok and response.json().get("success")):
            raise RuntimeError(f"Amplitude answered {response.status_code}: {response.text[:200]}")
        return response.json().get("data")
