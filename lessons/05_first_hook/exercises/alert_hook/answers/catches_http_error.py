import requests
from airflow.providers.http.hooks.http import HttpHook


class AlertHook(HttpHook):
    def send(self, method, id, **options):
        token = self.get_connection(self.http_conn_id).password
        response = requests.request(
            method,
            self.url_from_endpoint(f"/v1/alerts/{id}"),
            timeout=(2, 9),
            headers={"Authorization": "Bearer " + token},
            **options,
        )
        response.raise_for_status()
        return response

    def get_alert(self, id):
        try:
            return self.send("GET", id).json()
        except requests.HTTPError as error:
            if error.response.status_code != 404:
                raise

    def claim_alert(self, id):
        extra = self.get_connection(self.http_conn_id).extra_dejson
        return self.send("PATCH", id, json={"notify": {"email": extra["contact"]}}).json()

    def delete_alert(self, id):
        if self.get_alert(id):
            self.send("DELETE", id)
