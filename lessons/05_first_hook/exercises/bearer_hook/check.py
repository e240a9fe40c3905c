from urllib.parse import urlsplit

from hooklab.checking import expect
from hooklab.checking.verdict import own_line

from .._hooks import expect_bearer, expect_timeouts, quietly, token_connection

NAME = "TokenHook"


def make(t, TokenHook, **fields):
    """A hook on a new connection, in a new scenario."""
    t.fresh()
    t.connection("weather_token", schema="https", host=t.host("weather"), password=t.word())  # another account's
    conn_id = token_connection(t, **fields)
    return quietly(t, lambda: TokenHook(http_conn_id=conn_id))


def described(fields):
    given = [name for name in ("schema", "host", "port", "login") if name in fields]
    return ", ".join(f"{name} `{fields[name]}`" if fields[name] else f"no {name}" for name in given)


def expect_whoami(t, TokenHook, address, *, is_first=False, **fields):
    hook = make(t, TokenHook, **fields)
    got, error = t.attempt(hook.whoami)
    if error and not t.wire:
        if is_first or not own_line(error):  # nothing suggests that the kind of connection is the cause
            raise error
        t.fail("reaches the API", f"The connection has {described(fields)}, so ask `{address}/v1/me`.")
    t.expect(t.wire, "asks the service", "`whoami()` sent no request. It should send `GET /v1/me`.")
    for sent in t.wire:
        url = urlsplit(sent.request.url)
        t.expect(
            f"{url.scheme}://{url.netloc}".removesuffix(":443").removesuffix(":80") == address,
            "uses the connection's base URL",
            f"The connection has {described(fields)}, and your request went to `{sent.request.url}`. "
            "Take the base URL from the connection, as `url_from_endpoint` does.",
        )
    last = t.wire[-1].request
    t.expect(
        any((sent.request.method, sent.request.path) == ("GET", "/v1/me") for sent in t.wire),
        "sends GET /v1/me",
        f"Your hook sent `{last.method} {last.path}`, and it should send `GET /v1/me`."
        + " POST is the default method of `HttpHook`." * (last.method == "POST"),
    )
    expect_bearer(t, has_login="login" in fields)
    if error:
        raise error
    wanted = t.weather.me(last)
    t.expect(got == wanted, "returns the JSON", f"`whoami()` returned `{got!r:.100}`, not the parsed `{wanted}`.")
    expect_timeouts(t)


def check(t, TokenHook):
    expect.http_hook(t, TokenHook, "TokenHook")
    host, local = t.host("weather"), urlsplit(t.url("weather"))
    for login in ({}, {"login": t.word()}):
        expect_whoami(t, TokenHook, f"https://{host}", is_first=not login, schema="https", host=host, **login)
        expect_whoami(t, TokenHook, f"https://{host}", schema=None, host=f"https://{host}", **login)
    expect_whoami(t, TokenHook, f"http://{host}", schema="http", host=host)
    expect_whoami(t, TokenHook, f"http://{host}", schema=None, host=host)

    # This host refuses every unusual port, so a request that arrives has dropped it. Asking here first keeps such
    # a hook from sending the token to whatever listens on this machine's port 80.
    for fields in (
        {"schema": "http", "host": host, "port": local.port},
        {"schema": None, "host": f"http://{host}", "port": local.port},
        {"schema": None, "host": f"http://{host}:{local.port}"},
    ):
        t.attempt(make(t, TokenHook, **fields).whoami)
        t.expect(
            not t.wire,
            "uses the connection's port",
            f"The connection has {described(fields)}, and your request left the port out. Use `url_from_endpoint`.",
        )
    expect_whoami(t, TokenHook, local.geturl(), schema="http", host=local.hostname, port=local.port, login=t.word())
    expect_whoami(t, TokenHook, local.geturl(), schema=None, host=f"http://{local.hostname}", port=local.port)
    expect_whoami(t, TokenHook, local.geturl(), schema=None, host=local.geturl())

    for status in (400, 401, 403, 404, 429, 500, 503):
        hook = make(t, TokenHook)
        t.weather.fail_next(status, times=None)
        got, error = t.attempt(hook.whoami)
        t.expect(
            error,
            "raises on an error",
            f"The API answered {status}, and `whoami()` returned `{got!r:.80}`. An error status code should raise.",
        )
