import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from airflow.sdk import Connection, Variable

from hooklab_provider.hooks.base import JsonApiHook

INSERT = """
    INSERT OR REPLACE INTO readings (station, day, temp_c, loaded_at)
    VALUES (?, ?, ?, ?)
"""


class ReadingsLoad:
    def __init__(self, conn_id):
        self.conn_id = conn_id

    def fetch(self, country, day):
        raise NotImplementedError

    def run(self, day):
        hook = JsonApiHook(self.conn_id)
        query = {"country": Variable.get("country"), "limit": 100}  # none has more
        path = Connection.get("warehouse").host
        with closing(sqlite3.connect(path)) as warehouse, warehouse:  # commits, closes
            for station in hook.request("GET", "v1/stations", params=query)["stations"]:
                params = {"station": station["id"], "date": day}
                reading = hook.request("GET", "v1/readings", params=params)
                loaded_at = datetime.now(UTC).isoformat()
                row = (station["id"], day, reading["temp_c"], loaded_at)
                warehouse.execute(INSERT, row)
