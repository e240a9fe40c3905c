import json
import urllib.request

from airflow.providers.http.hooks.http import HttpHook


class TokenHook(HttpHook):
    def whoami(self):
        headers = {"Authorization": "Bearer " + self.get_connection(self.http_conn_id).password}
        request = urllib.request.Request(self.url_from_endpoint("v1/me"), headers=headers)
        with urllib.request.urlopen(request, timeout=5) as response:
            return json.load(response)
