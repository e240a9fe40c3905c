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
        raise NotImplementedError

    async def run(self):
        raise NotImplementedError
