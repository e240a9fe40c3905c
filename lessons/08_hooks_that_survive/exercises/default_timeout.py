from hooklab.checking import Exercise, Right, Wrong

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
    t.expect_http_hook(TimedHook, "TimedHook")
    for extra in (
        {},
        {"X-Depot": t.word()},
        {"timeout": t.random.randint(7, 12)},
        {"timeout": t.random.randint(41, 60)},
    ):
        t.fresh()
        scenario(t, TimedHook, extra)


def scenario(t, TimedHook, extra):
    fields = {"schema": "https", "host": t.host("weather"), "login": t.weather.user, "password": t.weather.password}
    hook = TimedHook("GET", t.connection(t.word(), **fields, **({"extra": extra} if extra else {})))
    usual, own = extra.get("timeout", DEFAULT), t.random.randint(25, 39)
    where = f"a timeout of {usual} in the connection" if "timeout" in extra else "no timeout in the connection"
    point = "uses the connection's timeout" if "timeout" in extra else "has a default"

    expect_timeout(t, lambda: hook.run("v1/me"), usual, point, f"With no options and {where}")
    expect_timeout(
        t,
        lambda: hook.run("v1/me", extra_options={"timeout": own}),
        own,
        "uses the call's timeout",
        f"With a timeout of {own} in `extra_options` and {where}",
    )
    expect_timeout(
        t, lambda: hook.run("v1/me"), usual, "forgets options", "In a plain call after one with its own timeout"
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
        "keeps the arguments",
        "The `data` or `headers` given to `run` did not reach the wire. Pass them on.",
    )
    t.expect(
        options == {"check_response": False},
        "leaves the caller's dict",
        f"The caller's `extra_options` became `{options}`. Leave that dict as it was, since it may be used again.",
    )
    _, error = t.attempt(lambda: hook.run(f"v1/stations/{mark}"))
    t.expect(
        error,
        "forgets options",
        "A plain call got a 404 and did not raise: `check_response` stuck from the call before it.",
    )
    session = hook.get_conn({"X-Mark": mark})
    t.expect(
        session.headers.get("X-Mark") == mark,
        "keeps the arguments",
        "`get_conn(headers)` returned a session without those headers. Pass them on to the parent's `get_conn`.",
    )


exercise = Exercise(
    id="default-timeout",
    title="A hook that always has a timeout",
    name="TimedHook",
    text="""
        Write `TimedHook`, a subclass of `HttpHook` that is made and called in the same way, with two improvements.

        - Every `run` has a read timeout: the `timeout` in that call's `extra_options`, or else the one in the
          connection's extra, or else 20 seconds.
        - A call's options apply to that call only. They do not stick to the hook, and the caller's dict is left
          unchanged.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook


        class TimedHook(HttpHook):
            def get_conn(self, headers=None, extra_options=None):
                raise NotImplementedError
    """,
    hints=(
        "The parent's `get_conn` already prefers the call's timeout to the connection's. What should `merged_extra` "
        "hold before it runs, and what may be missing afterwards?",
        "Set `self.merged_extra` to an empty dict, and call `super().get_conn(headers, extra_options)`. Then use "
        "`setdefault` on `self.merged_extra`, and return the session that the parent gave you.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook


        class TimedHook(HttpHook):
            def get_conn(self, headers=None, extra_options=None):
                self.merged_extra = {}  # forget the last call's options
                session = super().get_conn(headers, extra_options)
                self.merged_extra.setdefault("timeout", 20)
                return session
    """,
    why="""
        The default goes in after the merge, so it only fills a gap. Put it into `extra_options` before the merge, and
        it counts as the call's own choice: whoever raises the connection's timeout on a slow night will see no change.
    """,
    check=check,
    right=[
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook

            class TimedHook(HttpHook):
                def run(self, endpoint=None, data=None, headers=None, extra_options=None, **kwargs):
                    usual = self.get_connection(self.http_conn_id).extra_dejson.get("timeout", 20)
                    options = {"timeout": (5, usual), **(extra_options or {})}
                    return super().run(endpoint, data, headers, options, **kwargs)
            """
        ),
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook

            class TimedHook(HttpHook):
                def run_and_check(self, session, prepped_request, extra_options):
                    self.merged_extra = {}
                    return super().run_and_check(session, prepped_request, {"timeout": 20.0} | extra_options)
            """
        ),
    ],
    wrong=[
        Wrong("without those headers", change={"(headers, extra_options)": "(extra_options=extra_options)"}),
        Wrong("after one with its own timeout", change={"self.merged_extra = {}": "pass"}),
        Wrong("in `extra_options` and no timeout", change={'.setdefault("timeout", 20)': '["timeout"] = 20'}),
        Wrong("had no read timeout", change={'self.merged_extra.setdefault("timeout", 20)': "session.timeout = 20"}),
        Wrong(
            "With only `check_response`",
            change={"= {}": '= {"timeout": 20}', 'self.merged_extra.setdefault("timeout", 20)': "pass"},
        ),
        Wrong(
            "With no options and a timeout of",
            change={"(headers, extra_options)": '(headers, {"timeout": 20} | (extra_options or {}))'},
        ),
        Wrong("`check_response` stuck", change={"self.merged_extra = {}": 'self.merged_extra.pop("timeout", None)'}),
        Wrong(
            "Leave that dict",
            change={"self.merged_extra = {}": 'extra_options.setdefault("timeout", 20)'},
        ),
    ],
)
