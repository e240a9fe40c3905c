"""The trigger behind a deferred NotionRowSensor."""

import asyncio
from collections.abc import AsyncIterator

from airflow.triggers.base import BaseTrigger, TriggerEvent

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Json
from hooklab_provider.hooks.notion import NotionHook


def look(hook: NotionHook, data_source_id: str, filter: Json | None) -> tuple[str | None, float]:
    """Ask once. Returns a matching row's id, if there is one, and how long Notion asked us to stay away."""
    try:
        row = next(hook.iter_rows(data_source_id, filter, page_size=1), None)
    except Exception as error:
        if not hook.may_repeat(error, safe=True):
            raise
        hook.log.warning("Could not look this time. %s", error)
        return None, getattr(error, "retry_after", None) or 0
    return (row["id"] if row else None), 0


class NotionRowTrigger(BaseTrigger):
    """Fires with {"page_id": ...} once a row matches, or with {"error": ...} if Notion refuses for good."""

    def __init__(self, http_conn_id: str, data_source_id: str, filter: Json | None, poke_interval: float) -> None:
        super().__init__()
        self.http_conn_id, self.data_source_id = http_conn_id, data_source_id
        self.filter, self.poke_interval = filter, poke_interval

    def serialize(self) -> tuple[str, Json]:
        names = ("http_conn_id", "data_source_id", "filter", "poke_interval")
        return f"{type(self).__module__}.{type(self).__qualname__}", {name: getattr(self, name) for name in names}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        # The hook blocks, so each request gets a thread. With one attempt it never sleeps there: waiting happens here.
        hook = NotionHook(self.http_conn_id, attempts=1)
        while True:
            try:
                page_id, pause = await asyncio.to_thread(look, hook, self.data_source_id, self.filter)
            except ApiError as error:
                told = {"text": str(error), "status": error.status, "message": error.message, "code": error.code}
                yield TriggerEvent({"error": told})
                return
            if page_id:
                yield TriggerEvent({"page_id": page_id})
                return
            await asyncio.sleep(max(self.poke_interval, pause))
