import asyncio

from airflow.providers.http.hooks.http import HttpAsyncHook
from airflow.triggers.base import BaseTrigger, TriggerEvent


class ReportTrigger(BaseTrigger):
    def __init__(self, report_id, http_conn_id, poke_interval):
        super().__init__()
        self.report_id = report_id
        self.http_conn_id = http_conn_id
        self.poke_interval = poke_interval

    def serialize(self):
        path = f"{type(self).__module__}.{type(self).__qualname__}"
        names = ("report_id", "http_conn_id", "poke_interval")
        return path, {name: getattr(self, name) for name in names}

    async def run(self):
        while (outcome := await self._look()) is None:
            await asyncio.sleep(self.poke_interval)
        yield TriggerEvent(outcome)

    async def _look(self):
        hook = HttpAsyncHook("GET", self.http_conn_id)
        token = (await hook.aget_connection(self.http_conn_id)).password
        async with hook.session() as session:
            response = await session.run(
                f"v1/reports/{self.report_id}",
                headers={"Authorization": f"Bearer {token}"},
                extra_options={"timeout": 10, "check_response": False},
            )
            if response.status == 429 or response.status >= 500:
                return None
            if response.status >= 400:
                return {"state": "error", "status": response.status}
            report = await response.json()
        return None if report["state"] == "running" else report
