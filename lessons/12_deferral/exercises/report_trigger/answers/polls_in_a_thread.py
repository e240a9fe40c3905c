import asyncio
import time

from airflow.providers.http.hooks.http import HttpHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()
        self.given = dict(report_id=report_id, http_conn_id=http_conn_id, poke_interval=poke_interval)

    def serialize(self):
        return "__main__.ReportTrigger", self.given

    def wait(self, report_id, http_conn_id, poke_interval):
        hook = HttpHook("GET", http_conn_id)
        session = hook.get_conn()
        session.headers["Authorization"] = "Bearer " + hook.get_connection(http_conn_id).password
        while True:
            response = session.get(hook.url_from_endpoint(f"v1/reports/{report_id}"), timeout=10)
            if response.ok and response.json()["state"] in ("done", "failed"):
                return response.json()
            if 400 <= response.status_code < 500 and response.status_code != 429:
                return {"state": "error", "status": response.status_code}
            time.sleep(poke_interval)

    async def run(self):
        yield TriggerEvent(await asyncio.to_thread(self.wait, **self.given))
