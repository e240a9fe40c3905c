import asyncio

from airflow.providers.http.hooks.http import HttpHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()
        self.given = dict(report_id=report_id, http_conn_id=http_conn_id, poke_interval=poke_interval)

    def serialize(self):
        return "__main__.ReportTrigger", self.given

    def look(self):
        hook = HttpHook("GET", self.given["http_conn_id"])
        headers = {"Authorization": "Bearer " + hook.get_connection(hook.http_conn_id).password}
        endpoint = f"/v1/reports/{self.given['report_id']}"
        response = hook.run(endpoint, headers=headers, extra_options={"check_response": False})
        if response.status_code == 429 or response.status_code >= 500:
            return {"state": "running"}
        return response.json() if response.ok else {"state": "error", "status": response.status_code}

    async def run(self):
        while (report := await asyncio.to_thread(self.look))["state"] == "running":
            await asyncio.sleep(self.given["poke_interval"])
        yield TriggerEvent(report)
