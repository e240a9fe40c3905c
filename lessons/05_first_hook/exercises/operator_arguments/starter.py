from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseOperator


class CityOperator(BaseOperator):
    def __init__(self, *, station, **kwargs):
        super().__init__()
        self.station = station

    def execute(self, context):
        hook = HttpHook("GET", "weather")
        endpoint = f"v1/stations/{self.station}"
        return hook.run(endpoint, extra_options={"timeout": 30}).json()["city"]
