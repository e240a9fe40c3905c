import time

from airflow.providers.http.hooks.http import HttpHook


class PacedHook(HttpHook):
    def __init__(self, *args, per_minute, **kwargs):
        super().__init__(*args, **kwargs)
        self.gap = 60 / per_minute
        self.next_at = float("-inf")

    def run(self, *args, **kwargs):
        time.sleep(max(0, self.next_at - time.monotonic()))
        self.next_at = time.monotonic() + self.gap
        return super().run(*args, **kwargs)
