import requests
from airflow.providers.http.hooks.http import HttpHook
from requests.auth import AuthBase


class AlertHook(HttpHook):
    def get_alert(self, id):
        raise NotImplementedError

    def claim_alert(self, id):
        raise NotImplementedError

    def delete_alert(self, id):
        raise NotImplementedError
