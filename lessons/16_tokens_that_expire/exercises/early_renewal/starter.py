import time

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch = fetch
        self.token = None
        self.renew_at = float("-inf")  # earlier than any time, so a token is due

    def get(self):
        raise NotImplementedError
