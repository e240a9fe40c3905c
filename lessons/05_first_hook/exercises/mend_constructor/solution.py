from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import Variable


class HomeHook(HttpHook):
    def __init__(self, http_conn_id="weather"):
        super().__init__(method="GET", http_conn_id=http_conn_id)

    def home(self):
        station = Variable.get("home_station")
        endpoint = f"v1/stations/{station}"
        return self.run(endpoint, extra_options={"timeout": 30}).json()
