import time
from datetime import datetime, timedelta

from airflow.providers.http.hooks.http import HttpHook


class PacedHook(HttpHook):
    def __init__(self, method, http_conn_id, per_minute):
        super().__init__(method, http_conn_id)
        self.gap = timedelta(minutes=1) / per_minute
        self.next_at = datetime.min

    def run(self, *args, **kwargs):
        left = self.next_at - datetime.now()
        if left > timedelta(0):
            time.sleep(left.total_seconds())
        self.next_at = datetime.now() + self.gap
        return super().run(*args, **kwargs)
