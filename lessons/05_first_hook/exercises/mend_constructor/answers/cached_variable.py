from functools import cached_property

from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import Variable


class HomeHook(HttpHook):
    default_conn_name = "weather"

    def __init__(self, *, http_conn_id=None, **kwargs):
        super().__init__(http_conn_id=http_conn_id or self.default_conn_name, **kwargs)

    @cached_property
    def station(self):
        return Variable.get("home_station")

    def home(self):
        return self.get_conn().get(self.url_from_endpoint("/v1/stations/" + self.station)).json()
