import sqlite3
from contextlib import closing
from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from . import _sensors


def stock(t, depots, closed, day):
    """A database in which `closed` have a row for the day, and every depot has one for the days on either side."""
    path = t.folder / f"{t.word()}.db"
    rows = [(depot, str(day + timedelta(days=shift)), 2) for shift in (-1, 1) for depot in depots]
    rows += [(depot, str(day), 0) for depot in closed]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE depots (name TEXT PRIMARY KEY)")
        db.execute("CREATE TABLE closings (depot TEXT, day TEXT, late_vans INTEGER)")
        db.executemany("INSERT INTO depots VALUES (?)", [(depot,) for depot in depots])
        db.executemany("INSERT INTO closings VALUES (?, ?, ?)", rows)
    t.connection("depot_db", conn_type="sqlite", host=str(path))


def check(t, closed_sensor):
    from airflow.providers.common.sql.sensors.sql import SqlSensor

    a, b, c, d, e, sold = (t.word().title() for _ in range(6))
    for depots, closed, story in (
        ([a, b], [a, b], "Both depots had closed, with 0 late vans"),
        ([a, b, c], [], "No depot had closed on the run's day, though all had on other days"),
        ([a, b, c, d], [a, b, b, d], "One of four depots had not closed, and another had closed twice"),
        ([a, b, c, d], [a, b, c, sold], "One of four depots had not closed, and a sold depot had"),
        ([a, b, c, d, e], [e, d, c, b, a, a, sold], "All five depots had closed, one of them twice, as had a sold one"),
    ):
        t.fresh()
        day = t.day()
        stock(t, depots, closed, day)
        task = _sensors.poke_once(t, *_sensors.build(t, closed_sensor, SqlSensor), str(day))
        if task.exception and not _sensors.still_waiting(task):
            raise task.exception
        if set(depots) <= set(closed):
            t.expect(
                task.state == "success",
                "succeeds when all have closed",
                f'{story}, and your sensor said "not yet". For the run\'s day, {day}, the first value of the first '
                "row should then be true, and `0` is not.",
            )
        else:
            t.expect(task.state != "success", "waits for every depot", f"{story}. Your sensor succeeded too early.")


SQL = """SELECT count(*) = 0 FROM depots
    WHERE name NOT IN (SELECT depot FROM closings WHERE day = :day)"""

exercise = Exercise(
    id="depots-closed",
    title="Has every depot closed?",
    name="closed_sensor",
    text="""
        The accounts must wait for all the depots. Write `closed_sensor`. It is called inside a DAG, and returns one
        `SqlSensor` on the SQLite connection `depot_db`. Nothing is looked up at parse time.

        The check's database has `closings`, as above, and a table `depots` with one column, `name`. The sensor is ready
        when every depot in `depots` has a row in `closings` for the run's logical date, and until then says "not yet".

        A depot sometimes closes twice in a day. Depots that were sold still write rows, and are no longer in `depots`.
        The mode and the times are yours to choose: the check allows one poke.

        In SQL, one query can use another: `WHERE a NOT IN (SELECT b FROM ...)` keeps the rows whose `a` is not among
        the inner query's results.
    """,
    starter="""
        from airflow.providers.common.sql.sensors.sql import SqlSensor


        def closed_sensor():
            raise NotImplementedError
    """,
    hints=(
        "Counting closings is fooled by the extra rows. Count the depots that are missing instead. What number do you "
        "want, and what does the sensor make of that number?",
        "`SELECT count(*) FROM depots WHERE name NOT IN (SELECT depot FROM closings WHERE day = :day)` counts the "
        "missing ones. Turn 0 into true, in the SQL or with `success=`.",
    ),
    solution='''
        from airflow.providers.common.sql.sensors.sql import SqlSensor

        NONE_MISSING = """
            SELECT count(*) = 0 FROM depots
            WHERE name NOT IN (SELECT depot FROM closings WHERE day = :day)
        """


        def closed_sensor():
            return SqlSensor(
                task_id="all_closed",
                conn_id="depot_db",
                sql=NONE_MISSING,
                parameters={"day": "{{ ds }}"},
                mode="reschedule",
                poke_interval=300,
                timeout=4 * 3600,
            )
    ''',
    why="""
        "Some rows have arrived" is a weaker claim than "the data is complete", and a bare `count(*)` proves only the
        first. Asking what is missing stays right when rows are repeated, or a depot is added. In SQLite a comparison
        gives 1 or 0, which is the first value that the sensor wants.
    """,
    check=check,
    right=[
        Right(change={"count(*) = 0": "count(*)", "mode=": "success=lambda missing: missing == 0, mode="}),
        Right(change={":day": "'{{ ds }}'", 'parameters={"day": "{{ ds }}"},': "soft_fail=True,"}),
        Right(
            change={
                SQL: "SELECT 'yes' WHERE (SELECT count(*) FROM depots) = (SELECT count(DISTINCT depot) "
                "FROM closings JOIN depots ON name = depot WHERE day = :day)"
            }
        ),
    ],
    wrong=[
        Wrong("`0` is not", change={"count(*) = 0": "count(*)"}),
        Wrong("`0` is not", change={"{{ ds }}": "2026-10-01"}),
        Wrong("on other days", change={" WHERE day = :day": "", 'parameters={"day": "{{ ds }}"},': ""}),
        Wrong("closed twice", change={SQL: "SELECT count(*) FROM closings WHERE day = :day"}),
        Wrong("on other days", change={"day = :day": "day >= :day"}),
        Wrong(
            "a sold depot had",
            change={SQL: "SELECT count(DISTINCT depot) = (SELECT count(*) FROM depots) FROM closings WHERE day = :day"},
        ),
        Wrong("`0` is not", change={SQL: "SELECT count(DISTINCT depot) >= 3 FROM closings WHERE day = :day"}),
    ],
)
