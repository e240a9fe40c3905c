from hooklab.checking import expect

NAME = "FrostHook"

MISSING = object()


def connect(t, extra):
    fields = {"schema": "https", "host": t.host("weather"), "login": t.weather.user}
    return t.connection(f"frost_{t.word()}", **fields, password=t.weather.password, extra=extra)


def check(t, FrostHook):
    expect.http_hook(t, FrostHook, "FrostHook")
    low = t.random.randint(-9, -2) + 0.5
    cases = [(low, low - 0.2), (low, low + 0.2), (low, low), (MISSING, 2.9), (MISSING, 3.0), (None, 2.9), (None, 3.0)]
    cases += [(0, 1.5), (0, -0.1), (str(low), low - 0.2), (str(low), low + 0.2), ("", 2.9), ("", 3.0), (1, 0.0)]
    for setting, temp in cases:
        t.fresh()
        extra = {"station": t.station(temp_c=temp)["id"]} | ({} if setting is MISSING else {"below_c": setting})
        conn_id = connect(t, extra)
        hook = FrostHook(http_conn_id=conn_id)
        expect.nothing_at_parse_time(t, "Your constructor", "Leave that to `is_icy`.")
        got, error = t.attempt(hook.is_icy)
        was_sent = any(key in sent.request.headers for sent in t.wire for key in extra)
        if was_sent or type(error).__name__ == "InvalidHeader":
            message = "`HttpHook` made headers of the extra's settings. Remove them from the session in `get_conn`."
            t.fail("sends no setting as a header", message)
        expect.its_connection(t, conn_id, "weather")
        seen = "no `below_c`" if setting is MISSING else f"`below_c` set to `{setting!r}`"
        if error and t.wire and t.wire[-1].reply.status >= 400:
            raise error
        if error:
            t.fail("accepts every kind of below_c", f"With {seen}, `is_icy()` raised `{error!r:.150}`.")
        t.expect(
            any(sent.request.query.get("station") == extra["station"] for sent in t.wire),
            "asks for the station",
            f"The connection's `station` is `{extra['station']}`, and your hook did not ask for its reading.",
        )
        limit = 3 if setting in (MISSING, None, "") else float(setting)
        zero = " Zero is a valid setting, although Python counts it as false." if setting == 0 else ""
        t.expect(
            got is (temp < limit),
            "compares the reading with below_c",
            f"With {seen} and a reading of {temp}, `is_icy()` returned `{got!r:.60}`, not `{temp < limit}`.{zero}",
        )
    for extra in ({}, {"station": None}, {"station": ""}):
        t.fresh()
        _, error = t.attempt(FrostHook(http_conn_id=connect(t, extra)).is_icy)
        t.expect(
            isinstance(error, ValueError) and not t.wire,
            "refuses a connection with no station",
            f"With the extra `{extra}`, `is_icy()` should raise `ValueError` before any request. It "
            + ("sent one." if t.wire else f"raised `{error!r:.100}`." if error else "raised nothing."),
        )
    for status in (401, 404, 503):
        t.fresh()
        t.weather.fail_next(status, times=None)
        got, error = t.attempt(FrostHook(http_conn_id=connect(t, {"station": "OSL"})).is_icy)
        message = f"The service responded with {status}, and `is_icy()` returned `{got!r:.60}`. Raise."
        t.expect(error, "raises on an error status code", message)
