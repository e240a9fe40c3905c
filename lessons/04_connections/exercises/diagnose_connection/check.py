from textwrap import shorten

import requests

NAME = "diagnose"


def check(t, diagnose):
    host = t.host("weather")

    def define(**changes):
        fields = {"schema": "https", "host": host, "login": t.weather.user, "password": t.weather.password}
        return t.connection(f"depot_{t.word()}", **fields | changes)

    def ask(conn_id):
        t.wire.clear()
        outcome = t.attempt(lambda: diagnose(conn_id))
        if not all(sent.request.url.startswith("https:") for sent in t.wire):
            t.fail(
                "sends nothing unencrypted",
                "Your function sent the password over plain `http`. Look at the hook's URL before you send.",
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
            f"returns {wanted!r} when it should",
            f"For {case}, your function {seen}. It should return `{wanted!r}`.{advice}",
        )

    def expect_error(case, conn_id):
        got, error = ask(conn_id)
        t.expect(
            error,
            "raises on any other error",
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
    expect("unencrypted", "no schema, and `https` in the host's path", define(schema=None, host=f"{host}/https"))
    expect_error("a connection whose extra cannot be sent as a header", define(extra={"page_size": 50}))
    for status in (403, 400, 404, 429, 500, 503):
        t.weather.recover()
        t.weather.fail_next(status, times=None)
        if status == 403:
            expect("refused", "a 403 response", define())
        else:
            expect_error(f"a {status} response", define())
