import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

from airflow.providers.common.sql.sensors.sql import SqlSensor
from airflow.providers.sqlite.hooks.sqlite import SqliteHook

from .. import _sensors

NAME = "closed_sensor"


def stock(t, depots, closed, day, new):
    """A database in which `closed` have a row for the day, and every depot but `new` has one on either side of it."""
    path = t.folder / f"{t.word()}.db"
    rows = [(depot, str(day + timedelta(days=shift)), 2) for shift in (-1, 1) for depot in depots if depot != new]
    rows += [(depot, str(day), late_vans) for late_vans, depot in enumerate(closed)]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE depots (name TEXT PRIMARY KEY)")
        db.execute("CREATE TABLE closings (depot TEXT, day TEXT, late_vans INTEGER)")
        db.executemany("INSERT INTO depots VALUES (?)", [(depot,) for depot in depots])
        db.executemany("INSERT INTO closings VALUES (?, ?, ?)", rows)
    t.connection("depot_db", conn_type="sqlite", host=str(path))


def poke(t, closed_sensor, day):
    """Run the sensor for one poke. Returns its task, and what to say if it should have been ready and was not."""
    get_records, said = SqliteHook.get_records, []

    def noted(hook, sql, parameters=None):
        rows = get_records(hook, sql, parameters)
        if str(day) not in f"{sql} {parameters}":
            said.append(f"Your query does not use the run's logical date, {day}.")
        elif not rows:
            said.append("Your query returned no rows.")
        else:
            said.append(f"The first value of your query's first row was `{rows[0][0]!r:.60}`.")
        return rows

    with patch.object(SqliteHook, "get_records", noted):
        task = _sensors.poke_once(t, *_sensors.build(t, closed_sensor, SqlSensor), **_sensors.dated(day))
    return task, said[-1] if said else ""


def check(t, closed_sensor):
    a, b, c, d, new = (t.word().title() for _ in range(5))
    sold = f"{d} East"
    for depots, closed, story in (
        ([a, b], [a, b], "Both depots had closed, one with late vans and one with none"),
        ([a, b, c], [], "No depot had closed on the run's day, though all had on other days"),
        ([a, b, c, d], [a, b, b, d], "One of four depots had not closed, and another had closed twice"),
        ([a, b, new], [a, b], "Two depots had closed, and a new one, with no rows on any day, had not"),
        ([a, b, c, d], [a, b, c, sold], "One of four depots had not closed, and a sold depot had"),
        ([a, b, c, d, new], [new, d, c, b, a, a, sold], "All five depots had closed, one twice, as had a sold one"),
    ):
        t.fresh()
        day = t.day()
        stock(t, depots, closed, day, new)
        task, why = poke(t, closed_sensor, day)
        if task.exception and not _sensors.still_waiting(task):
            raise task.exception
        if set(depots) <= set(closed):
            t.expect(
                task.state == "success",
                "succeeds when all have closed",
                f'{story}, and your sensor said "not yet". {why}',
            )
        elif task.state == "success":
            t.fail("waits for every depot", f"{story}. Your sensor succeeded too early.")
