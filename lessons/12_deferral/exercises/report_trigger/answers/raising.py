from asyncio import sleep

import aiohttp
from airflow.exceptions import AirflowException
from airflow.providers.http.hooks.http import HttpAsyncHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()
        self.id, self.conn, self.pause = report_id, http_conn_id, poke_interval

    def serialize(self):
        arguments = dict(report_id=self.id, http_conn_id=self.conn, poke_interval=self.pause)
        return f"{__name__}.ReportTrigger", arguments

    async def run(self):
        hook = HttpAsyncHook("GET", self.conn)
        headers = {"Authorization": f"Bearer {(await hook.aget_connection(self.conn)).password}"}
        while True:
            try:
                async with aiohttp.ClientSession() as session:
                    response = await hook.run(session, f"v1/reports/{self.id}", headers=headers)
                    report = await response.json()
                if report["state"] in ("done", "failed"):
                    break
            except AirflowException as error:
                if (status := int(str(error)[:3])) < 500 and status != 429:
                    report = {"state": "error", "status": status}
                    break
            await sleep(self.pause)
        yield TriggerEvent(report)
