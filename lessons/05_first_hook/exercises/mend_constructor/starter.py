from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import Variable


class HomeHook(HttpHook):
    def __init__(self, conn_id=None, *args, **kwargs):
        raise NotImplementedError  # remove this line
        super().__init__(*args, http_conn_id=conn_id, **kwargs)
        self.station = Variable.get("home_station")

    def home(self):
        return self.run(f"v1/stations/{self.station}").json()
