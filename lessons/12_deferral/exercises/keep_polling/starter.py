import asyncio

from airflow.providers.http.hooks.http import HttpAsyncHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class PollingTrigger(BaseTrigger):
    def __init__(self, report_id, poke_interval):
        super().__init__()
        self.report_id = report_id
        self.poke_interval = poke_interval

    def serialize(self):
        path = f"{type(self).__module__}.{type(self).__qualname__}"
        return path, {"report_id": self.report_id, "poke_interval": self.poke_interval}

    async def _report(self):
        endpoint = f"v1/reports/{self.report_id}"
        async with HttpAsyncHook("GET", "weather").session() as session:
            response = await session.run(endpoint, extra_options={"timeout": 10})
            return await response.json()

    async def run(self):
        report = await self._report()
        yield TriggerEvent(report)
