import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import BaseSensorOperator, PokeReturnValue
from airflow.sdk.exceptions import AirflowFailException


class ReportSensor(BaseSensorOperator):
    def __init__(self, *, report_id, http_conn_id="weather", **kwargs):
        raise NotImplementedError

    def poke(self, context):
        raise NotImplementedError
