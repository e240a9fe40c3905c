from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseSensorOperator, PokeReturnValue


class ReadingSensor(BaseSensorOperator):
    def __init__(self, *, report_id, **kwargs):
        super().__init__(**kwargs)
        self.report_id = report_id

    def poke(self, context):
        hook = HttpHook("GET", "weather")
        endpoint = f"v1/reports/{self.report_id}"
        report = hook.run(endpoint, extra_options={"timeout": 10}).json()
        is_done = report["state"] == "done"
        return is_done
