from urllib.parse import quote, urlencode

import requests
from airflow.providers.http.hooks.http import HttpHook


class AmplitudeHook(HttpHook):
    def __init__(self, *, http_conn_id):
        super().__init__(http_conn_id=http_conn_id)
        self.session = self.get_conn()
        self.url = self.base_url + "/api/2/taxonomy/event"

    def create_event_type(self, name, description):
        assert self.get_event_type(name) is None, "duplicate"
        form = urlencode({"event_type": name, "description": description})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        assert self.session.post(self.url, form, headers=headers).json()["success"]
        return self.get_event_type(name)

    def get_event_type(self, name):
        response = self.session.get(f"{self.url}/{quote(name)}")
        errors = response.json().get("errors", [])
        if response.status_code == 400 and "not found" in [e["message"].lower() for e in errors]:
            return None
        response.raise_for_status()
        return response.json()["data"]
