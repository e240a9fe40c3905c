"""An incremental load: each run asks the API only for what has changed since the last one."""

import hashlib
import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from airflow.providers.common.sql.hooks.sql import DbApiHook
from airflow.sdk import BaseOperator, Context

from your_provider import Json
from your_provider.hooks.api import YourApiHook
from your_provider.tables import Table

BATCH = 100  # records written at a time


class LoadTableOperator(BaseOperator):
    """Keeps a SQL table equal to a list of the API's. It is safe to stop at any point, and to run again.

    :param endpoint: the list's path.
    :param table: the table's name. It is made if it is missing.
    :param columns: the SQL type of each field to keep. Use NUMERIC for an amount with a fraction.
    :param key: the column that tells one record from another.
    :param query: the first page's query.
    :param sql_conn_id: the connection of the database.
    :param sqlite_file: in place of `sql_conn_id`, the path of a SQLite database. It is made if it is missing.
    :param schema: the table's schema, if not the connection's default.
    :param overlap: how far before the watermark to begin. It must cover the longest that a change can take to appear
        in the list, and any difference between the API's clocks.
    """

    template_fields = ("endpoint", "query", "http_conn_id", "sql_conn_id", "sqlite_file")

    def __init__(
        self,
        *,
        endpoint: str,
        table: str,
        columns: dict[str, str],
        key: str = "id",
        query: Json | None = None,
        sql_conn_id: str | None = None,
        sqlite_file: str | None = None,
        schema: str | None = None,
        overlap: timedelta = timedelta(minutes=10),
        http_conn_id: str = "your_api_default",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if (sql_conn_id is None) == (sqlite_file is None):
            raise ValueError("Give either sql_conn_id or sqlite_file.")
        if key not in columns:
            raise ValueError(f"The key {key!r} must be one of the columns.")
        if overlap < timedelta(0):
            raise ValueError("A negative overlap would skip changes.")
        self.endpoint = endpoint
        self.table = table
        self.columns = columns
        self.key = key
        self.query = query
        self.sql_conn_id = sql_conn_id
        self.sqlite_file = sqlite_file
        self.schema = schema
        self.overlap = overlap
        self.http_conn_id = http_conn_id

    def execute(self, context: Context) -> dict[str, int]:
        hook = YourApiHook(
            self.http_conn_id,
            decimals=True,  # a float would round 99999999999999.99, and a Decimal keeps the API's digits
        )
        counts = {"upserted": 0, "deleted": 0}
        table, source = self._open_table(), self._source()
        with closing(table.connection):  # to close without a commit undoes the whole run
            watermark = table.begin(source)
            since = watermark - self.overlap if watermark else None
            self.log.info("Loading %s", f"the changes since {since}" if since else "every record")
            began = hook.now()  # before the read, so that the next run gets whatever changes during it
            changes = hook.iter_changes(self.endpoint, self.query, since)
            while batch := list(islice(changes, BATCH)):
                for is_deleted, neighbours in groupby(batch, key=lambda change: change[1]):  # in the API's order
                    records = [record for record, _ in neighbours]
                    write = table.delete if is_deleted else table.upsert
                    write(records)
                    counts["deleted" if is_deleted else "upserted"] += len(records)
            table.commit(source, began)
        return counts

    def _source(self) -> str:
        """What the watermark is true of. If any of it changes, the next load is a full one."""
        parts = [self.http_conn_id, self.endpoint, self.query, self.columns]
        return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()

    def _open_table(self) -> Table:
        layout = self.table, self.columns, self.key, self.schema
        if self.sqlite_file:
            Path(self.sqlite_file).parent.mkdir(parents=True, exist_ok=True)
            return Table(sqlite3.connect(self.sqlite_file, timeout=60), *layout)
        database = DbApiHook.get_hook(self.sql_conn_id)
        if not isinstance(database, DbApiHook):
            raise ValueError(f"The connection {self.sql_conn_id!r} is not of a SQL database's type.")
        connection = database.get_conn()
        if database.supports_autocommit:
            database.set_autocommit(connection, False)
        return Table(connection, *layout, database.placeholder, database.escape_word_format)
