import sqlite3
from contextlib import closing

from hooklab.checking import Exercise, Right, Wrong


def check(t, save_readings):
    path = t.folder / "readings.db"
    db_id = t.connection(f"db_{t.word()}", conn_type="sqlite", host=str(path))
    api_id = t.connection(
        f"api_{t.word()}", schema="https", host=t.host("weather"), login=t.weather.user, password=t.weather.password
    )
    ids = [t.word().upper() for _ in range(7)]
    t.weather.stations += [{"id": id, "city": id.title(), "country": "NO"} for id in ids]
    while t.weather.reading(ids[-1])["temp_c"] != 0:  # zero is a reading too, though Python counts it as false
        ids[-1] = t.weather.stations[-1]["id"] = t.word().upper()
    ids.insert(1, ids.pop())

    def sql(statement, *values):
        with closing(sqlite3.connect(path)) as db, db:
            return db.execute(statement, values).fetchall()

    def table():
        return dict(sql("SELECT station, temp_c FROM readings"))

    def save(stations):
        before = table()
        _, error = t.attempt(lambda: save_readings(list(stations), api_id, db_id))
        for looked_up in t.lookups:
            t.expect(
                looked_up in (api_id, db_id),
                "uses the connection ids",
                f"Your code looked up the connection `{looked_up}`, and was given `{api_id}` and `{db_id}`. "
                "Pass them to the hooks as `http_conn_id=` and `sqlite_conn_id=`.",
            )
        t.expect(
            not (isinstance(error, sqlite3.IntegrityError) and before.keys() & stations),
            "replaces a row",
            "Saving a station that already had a row raised `IntegrityError`. Replace its row.",
        )
        if error:
            raise error
        after = table()
        for id in stations:
            temp = t.weather.reading(id)["temp_c"]
            t.expect(id in after, "saves every station", f"No row was saved for `{id}`, whose `temp_c` is `{temp}`.")
            t.expect(
                after[id] == temp,
                "saves the temperature",
                f"The row for `{id}` holds `{after[id]!r:.60}`, and the API's `temp_c` is `{temp}`.",
            )
        others = [{id: temp for id, temp in rows.items() if id not in stations} for rows in (before, after)]
        t.expect(
            others[0] == others[1],
            "leaves other rows",
            "Rows of stations that were not in the list changed. Leave those as they are.",
        )

    sql("CREATE TABLE readings (station TEXT PRIMARY KEY, temp_c REAL)")
    save(ids[:3])
    sql("UPDATE readings SET temp_c = 99")  # yesterday's values
    save(ids[2:5])

    sql("UPDATE readings SET temp_c = 99")
    before = table()
    t.wire.clear()
    t.weather.fail_next(503, after=2, times=None)
    _, error = t.attempt(lambda: save_readings([ids[0], *ids[5:]], api_id, db_id))
    t.expect(
        error,
        "raises on an error",
        "The third request got a 503, and your function raised nothing. Its task would look successful.",
    )
    t.expect(
        table() == before,
        "saves all or nothing",
        "The third request failed, but the table had already changed. Fetch every reading before you write any.",
    )


exercise = Exercise(
    id="two-hooks",
    title="From the API to the database",
    name="save_readings",
    text="""
        Now go the other way. Write `save_readings(station_ids, http_conn_id, sqlite_conn_id)`, a plain function for
        a task to call. It fetches each station's reading and saves it in this table, which already exists:

        `readings (station TEXT PRIMARY KEY, temp_c REAL)`

        - Use the two connection ids that you are given, and no others.
        - A station that already has a row gets the new temperature. Other stations' rows stay as they are.
        - If any request fails, the function raises and the table is unchanged, so nobody sees half the readings.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.providers.sqlite.hooks.sqlite import SqliteHook


        def save_readings(station_ids, http_conn_id, sqlite_conn_id):
            raise NotImplementedError
    """,
    hints=(
        "You need one hook for each system. For the last rule, think about order: what must be finished before the "
        "first write?",
        "Collect a list of `(station_id, temp_c)` tuples, then pass it to one `insert_rows` call with `replace=True`. "
        "`HttpHook.run` already raises on an error status code.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.providers.sqlite.hooks.sqlite import SqliteHook


        def save_readings(station_ids, http_conn_id, sqlite_conn_id):
            weather = HttpHook(method="GET", http_conn_id=http_conn_id)
            db = SqliteHook(sqlite_conn_id=sqlite_conn_id)
            rows = []
            for station in station_ids:
                reading = weather.run("v1/readings", data={"station": station}).json()
                rows.append((station, reading["temp_c"]))
            db.insert_rows("readings", rows, replace=True)
    """,
    why="""
        Fetching first means that a failed request leaves nothing behind, and `replace=True` makes the write idempotent.
        Together they make a task retry harmless. Because the connection ids are arguments, the check could point your
        unchanged code at a database of its own. Your tests can do the same.
    """,
    check=check,
    right=[
        Right(
            change={
                'db.insert_rows("readings", rows, replace=True)': "for row in rows: "
                'db.run("INSERT OR REPLACE INTO readings VALUES (?, ?)", parameters=row)'
            }
        ),
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.sdk import BaseHook

            def save_readings(station_ids, http_conn_id, sqlite_conn_id):
                with BaseHook.get_hook(sqlite_conn_id).get_conn() as db:  # one transaction
                    for id in station_ids:
                        reading = HttpHook("GET", http_conn_id).run(f"v1/readings?station={id}").json()
                        db.execute("REPLACE INTO readings VALUES (:station, :temp_c)", reading)
                db.close()
            """
        ),
    ],
    wrong=[
        Wrong("connection `weather`", change={"http_conn_id=http_conn_id": 'http_conn_id="weather"'}),
        Wrong("connection `sqlite_default`", change={"(sqlite_conn_id=": "(conn_id="}),
        Wrong("whose `temp_c` is `0.0`", change={"rows.append": 'if reading["temp_c"]: rows.append'}),
        Wrong("Replace its row", change={", replace=True": ""}),
        Wrong("Fetch every reading before", change={"    db.insert_rows": "        db.insert_rows"}),
        Wrong("not in the list changed", change={"db.insert_rows": 'db.run("DELETE FROM readings"); db.insert_rows'}),
        Wrong(
            "holds `99.0`",
            change={
                'db.insert_rows("readings", rows, replace=True)': "for row in rows: "
                'db.run("INSERT OR IGNORE INTO readings VALUES (?, ?)", parameters=row)'
            },
        ),
        Wrong(
            "raised nothing",
            change={
                "reading = weather": "try: reading = weather",
                ".json()": ".json()\n        except Exception: return",
            },
        ),
    ],
)
