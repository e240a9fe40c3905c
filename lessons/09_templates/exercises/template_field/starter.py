from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseOperator


class ReadingOperator(BaseOperator):
    template_fields = ("day",)

    def __init__(self, *, station, day, **kwargs):
        super().__init__(**kwargs)
        self.station = station
        self.day = day

    def execute(self, context):
        query = {"station": self.station, "date": self.day}
        hook = HttpHook("GET", "weather")
        return hook.run("v1/readings", data=query, extra_options={"timeout": 10}).json()
