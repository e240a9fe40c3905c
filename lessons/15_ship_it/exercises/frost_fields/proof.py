from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
]
WRONG = [
    Wrong(
        "compares with the limit",
        "Zero is a setting",
        change={'3 if below_c in (None, "") else float(below_c)': "float(below_c or 3)"},
    ),
    Wrong(
        "reads every form",
        "set to `None`",
        change={'get("below_c")': 'get("below_c", 3)', '3 if below_c in (None, "") else': ""},
    ),
    Wrong("reads every form", "set to `''`", change={'in (None, "")': "is None"}),
    Wrong("reads every form", "not supported between", change={"float(below_c)": "below_c"}),
    Wrong("compares with the limit", "returned `True`, not `False`", change={"< limit": "<= limit"}),
    Wrong("compares with the limit", "and a reading of -", change={"float(below_c)": "int(float(below_c))"}),
    Wrong("keeps fields off the wire", "made headers", change={'("station", "below_c")': '("below_c",)'}),
    Wrong("needs a station", "before any request", change={"if not station": "if station is None"}),
    Wrong("asks for the station", "did not ask for its reading", change={'{"station": station}': '{"station": "OSL"}'}),
    Wrong(
        "does nothing at parse time",
        "Your constructor",
        change={"=http_conn_id, **kwargs)": "=http_conn_id); self.get_connection(http_conn_id)"},
    ),
    Wrong(
        "compares with the limit",
        "a reading of 0.0",
        change={
            'return response.json()["temp_c"] < limit': (
                'temp_c = response.json()["temp_c"]\nreturn bool(temp_c and temp_c < limit)'
            ),
        },
    ),
    Wrong(
        "raises on an error",
        "answered 404",
        change={'{"timeout": 30})': '{"check_response": False})\nif response.status_code == 404:\n    return False'},
    ),
]
