"""A sensor that waits for a row in Notion."""

import time
from datetime import datetime, timedelta
from typing import Any

from airflow.sdk import BaseSensorOperator, PokeReturnValue, conf, timezone
from airflow.sdk.exceptions import AirflowRescheduleException, AirflowSensorTimeout, AirflowSkipException

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.triggers.notion import NotionRowTrigger, look


class NotionRowSensor(BaseSensorOperator):
    """Waits until a data source has a row that matches the filter, and returns that row's page id.

    It ends the same way whether it pokes, reschedules or defers: a rate limit or an outage means
    "not yet", any other error fails the task, and `soft_fail` skips it only when time runs out.
    With `deferrable=True` it defers even if the row is there already, so that a worker never waits on Notion.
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
        self._started: datetime | None = None
        self._not_before: datetime | None = None  # when Notion wants to hear from us again

    def execute(self, context: Any) -> Any:
        if self.deferrable:
            trigger = NotionRowTrigger(
                self.http_conn_id, self.data_source_id, self.filter, self.poke_interval, self.silent_fail
            )
            self.defer(trigger=trigger, method_name="execute_complete", timeout=timedelta(seconds=self.timeout))
        first_poke = context["ti"].get_first_reschedule_date(context) if self.reschedule else None
        self._started = first_poke or timezone.utcnow()
        try:
            return super().execute(context)
        except AirflowRescheduleException as later:
            later.reschedule_date = max(later.reschedule_date, self._not_before or later.reschedule_date)
            raise

    def poke(self, context: Any) -> PokeReturnValue:
        page_id, pause = look(self.http_conn_id, self.data_source_id, self.filter)
        if pause:
            self._stay_away(pause)
        return PokeReturnValue(is_done=page_id is not None, xcom_value=page_id)

    def _stay_away(self, seconds: float) -> None:
        now = timezone.utcnow()
        if seconds > self.timeout - (now - (self._started or now)).total_seconds():
            raise AirflowSensorTimeout(f"Notion asks for a pause of {seconds:g} s, which would outlast the timeout.")
        if self.reschedule:
            self._not_before = now + timedelta(seconds=seconds)
        else:
            time.sleep(seconds)

    def resume_execution(self, next_method: str, next_kwargs: Json | None, context: Any) -> Any:
        """Resume after a deferral, and let only a timeout skip the task.

        Under `soft_fail`, Airflow skips a resumed sensor for a refusal or a crashed trigger too. Undo that.
        """
        try:
            return super().resume_execution(next_method, next_kwargs, context)
        except AirflowSkipException as skip:
            if self.soft_fail and skip.__cause__ and not isinstance(skip.__cause__, AirflowSensorTimeout):
                raise skip.__cause__ from None
            raise

    def execute_complete(self, context: Any, event: Json) -> str:
        if "error" in event:
            raise ApiError(**event["error"])
        return str(event["page_id"])
