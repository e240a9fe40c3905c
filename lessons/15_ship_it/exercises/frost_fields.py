from hooklab.checking import Exercise, Right, Wrong

MISSING = object()


def connect(t, extra, password=None):
    fields = {"schema": "https", "host": t.host("weather"), "login": t.weather.user}
    return t.connection(f"frost_{t.word()}", **fields, password=password or t.weather.password, extra=extra)


def check(t, FrostHook):
    t.expect_http_hook(FrostHook, "FrostHook")
    low = t.random.randint(-9, -2) + 0.5
    cases = [(low, low - 0.2), (low, low + 0.2), (low, low), (MISSING, 2.9), (MISSING, 3.0), (None, 2.9), (None, 3.0)]
    cases += [(0, 1.5), (0, -0.1), (str(low), low - 0.2), (str(low), low + 0.2), ("", 2.9), ("", 3.0)]
    for setting, temp in cases:
        t.fresh()
        extra = {"station": t.station(temp_c=temp)["id"]} | ({} if setting is MISSING else {"below_c": setting})
        hook = FrostHook(http_conn_id=connect(t, extra))
        t.expect(not t.lookups, "looks up on use", "Your constructor looked the connection up. Leave that to `is_icy`.")
        got, error = t.attempt(hook.is_icy)
        t.expect(
            type(error).__name__ != "InvalidHeader"
            and not any(key in sent.request.headers for sent in t.wire for key in extra),
            "keeps fields off the wire",
            "`HttpHook` made headers of the form's fields. Remove them from the session in `get_conn`.",
        )
        seen = "no `below_c`" if setting is MISSING else f"`below_c` set to `{setting!r}`"
        if error and t.wire and t.wire[-1].reply.status >= 400:
            raise error
        t.expect(not error, "reads every form", f"With {seen}, `is_icy()` raised `{error!r:.150}`.")
        t.expect(
            any(sent.request.query.get("station") == extra["station"] for sent in t.wire),
            "asks for the station",
            f"The connection's `station` is `{extra['station']}`, and your hook did not ask for its reading.",
        )
        limit = 3 if setting in (MISSING, None, "") else float(setting)
        zero = " Zero is a setting, although Python counts it as false." if setting == 0 else ""
        t.expect(
            got is (temp < limit),
            "compares with the limit",
            f"With {seen} and a reading of {temp}, `is_icy()` returned `{got!r:.60}`, not `{temp < limit}`.{zero}",
        )
    for extra in ({}, {"station": None}, {"station": ""}):
        t.fresh()
        _, error = t.attempt(FrostHook(http_conn_id=connect(t, extra)).is_icy)
        t.expect(
            isinstance(error, ValueError) and not t.wire,
            "needs a station",
            f"With the extra `{extra}`, `is_icy()` should raise `ValueError` before any request. It "
            + ("sent one." if t.wire else f"raised `{error!r:.100}`." if error else "raised nothing."),
        )
    t.fresh()
    got, error = t.attempt(FrostHook(http_conn_id=connect(t, {"station": "OSL"}, password=t.word())).is_icy)
    t.expect(error, "raises on an error", f"The service answered 401, and `is_icy()` returned `{got!r:.60}`. Raise.")


exercise = Exercise(
    id="frost-fields",
    title="A hook that honours its form",
    name="FrostHook",
    text="""
        Each depot will have a connection whose form has two fields, `station` and `below_c`. Finish `FrostHook`, an
        `HttpHook` that takes `http_conn_id`. The connection has a login and a password, which `HttpHook` handles.

        - `is_icy()` reads `GET v1/readings?station=...` for the connection's `station`. It returns `True` if `temp_c`
          is lower than `below_c`, and otherwise `False`. An error status code raises.
        - `below_c` is any number, or a number as text. When it is missing, `None` or `""`, use 3.
        - When `station` is missing, `None` or `""`, `is_icy()` raises `ValueError` before any request.
        - Neither field is sent as a header, and the constructor looks nothing up.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook


        class FrostHook(HttpHook):
            def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
                super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

            def is_icy(self):
                raise NotImplementedError
    """,
    hints=(
        "The fields are in `self.get_connection(self.http_conn_id).extra_dejson`. `or 30` was safe for a timeout. "
        "Which sensible value of `below_c` would `or 3` throw away?",
        'Use the default only when `below_c in (None, "")`, and otherwise call `float` on it. Override `get_conn` to '
        "pop both names from `session.headers`.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook


        class FrostHook(HttpHook):
            def __init__(self, http_conn_id="frost_default", *, method="GET", **kwargs):
                super().__init__(method=method, http_conn_id=http_conn_id, **kwargs)

            def get_conn(self, headers=None, extra_options=None):
                session = super().get_conn(headers, extra_options)
                for name in ("station", "below_c"):
                    session.headers.pop(name, None)
                return session

            def is_icy(self):
                extra = self.get_connection(self.http_conn_id).extra_dejson
                station, below_c = extra.get("station"), extra.get("below_c")
                if not station:
                    raise ValueError(f"Connection {self.http_conn_id} needs a station.")
                limit = 3 if below_c in (None, "") else float(below_c)
                response = self.run("v1/readings", {"station": station}, extra_options={"timeout": 30})
                return response.json()["temp_c"] < limit
    """,
    why="""
        A field can arrive missing, empty, as text or as a number, and the hook is the one place that sees them all.
        `or 3` would turn a depot's limit of zero into 3, with no error. The `ValueError` names the connection and the
        field, because the person who reads it has the form open, and not your code.
    """,
    check=check,
    right=[
        Right(
            code="""
            import requests
            from airflow.providers.http.hooks.http import HttpHook

            class FrostHook(HttpHook):
                def is_icy(self):
                    conn = self.get_connection(self.http_conn_id)
                    given = {key: value for key, value in conn.extra_dejson.items() if value not in (None, "")}
                    if "station" not in given:
                        raise ValueError("no station")
                    url = f"{conn.schema}://{conn.host}/v1/readings?station={given['station']}"
                    response = requests.get(url, auth=(conn.login, conn.password))
                    response.raise_for_status()
                    return float(given.get("below_c", 3)) > response.json()["temp_c"]
            """
        ),
    ],
    wrong=[
        Wrong("Zero is a setting", change={'3 if below_c in (None, "") else float(below_c)': "float(below_c or 3)"}),
        Wrong("set to `None`", change={'get("below_c")': 'get("below_c", 3)', '3 if below_c in (None, "") else ': ""}),
        Wrong("set to `''`", change={'in (None, "")': "is None"}),
        Wrong("not supported between", change={"float(below_c)": "below_c"}),
        Wrong("returned `True`, not `False`", change={"< limit": "<= limit"}),
        Wrong("and a reading of -", change={"float(below_c)": "int(float(below_c))"}),
        Wrong("made headers", change={'("station", "below_c")': '("below_c",)'}),
        Wrong("before any request", change={"if not station": "if station is None"}),
        Wrong("did not ask for its reading", change={'{"station": station}': '{"station": "OSL"}'}),
        Wrong(
            "Your constructor", change={"=http_conn_id, **kwargs)": "=http_conn_id); self.get_connection(http_conn_id)"}
        ),
    ],
)
