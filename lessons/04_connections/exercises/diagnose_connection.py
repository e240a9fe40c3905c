from textwrap import shorten

import requests

from hooklab.checking import Exercise, Right, Wrong


def check(t, diagnose):
    host = t.host("weather")

    def define(**changes):
        fields = {"schema": "https", "host": host, "login": t.weather.user, "password": t.weather.password}
        return t.connection(f"depot_{t.word()}", **fields | changes)

    def ask(conn_id):
        t.wire.clear()
        outcome = t.attempt(lambda: diagnose(conn_id))
        t.expect(
            all(sent.request.url.startswith("https:") for sent in t.wire),
            "sends nothing unencrypted",
            "Your function sent the password over plain `http`. Look at the URL that the hook builds before you send.",
        )
        for sent in t.wire:
            asked = f"{sent.request.method} {sent.request.path}"
            t.expect(asked == "GET /v1/me", "asks for v1/me", f"You sent `{asked}`. Test with `GET /v1/me`.")
        return outcome

    def expect(wanted, case, conn_id):
        got, error = ask(conn_id)
        seen = f"raised `{type(error).__name__}: {shorten(str(error), 70)}`" if error else f"returned `{got!r}`"
        advice = ""
        if wanted == "unreachable" and isinstance(error, requests.ConnectionError):
            advice = " Catch `requests.ConnectionError`, which is not Python's built-in `ConnectionError`."
        elif got == "unencrypted":
            advice = " The URL that the hook builds for it does not start with `http://`."
        t.expect(
            got == wanted,
            f"says {wanted}",
            f"For {case}, your function {seen}. It should return `{wanted!r}`.{advice}",
        )

    def expect_error(case, conn_id):
        got, error = ask(conn_id)
        t.expect(
            error,
            "raises on anything else",
            f"For {case}, your function returned `{got!r}`. None of the five words applies, so raise.",
        )

    expect("ok", "a good connection", define())
    expect("missing", "an id that nobody defined", f"depot_{t.word()}")
    expect("refused", "a wrong password, which gets 401", define(password=t.word()))
    expect("unreachable", "a misspelt host", define(host=f"{t.word()}.test"))
    expect("unreachable", "a wrong port", define(port=t.random.randint(8000, 8999)))
    expect("unencrypted", "a connection with no schema", define(schema=None))
    expect("unencrypted", "the schema `http`", define(schema="http"))
    expect("ok", "a good connection with `https://` in its host", define(schema=None, host=f"https://{host}"))
    expect("unencrypted", "the schema `https` and a host that starts with `http://`", define(host=f"http://{host}"))
    expect_error("a connection whose extra cannot be sent as a header", define(extra={"page_size": 50}))
    for status in (403, 404, 429, 503):
        t.weather.recover()
        t.weather.fail_next(status, times=None)
        if status == 403:
            expect("refused", "a 403 response", define())
        else:
            expect_error(f"a {status} response", define())


exercise = Exercise(
    id="diagnose-connection",
    title="What is wrong with this connection?",
    name="diagnose",
    text="""
        Write a better test. `diagnose(conn_id)` is given the id of a connection that should have a login and a
        password. It sends no request but `GET v1/me`, and returns the first of these words that applies:

        | Word | When |
        |---|---|
        | `"missing"` | The lookup raises `AirflowNotFoundException` |
        | `"unencrypted"` | The request would go over plain `http`. Do not send it |
        | `"unreachable"` | The request raises `requests.ConnectionError` |
        | `"refused"` | The status code is 401 or 403 |
        | `"ok"` | The request succeeds |

        Anything else, such as a 503, raises. To get a response back from `run` whatever its status code, pass
        `extra_options={"check_response": False}`.
    """,
    starter="""
        import requests
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk.exceptions import AirflowNotFoundException


        def diagnose(conn_id):
            raise NotImplementedError
    """,
    hints=(
        "Work down the table. One method of the hook makes the lookup and shows the scheme, without sending anything.",
        'Call `hook.url_from_endpoint("v1/me")` in one `try`, and `hook.run(...)` in another, each catching only its '
        "own exception. After testing for 401 and 403, call `response.raise_for_status()`.",
    ),
    solution="""
        import requests
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk.exceptions import AirflowNotFoundException


        def diagnose(conn_id):
            hook = HttpHook("GET", conn_id)
            try:
                url = hook.url_from_endpoint("v1/me")
            except AirflowNotFoundException:
                return "missing"
            if url.lower().startswith("http://"):
                return "unencrypted"
            try:
                response = hook.run("v1/me", extra_options={"check_response": False, "timeout": 10})
            except requests.ConnectionError:
                return "unreachable"
            if response.status_code in (401, 403):
                return "refused"
            response.raise_for_status()
            return "ok"
    """,
    why="""
        Each step proves one more thing: the record exists, it is safe to use, the service can be reached, and it
        accepts you. Asking the hook for its URL covers a scheme in `host` as well as one in `schema`. Catching only
        what you can name matters too: to call a 503 "refused" would send someone off to change a good password.
    """,
    check=check,
    right=[
        Right(
            code="""
            import requests
            from airflow.sdk import Connection
            from airflow.sdk.exceptions import AirflowNotFoundException

            def diagnose(conn_id):
                try:
                    c = Connection.get(conn_id)
                    if (c.host.split("://")[0] if "://" in c.host else c.schema) != "https":
                        return "unencrypted"
                    c.get_hook(hook_params={"method": "GET"}).run("/v1/me")
                except AirflowNotFoundException:
                    return "missing"
                except requests.ConnectionError:
                    return "unreachable"
                except Exception as error:
                    if str(error).startswith(("401:", "403:")):
                        return "refused"
                    raise
                return "ok"
            """
        ),
    ],
    wrong=[
        Wrong(
            "For a wrong password",
            code="def diagnose(id):\n    from airflow.sdk import Connection\n"
            '    try: Connection.get(id)\n    except Exception: return "missing"\n    return "ok"',
        ),
        Wrong("over plain `http`", change={'url.lower().startswith("http://")': "False"}),
        Wrong(
            "`https://` in its host",
            change={'url.lower().startswith("http://")': 'hook.get_connection(conn_id).schema != "https"'},
        ),
        Wrong("not Python's built-in", change={"requests.ConnectionError": "ConnectionError"}),
        Wrong("cannot be sent as a header", change={"requests.ConnectionError": "Exception"}),
        Wrong("For a 403 response", change={"in (401, 403)": "== 401"}),
        Wrong("returned `'refused'`", change={"in (401, 403)": ">= 400"}),
        Wrong("returned `'ok'`", change={"response.raise_for_status()": "pass"}),
        Wrong("You sent `POST /v1/me`", change={'"GET", conn_id': "http_conn_id=conn_id"}),
    ],
)
