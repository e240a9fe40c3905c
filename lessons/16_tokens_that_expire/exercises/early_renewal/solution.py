import time

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch = fetch
        self.token = None
        self.renew_at = float("-inf")  # earlier than any time, so a token is due

    def get(self):
        asked_at = time.monotonic()
        if asked_at >= self.renew_at:
            body = self.fetch()
            mask_secret(body["access_token"])
            lifetime = float(body.get("expires_in", 300))
            self.token = body["access_token"]
            self.renew_at = asked_at + lifetime - min(60, lifetime / 10)
        return self.token
