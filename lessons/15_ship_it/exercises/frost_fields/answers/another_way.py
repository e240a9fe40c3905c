import requests
from airflow.providers.http.hooks.http import HttpHook


class FrostHook(HttpHook):
    def is_icy(self):
        conn = self.get_connection(self.http_conn_id)
        given = {key: value for key, value in conn.extra_dejson.items() if value not in (None, "")}
        if "station" not in given:
            raise ValueError("no station")
        url = f"{conn.schema}://{conn.host}/v1/readings?station={given['station']}"
        response = requests.get(url, auth=(conn.login, conn.password))
        response.raise_for_status()
        return float(given.get("below_c", 3)) > response.json()["temp_c"]
