import time

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch = fetch
        self.token = None
        self.renew_at = float("-inf")

    def get(self):
        raise NotImplementedError
