from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseOperator


class NoticeOperator(BaseOperator):
    template_fields = ("station", "day", "below_c", "message", "http_conn_id")
    template_ext = (".txt",)

    def __init__(self, *, station, day, below_c, message, http_conn_id, **kwargs):
        super().__init__(**kwargs)
        self.station = station
        self.day = day
        self.below_c = below_c
        self.message = message
        self.http_conn_id = http_conn_id

    def execute(self, context):
        station = self.station.upper()
        query = {"station": station, "date": self.day}
        hook = HttpHook("GET", self.http_conn_id)
        reading = hook.run("v1/readings", query, extra_options={"timeout": 10}).json()
        if reading["temp_c"] < float(self.below_c):
            return f"{station}: {self.message}"
        return None
