from hooklab.checking import Right, Wrong

RAISE = "response.raise_for_status()"

RIGHT = [
    Right(file="another_way"),
]
WRONG = [
    Wrong(
        "compares the reading with below_c",
        "Zero is a valid setting",
        change={'3 if below_c in (None, "") else float(below_c)': "float(below_c or 3)"},
    ),
    Wrong(
        "accepts every kind of below_c",
        "set to `None`",
        change={'get("below_c")': 'get("below_c", 3)', '3 if below_c in (None, "") else': ""},
    ),
    Wrong("accepts every kind of below_c", "set to `''`", change={'in (None, "")': "is None"}),
    Wrong("accepts every kind of below_c", "not supported between", change={"float(below_c)": "below_c"}),
    Wrong("compares the reading with below_c", "returned `True`, not `False`", change={"< limit": "<= limit"}),
    Wrong("compares the reading with below_c", "and a reading of -", change={"float(below_c)": "int(float(below_c))"}),
    Wrong("sends no setting as a header", "made headers", change={'("station", "below_c")': '("below_c",)'}),
    Wrong(
        "refuses a connection with no station", "before any request", change={"if not station": "if station is None"}
    ),
    Wrong("asks for the station", "did not ask for its reading", change={'{"station": station}': '{"station": "OSL"}'}),
    Wrong(
        "does nothing at parse time",
        "Your constructor",
        change={"=http_conn_id, **kwargs)": "=http_conn_id); self.get_connection(http_conn_id)"},
    ),
    Wrong(
        "compares the reading with below_c",
        "a reading of 0.0",
        change={'return reading["temp_c"] < limit': 'return bool(reading["temp_c"] and reading["temp_c"] < limit)'},
    ),
    Wrong(
        "raises on an error status code",
        "responded with 404",
        change={RAISE: f'if response.status_code == 404:\n    return {{"temp_c": 99}}\n{RAISE}'},
    ),
]
