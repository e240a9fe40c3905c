import time

from airflow.providers.http.hooks.http import HttpHook


class PacedHook(HttpHook):
    def __init__(self, *args, per_minute, **kwargs):
        raise NotImplementedError

    def run(self, *args, **kwargs):
        raise NotImplementedError
