import asyncio
import json

from airflow.providers.http.hooks.http import HttpAsyncHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


async def fetch(conn_id, endpoint):  # the same as in the lesson
    hook = HttpAsyncHook("GET", conn_id)
    connection = await hook.aget_connection(conn_id)
    headers = {"Authorization": f"Bearer {connection.password}"}
    options = {"timeout": 10, "check_response": False}
    async with hook.session() as session:
        response = await session.run(endpoint, headers=headers, extra_options=options)
        return response.status, await response.text()


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()
        self.report_id = report_id
        self.http_conn_id = http_conn_id
        self.poke_interval = poke_interval

    def serialize(self):
        path = f"{type(self).__module__}.{type(self).__qualname__}"
        return path, {
            "report_id": self.report_id,
            "http_conn_id": self.http_conn_id,
            "poke_interval": self.poke_interval,
        }

    async def run(self):
        endpoint = f"v1/reports/{self.report_id}"
        while True:
            status, body = await fetch(self.http_conn_id, endpoint)
            if status == 429 or status >= 500:
                self.log.warning("No report this time: %s", status)
            elif status >= 400:
                outcome = {"state": "error", "status": status}
                break
            else:
                outcome = json.loads(body)
                if outcome["state"] != "running":
                    break
            await asyncio.sleep(self.poke_interval)
        yield TriggerEvent(outcome)
