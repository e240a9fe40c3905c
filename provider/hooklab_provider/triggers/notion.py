"""The trigger behind a deferred NotionRowSensor."""

import asyncio
from collections.abc import AsyncIterator

from airflow.triggers.base import BaseTrigger, TriggerEvent

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.notion import NotionHook


def look(http_conn_id: str, data_source_id: str, filter: Json | None) -> tuple[str | None, float]:
    """Ask once. Returns a matching row's id, if there is one, and how long Notion asked us to stay away."""
    hook = NotionHook(http_conn_id, attempts=1)  # a new one each time, so that a rotated token is picked up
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

    def __init__(
        self,
        http_conn_id: str,
        data_source_id: str,
        filter: Json | None,
        poke_interval: float,
        silent_fail: bool = False,
    ) -> None:
        super().__init__()
        self.http_conn_id = http_conn_id
        self.data_source_id = data_source_id
        self.filter = filter
        self.poke_interval = poke_interval
        self.silent_fail = silent_fail

    def serialize(self) -> tuple[str, Json]:
        names = ("http_conn_id", "data_source_id", "filter", "poke_interval", "silent_fail")
        return f"{type(self).__module__}.{type(self).__qualname__}", {name: getattr(self, name) for name in names}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        # The hook blocks, so each request gets a thread. With one attempt it never sleeps there: waiting happens here.
        while True:
            try:
                page_id, pause = await asyncio.to_thread(look, self.http_conn_id, self.data_source_id, self.filter)
            except Exception as error:
                if self.silent_fail:
                    self.log.error("Could not look this time. %s", error)
                    page_id, pause = None, 0
                elif isinstance(error, ApiError):
                    yield TriggerEvent({"error": {"text": str(error), **vars(error)}})
                    return
                else:
                    raise
            if page_id:
                yield TriggerEvent({"page_id": page_id})
                return
            await asyncio.sleep(max(self.poke_interval, pause))
