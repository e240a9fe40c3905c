"""Operators for Amplitude's Taxonomy API."""

from typing import Any

from airflow.sdk import BaseOperator

from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook, Outcome


class AmplitudeUpsertEventTypeOperator(BaseOperator):
    """Makes an event type exist with this description and category, and returns what that took. It is safe to retry.

    :param event_type: the name, exactly as the app sends it.
    :param description: None leaves it alone, and "" erases it.
    :param category: created if it is missing. None leaves it alone.
    :param http_conn_id: an `amplitude` or `http` connection.
    """

    template_fields = ("event_type", "description", "category", "http_conn_id")

    def __init__(
        self,
        *,
        event_type: str,
        description: str | None = None,
        category: str | None = None,
        http_conn_id: str = AmplitudeTaxonomyHook.default_conn_name,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.event_type = event_type
        self.description = description
        self.category = category
        self.http_conn_id = http_conn_id

    def execute(self, context: Any) -> Outcome:
        hook = AmplitudeTaxonomyHook(self.http_conn_id)
        return hook.upsert_event_type(self.event_type, self.description, category=self.category)
