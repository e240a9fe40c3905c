from datetime import UTC, datetime, timedelta

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch, self.body, self.asked_at = fetch, None, None

    def is_due(self):
        lifetime = timedelta(seconds=self.body.get("expires_in", 300))
        return datetime.now(UTC) - self.asked_at > max(lifetime * 0.9, lifetime - timedelta(minutes=1))

    def get(self):
        if self.body is None or self.is_due():
            self.asked_at = datetime.now(UTC)
            self.body = self.fetch()
            mask_secret(self.body["access_token"])
        return self.body["access_token"]
