from datetime import UTC, datetime, timedelta

from airflow.sdk.log import mask_secret


class TimedToken:
    def __init__(self, fetch):
        self.fetch, self.answer, self.asked_at = fetch, None, None

    def is_due(self):
        life = timedelta(seconds=self.answer.get("expires_in", 300))
        return datetime.now(UTC) - self.asked_at > max(life * 0.9, life - timedelta(minutes=1))

    def get(self):
        if self.answer is None or self.is_due():
            self.asked_at = datetime.now(UTC)
            self.answer = self.fetch()
            mask_secret(self.answer["access_token"])
        return self.answer["access_token"]
