from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import BaseOperator


class CoolingOperator(BaseOperator):
    def __init__(self, *, station, wait, **kwargs):
        super().__init__(**kwargs)
        self.station = station
        self.wait = wait

    def execute(self, context):
        raise NotImplementedError

    def _temperature(self):
        hook = HttpHook("GET", "weather")
        params = {"station": self.station}
        response = hook.run("v1/readings", params, extra_options={"timeout": 10})
        return response.json()["temp_c"]
