import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from unittest.mock import patch

from hooklab.checking.trial import brief

NAME = "ReadingsLoad"


def check(t, ReadingsLoad):
    file, country = t.folder / "warehouse.db", t.word()
    t.connection("warehouse", conn_type="sqlite", host=str(file))
    conn_id = t.connection(t.word(), host=t.url("weather"), password=t.weather.token)
    with closing(sqlite3.connect(file)) as warehouse, patch.dict(os.environ, AIRFLOW_VAR_COUNTRY=country):
        warehouse.execute("CREATE TABLE readings (station, day, temp_c, loaded_at)")
        fetching(t, ReadingsLoad(conn_id), conn_id)
        running(t, ReadingsLoad(conn_id), country, warehouse)


def fetching(t, load, conn_id):
    country, day = t.word(), t.day().isoformat()
    stations = [t.station() for _ in range(6)]  # more than a page of the default size
    for station in stations:
        station["country"] = country
    pairs = load.fetch(country, day)
    for name in t.lookups:
        message = f"`fetch` looked up `{name}`, and should need only the API's connection. Leave that to `run`."
        t.expect(name == conn_id, "looks up only the API's connection in fetch", message)
    message = f"`fetch` returned `{brief(pairs)}`. Return a list, so that the requests are over before `run` writes."
    t.expect(isinstance(pairs, list), "returns a list", message)
    wanted = [(station["id"], t.weather.reading(station["id"], day)["temp_c"]) for station in stations]
    message = (
        f"`fetch` returned `{brief(pairs, 90)}`. It should hold just the id and temperature of that country's "
        f"{len(wanted)} stations on that day, beginning `{wanted[0]}`. A time would differ on each replay."
    )
    t.expect(pairs == wanted, "gets each station's temperature", message)

    for status in (403, 404):
        t.weather.fail_next(status, only="/v1/readings")
        pairs, error = t.attempt(lambda: load.fetch(country, day))
        message = f"A reading got a {status}, and `fetch` returned `{brief(pairs)}`. Let the error propagate."
        t.expect(error, "lets an API error propagate", message)


def running(t, load, country, warehouse):
    day, pairs = t.day().isoformat(), sorted((t.word(), t.random.randrange(30)) for _ in range(3))
    calls = []

    def fetch(country, day):
        calls.append((country, day))
        if len(calls) == 1:
            raise ConnectionError("The API is down.")
        return list(pairs)

    def table():
        return warehouse.execute("SELECT * FROM readings ORDER BY station").fetchall()

    load.fetch = fetch
    t.wire.clear()
    _, error = t.attempt(lambda: load.run(day))
    if error and not calls:
        raise error
    message = "`run` sent a request of its own, which no audit would see. Get the readings from `self.fetch`."
    if t.wire:
        t.fail("sends no request from run", message)
    message = (
        f"`run` should call `self.fetch({country!r}, {day!r})`, with the Variable's country. Its calls: `{calls}`."
    )
    t.expect(calls == [(country, day)], "calls fetch once", message)
    message = "`fetch` raised, and `run` continued. Let the error propagate, and write nothing."
    t.expect(error and not table(), "writes nothing if fetch raises", message)

    began = datetime.now(UTC).isoformat()
    load.run(day)
    t.expect(len(calls) == 2, "calls fetch once", f"One `run` called `fetch` {len(calls) - 1} times. Keep its result.")
    rows, wanted = [row[:3] for row in table()], [(station, day, temp_c) for station, temp_c in pairs]
    message = f"The table holds `{brief(rows)}`, and should hold `{brief(wanted)}`. Write every pair, and commit."
    t.expect(rows == wanted, "saves every reading", message)
    ended = datetime.now(UTC).isoformat()
    message = "`loaded_at` should still be the time of the load, as `datetime.now(UTC).isoformat()` gives it."
    t.expect(all(began <= str(row[3]) <= ended for row in table()), "sets loaded_at", message)
