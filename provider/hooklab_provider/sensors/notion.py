"""A sensor that waits for a row in Notion."""

from datetime import timedelta
from typing import Any

from airflow.sdk import BaseSensorOperator, PokeReturnValue, conf

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Json
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.triggers.notion import NotionRowTrigger, look


class NotionRowSensor(BaseSensorOperator):
    """Waits until a data source has a row that matches the filter, and returns that row's page id.

    It behaves the same whether it pokes, reschedules or defers: a rate limit or an outage means
    "not yet", and any other error fails the task. With `deferrable=True` it defers even if the row
    is there already, so that a worker never waits on Notion.
    """

    template_fields = ("data_source_id", "filter", "http_conn_id")
    template_fields_renderers = {"filter": "json"}

    def __init__(
        self,
        *,
        data_source_id: str,
        filter: Json | None = None,
        http_conn_id: str = NotionHook.default_conn_name,
        deferrable: bool = conf.getboolean("operators", "default_deferrable", fallback=False),
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.data_source_id = data_source_id
        self.filter = filter
        self.http_conn_id = http_conn_id
        self.deferrable = deferrable

    def poke(self, context: Any) -> PokeReturnValue:
        page_id, pause = look(NotionHook(self.http_conn_id, attempts=1), self.data_source_id, self.filter)
        self.poke_interval = max(self.poke_interval, pause)
        return PokeReturnValue(is_done=page_id is not None, xcom_value=page_id)

    def execute(self, context: Any) -> Any:
        if not self.deferrable:
            return super().execute(context)
        trigger = NotionRowTrigger(self.http_conn_id, self.data_source_id, self.filter, self.poke_interval)
        self.defer(trigger=trigger, method_name="execute_complete", timeout=timedelta(seconds=self.timeout))

    def execute_complete(self, context: Any, event: Json) -> str:
        if "error" in event:
            raise ApiError(**event["error"])
        return str(event["page_id"])
