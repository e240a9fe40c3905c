from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import Variable


class HomeHook(HttpHook):
    def __init__(self, conn_id=None):
        super().__init__(http_conn_id=conn_id)
        self.station = Variable.get("home_station")

    def home(self):
        endpoint = f"v1/stations/{self.station}"
        return self.run(endpoint, extra_options={"timeout": 30}).json()
