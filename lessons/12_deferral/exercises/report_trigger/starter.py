import asyncio

from airflow.providers.http.hooks.http import HttpAsyncHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()

    def serialize(self):
        raise NotImplementedError

    async def run(self):
        raise NotImplementedError
