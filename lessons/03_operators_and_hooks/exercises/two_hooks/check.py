import sqlite3
from contextlib import closing

NAME = "save_readings"


def check(t, save_readings):
    path = t.folder / "readings.db"
    db_id = t.connection(f"db_{t.word()}", conn_type="sqlite", host=str(path))
    api_id = t.connection(
        f"api_{t.word()}", schema="https", host=t.host("weather"), login=t.weather.user, password=t.weather.password
    )
    temps = [-t.random.randint(1, 9) - 0.5, 0.0, *(t.random.randint(-80, 140) / 10 for _ in range(5))]
    ids = [t.station(temp_c=temp)["id"] for temp in temps]

    def sql(statement, *values):
        with closing(sqlite3.connect(path)) as db, db:
            return db.execute(statement, values).fetchall()

    def table():
        return dict(sql("SELECT station, temp_c FROM readings"))

    def save(stations):
        before = table()
        _, error = t.attempt(lambda: save_readings(list(stations), api_id, db_id))
        for looked_up in t.lookups:
            if looked_up not in (api_id, db_id):
                t.fail(
                    "uses the connection ids",
                    f"Your code looked up the connection `{looked_up}`, and was given `{api_id}` and `{db_id}`. "
                    "Pass them to the hooks as `http_conn_id=` and `sqlite_conn_id=`.",
                )
        if isinstance(error, sqlite3.IntegrityError) and before.keys() & stations:
            t.fail(
                "replaces a row",
                "Saving a station that already had a row raised `IntegrityError`. Replace its row.",
            )
        if error:
            raise error
        after = table()
        for id in stations:
            temp = t.weather.reading(id)["temp_c"]
            t.expect(
                id in after,
                "saves a row for every station",
                f"No row was saved for `{id}`, whose `temp_c` is `{temp}`.",
            )
        for id in stations:
            temp = t.weather.reading(id)["temp_c"]
            t.expect(
                after[id] == temp,
                "stores the right temperatures",
                f"The row for `{id}` holds `{after[id]!r:.60}`, and the API's `temp_c` is `{temp}`.",
            )
        others = [{id: temp for id, temp in rows.items() if id not in stations} for rows in (before, after)]
        if others[0] != others[1]:
            t.fail(
                "leaves other rows unchanged",
                "Rows of stations that were not in the list changed. Leave those as they are.",
            )

    sql("CREATE TABLE readings (station TEXT PRIMARY KEY, temp_c REAL)")
    save(ids[:3])
    sql("UPDATE readings SET temp_c = 99")  # yesterday's values
    save(ids[2:5])

    sql("UPDATE readings SET temp_c = 99")
    before = table()

    def must_fail(stations, trouble):
        _, error = t.attempt(lambda: save_readings(stations, api_id, db_id))
        t.expect(
            error,
            "raises when a request fails",
            f"{trouble}, and your function raised nothing. Its task would look successful.",
        )
        t.expect(
            table() == before,
            "saves all or nothing",
            f"{trouble}, but the table had already changed. Fetch every reading before you write any.",
        )

    t.weather.fail_next(503, after=2, times=None)
    must_fail([ids[0], *ids[5:]], "The third request got a 503")
    t.weather.recover()
    must_fail([ids[0], t.word().upper(), ids[5]], "The second of three requests got a 404")
