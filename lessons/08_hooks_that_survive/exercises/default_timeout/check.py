from hooklab.checking import expect

NAME = "TimedHook"

DEFAULT = 20


def expect_timeout(t, call, wanted, point, situation):
    t.read_timeouts.clear()
    response = call()
    t.expect(t.read_timeouts, "sends the request", "`run` sent no request. It should still do what `HttpHook`'s does.")
    for seen in t.read_timeouts:
        had = "no read timeout" if seen is None else f"a read timeout of {seen:g} s"
        t.expect(seen == wanted, point, f"{situation}, the request had {had}. It should have {wanted} s.")
    t.expect(
        hasattr(response, "status_code"), "returns the response", f"`run` returned `{response!r:.60}`, not a response."
    )
    return response


def check(t, TimedHook):
    expect.http_hook(t, TimedHook, "TimedHook")
    for extra in (
        {},
        {"X-Depot": t.word()},
        {"timeout": t.random.randint(7, 12)},
        {"timeout": t.random.randint(41, 60)},
    ):
        t.fresh()
        scenario(t, TimedHook, extra)
    t.fresh()
    posts(t, TimedHook)


def posts(t, TimedHook):
    """The constructor's default method, and the keywords that `run` hands on to `requests`."""
    alert = {"station": t.station()["id"], "below_c": 0}
    hook = TimedHook(http_conn_id="weather")
    _, error = t.attempt(lambda: hook.run("v1/alerts", json=alert))
    for sent in t.wire:
        t.expect(
            sent.request.method == "POST",
            "keeps POST as the default method",
            f"Made with no `method`, your hook sent a {sent.request.method}. An `HttpHook` sends a POST.",
        )
        t.expect(
            sent.request.json == alert,
            "passes the arguments on",
            "The `json=` given to `run` did not reach the wire. Pass every other keyword on, with `**`.",
        )
    if error:
        raise error
    expect_timeout(
        t, lambda: hook.run("v1/alerts", json=alert), DEFAULT, "has a default timeout", "For a POST with `json=`"
    )


def expect_unchanged(t, options, before):
    t.expect(
        options == before,
        "leaves the caller's dict unchanged",
        f"The caller's `extra_options` became `{options}`. Leave that dict as it was, since it may be used again.",
    )


def scenario(t, TimedHook, extra):
    fields = {"schema": "https", "host": t.host("weather"), "login": t.weather.user, "password": t.weather.password}
    hook = TimedHook("GET", t.connection(t.word(), **fields, **({"extra": extra} if extra else {})))
    usual, own = extra.get("timeout", DEFAULT), t.random.randint(25, 39) + 0.5
    where = f"a timeout of {usual} in the connection" if "timeout" in extra else "no timeout in the connection"
    point = "uses the connection's timeout" if "timeout" in extra else "has a default timeout"

    expect_timeout(t, lambda: hook.run("v1/me"), usual, point, f"With no options and {where}")
    timed = {"timeout": own}
    expect_timeout(
        t,
        lambda: hook.run("v1/me", extra_options=timed),
        own,
        "lets a call set the timeout",
        f"With a timeout of {own} in `extra_options` and {where}",
    )
    expect_unchanged(t, timed, {"timeout": own})
    expect_timeout(
        t,
        lambda: hook.run("v1/me"),
        usual,
        "forgets a call's options",
        "In a plain call after one with its own timeout",
    )

    options, mark = {"check_response": False}, t.word()
    expect_timeout(  # by position, as HttpOperator calls it
        t,
        lambda: hook.run("v1/readings", {"station": mark}, {"X-Mark": mark}, options),
        usual,
        point,
        f"With only `check_response` in `extra_options` and {where}",
    )
    sent = t.wire[-1].request
    t.expect(
        sent.query.get("station") == mark and sent.headers.get("x-mark") == mark,
        "passes the arguments on",
        "The `data` or `headers` given to `run` did not reach the wire. Pass them on.",
    )
    expect_unchanged(t, options, {"check_response": False})
    _, error = t.attempt(lambda: hook.run(f"v1/stations/{mark}"))
    t.expect(
        error,
        "forgets a call's options",
        "A plain call got a 404 and did not raise: the hook kept `check_response` from the call before it.",
    )
    session = hook.get_conn({"X-Mark": mark})
    t.expect(
        session.headers.get("X-Mark") == mark,
        "passes the arguments on",
        "`get_conn(headers)` returned a session without those headers. Pass them on to the parent's `get_conn`.",
    )
