from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            ('db.insert_rows("readings", rows, replace=True)'): (
                'for row in rows: db.run("INSERT OR REPLACE INTO readings VALUES (?, ?)", parameters=row)'
            )
        }
    ),
    Right(file="one_transaction"),
]
WRONG = [
    Wrong(
        "uses the connection ids",
        "connection `weather`",
        change={"http_conn_id=http_conn_id": 'http_conn_id="weather"'},
    ),
    Wrong("uses the connection ids", "connection `sqlite_default`", change={"(sqlite_conn_id=": "(conn_id="}),
    Wrong(
        "saves a row for every station",
        "whose `temp_c` is `0.0`",
        change={"rows.append": 'if reading["temp_c"]: rows.append'},
    ),
    Wrong("replaces a row", "Replace its row", change={", replace=True": ""}),
    Wrong("saves all or nothing", "Fetch every reading before", file="writes_as_it_goes"),
    Wrong(
        "leaves other rows unchanged",
        "not in the list changed",
        change={"db.insert_rows": 'db.run("DELETE FROM readings"); db.insert_rows'},
    ),
    Wrong(
        "stores the right temperatures",
        "holds `99.0`",
        change={
            ('db.insert_rows("readings", rows, replace=True)'): (
                'for row in rows: db.run("INSERT OR IGNORE INTO readings VALUES (?, ?)", parameters=row)'
            )
        },
    ),
    Wrong(
        "raises when a request fails",
        "raised nothing",
        change={"reading = weather": "try: reading = weather", ".json()": ".json()\nexcept Exception: return"},
    ),
    Wrong(
        "raises when a request fails",
        "got a 404",
        change={
            "reading = weather": "try: reading = weather",
            ".json()": '.json()\nexcept Exception as error:\n    if "404" in str(error): continue\n    raise',
        },
    ),
    Wrong("stores the right temperatures", "`temp_c` is `-", change={'reading["temp_c"]': 'abs(reading["temp_c"])'}),
]
