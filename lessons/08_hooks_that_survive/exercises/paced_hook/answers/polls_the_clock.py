from time import sleep, time

from airflow.providers.http.hooks.http import HttpHook


class PacedHook(HttpHook):
    def __init__(self, method, http_conn_id, per_minute):
        super().__init__(method, http_conn_id)
        self.per_minute, self.last = per_minute, 0

    def run_and_check(self, *args):
        while time() - self.last < 60 / self.per_minute:
            sleep(0.25)
        try:
            return super().run_and_check(*args)
        finally:
            self.last = time()
