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
        hook, pairs = JsonApiHook(self.conn_id), []
        query = {"country": country, "limit": 100}  # no country has more
        for station in hook.request("GET", "v1/stations", params=query)["stations"]:
            params = {"station": station["id"], "date": day}
            reading = hook.request("GET", "v1/readings", params=params)
            pairs.append((station["id"], reading["temp_c"]))
        return pairs

    def run(self, day):
        pairs = self.fetch(Variable.get("country"), day)
        loaded_at = datetime.now(UTC).isoformat()
        path = Connection.get("warehouse").host
        with closing(sqlite3.connect(path)) as warehouse, warehouse:  # commits, closes
            for station, temp_c in pairs:
                warehouse.execute(INSERT, (station, day, temp_c, loaded_at))
