"""Operators for Notion. Template single values inside a filter or properties dict, never the JSON text of one."""

from typing import Any

from airflow.sdk import BaseOperator

from hooklab_provider.hooks.base import Json
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


class NotionQueryOperator(BaseOperator):
    """Returns a data source's matching rows as plain values. They all go to XCom, so keep the result small.

    :param columns: the columns to return; by default, all. Either way, long cells are fetched whole.
    :param id_key: also put each row's page id under this key. The task fails if a returned column has that name.
    """

    template_fields = ("data_source_id", "filter", "sorts", "columns", "http_conn_id")
    template_fields_renderers = {"filter": "json", "sorts": "json"}

    def __init__(
        self,
        *,
        data_source_id: str,
        filter: Json | None = None,
        sorts: list[Json] | None = None,
        columns: list[str] | None = None,
        id_key: str | None = None,
        http_conn_id: str = NotionHook.default_conn_name,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.data_source_id = data_source_id
        self.filter = filter
        self.sorts = sorts
        self.columns = columns
        self.id_key = id_key
        self.http_conn_id = http_conn_id

    def execute(self, context: Any) -> list[Json]:
        hook, rows = NotionHook(self.http_conn_id), []
        for page in hook.iter_rows(self.data_source_id, self.filter, self.sorts):
            row = plain_values(hook.whole_row(page, self.columns))
            if self.id_key is not None:
                if self.id_key in row:
                    raise ValueError(f"The id_key {self.id_key!r} is also a column's name. Choose another key.")
                row[self.id_key] = page["id"]
            rows.append(row)
        return rows


class NotionUpdatePageOperator(BaseOperator):
    """Sets some of a page's properties, and returns its id. It is safe to retry."""

    template_fields = ("page_id", "properties", "http_conn_id")
    template_fields_renderers = {"properties": "json"}

    def __init__(
        self, *, page_id: str, properties: Json, http_conn_id: str = NotionHook.default_conn_name, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.page_id = page_id
        self.properties = properties
        self.http_conn_id = http_conn_id

    def execute(self, context: Any) -> str:
        return str(NotionHook(self.http_conn_id).update_page(self.page_id, self.properties)["id"])
