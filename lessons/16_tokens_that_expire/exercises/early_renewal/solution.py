import time

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch = fetch
        self.token = None
        self.renew_at = float("-inf")

    def get(self):
        asked_at = time.monotonic()
        if asked_at >= self.renew_at:
            answer = self.fetch()
            mask_secret(answer["access_token"])
            life = float(answer.get("expires_in", 300))
            self.token = answer["access_token"]
            self.renew_at = asked_at + life - min(60, life / 10)
        return self.token
