from airflow.providers.http.hooks.http import HttpHook
from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import BaseOperator


class CoolingOperator(BaseOperator):
    def __init__(self, *, station, wait, **kwargs):
        super().__init__(**kwargs)
        self.station = station
        self.wait = wait

    def execute(self, context):
        self.defer(
            trigger=TimeDeltaTrigger(self.wait),
            method_name="execute_complete",
            kwargs={"before": self._temperature()},
        )

    def execute_complete(self, context, event, before):
        return before - self._temperature()

    def _temperature(self):
        hook = HttpHook("GET", "weather")
        params = {"station": self.station}
        response = hook.run("v1/readings", params, extra_options={"timeout": 10})
        return response.json()["temp_c"]
