"""All the SQL of a load. It runs on SQLite and PostgreSQL. Another dialect may need its own `_upsert` and `_create`."""

import re
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from your_provider import Json
from your_provider.hooks.responses import encoded

WATERMARKS = "load_watermarks"  # one row for each table, in the same schema
WATERMARK_COLUMNS = {"table_name": "VARCHAR(255)", "source": "VARCHAR(64)", "watermark": "VARCHAR(64)"}
VALUE = "\0"  # stands for the driver's placeholder, since no name can hold it
WHOLE = re.compile(r"(BIG|SMALL)?INT(EGER)?\b", re.IGNORECASE)
EXACT = re.compile(r"^(NUMERIC|DECIMAL)\b *(\(.*?\))?", re.IGNORECASE)


@dataclass
class Table:
    """A table and its watermark. After `begin`, nothing is kept until `commit`, which keeps both together."""

    connection: Any  # of any DB-API driver, with autocommit off
    name: str
    columns: dict[str, str]
    key: str
    schema: str | None = None
    placeholder: str = "?"
    quotes: str = '"{}"'

    def begin(self, source: str) -> datetime | None:
        """Wait for any other load of this table, then return its watermark, or None if it needs a full load."""
        self.cursor = self.connection.cursor()
        self._create(WATERMARKS, WATERMARK_COLUMNS, "table_name")
        self.connection.commit()
        # This write locks the row until the commit. Without it, a slower run could put old rows over newer ones.
        self._upsert(WATERMARKS, ["table_name"], "table_name", [[self.name]])
        self._create(self.name, self.columns, self.key)
        self.cursor.execute(f"SELECT 1 FROM {self._table(self.name)} LIMIT 1")
        if not self.cursor.fetchall():
            return None  # a watermark means nothing for a table that was dropped or emptied
        sql = f"SELECT watermark FROM {self._table(WATERMARKS)} WHERE table_name = {VALUE} AND source = {VALUE}"
        self.cursor.execute(self._for_driver(sql), [self.name, source])
        found = self.cursor.fetchall()
        return datetime.fromisoformat(found[0][0]) if found else None

    def upsert(self, records: list[Json]) -> None:
        rows = [[self._value(record, column) for column in self.columns] for record in records]
        self._upsert(self.name, list(self.columns), self.key, rows)

    def delete(self, records: list[Json]) -> None:
        sql = f"DELETE FROM {self._table(self.name)} WHERE {self._quoted(self.key)} = {VALUE}"
        self.cursor.executemany(self._for_driver(sql), [[self._value(record, self.key)] for record in records])

    def commit(self, source: str, watermark: datetime) -> None:
        self._upsert(WATERMARKS, list(WATERMARK_COLUMNS), "table_name", [[self.name, source, watermark.isoformat()]])
        self.connection.commit()

    def _value(self, record: Json, column: str) -> Any:
        """A field as the driver takes it. A number goes as text, so that it never passes through a float."""
        value = record.get(column)
        if value is None and column == self.key:
            raise ValueError(f"A record has no {column!r}, which is the key. Its fields are {list(record)}.")
        if isinstance(value, dict | list):
            return encoded(value).decode()
        if type(value) not in (int, Decimal):
            return value
        if not WHOLE.match(self.columns[column]):
            return f"{Decimal(value):f}"
        if value != int(value):
            raise ValueError(f"The column {column!r} is for whole numbers, and got a fraction. Make it NUMERIC.")
        return int(value)

    def _create(self, table: str, columns: dict[str, str], key: str) -> None:
        if isinstance(self.connection, sqlite3.Connection):  # whose NUMERIC is a float
            columns = {name: EXACT.sub("TEXT ", kind) for name, kind in columns.items()}
        parts = [f"{self._quoted(name)} {kind}" for name, kind in columns.items()]
        parts.append(f"PRIMARY KEY ({self._quoted(key)})")
        self.cursor.execute(f"CREATE TABLE IF NOT EXISTS {self._table(table)} ({', '.join(parts)})")

    def _upsert(self, table: str, columns: list[str], key: str, rows: list[list[Any]]) -> None:
        names = [self._quoted(column) for column in columns]
        updates = ", ".join(f"{name} = excluded.{name}" for name in names)
        sql = f"""
            INSERT INTO {self._table(table)} ({", ".join(names)}) VALUES ({", ".join([VALUE] * len(names))})
            ON CONFLICT ({self._quoted(key)}) DO UPDATE SET {updates}
        """
        self.cursor.executemany(self._for_driver(sql), rows)

    def _table(self, name: str) -> str:
        return f"{self._quoted(self.schema)}.{self._quoted(name)}" if self.schema else self._quoted(name)

    def _quoted(self, name: str) -> str:
        """A name that is never read as SQL, whatever it holds."""
        closing = self.quotes[-1]
        return self.quotes.format(name.replace(closing, closing * 2))

    def _for_driver(self, sql: str) -> str:
        if self.placeholder == "%s":
            sql = sql.replace("%", "%%")  # one in a name is no placeholder
        return sql.replace(VALUE, self.placeholder)
