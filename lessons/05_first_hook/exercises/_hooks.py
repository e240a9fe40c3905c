"""What this lesson's checks ask of every hook."""

from hooklab.checking import expect


def token_connection(t, **fields):
    """Define a connection to the weather API under a random id, and return the id."""
    usual = {"schema": "https", "host": t.host("weather"), "password": t.weather.token}
    return t.connection(f"weather_{t.word()}", **usual | fields)


def quietly(t, make):
    """Call a constructor, which must look nothing up."""
    t.lookups.clear()
    made, error = t.attempt(make)
    expect.nothing_at_parse_time(t, "Your constructor", "Leave that to the method that needs it.")
    if error:
        raise error
    t.tick("does nothing at parse time")
    return made


def expect_bearer(t, has_login):
    """Every request so far carried the token as Bearer."""
    for sent in t.wire:
        word, _, secret = sent.request.headers.get("authorization", "").partition(" ")
        t.expect(
            word,
            "sends the token",
            "Your request had no `Authorization` header. Send the password as Bearer, and set `auth` on the session "
            "that sends the request: each call of `get_conn` or `run` makes a new one.",
        )
        if has_login and word.lower() == "basic":
            t.fail(
                "sends the token with a login",
                "The connection has a login, and `Basic` went on the wire instead of `Bearer`. "
                "The session's `auth` overwrites any header, so replace the `auth`.",
            )
        seen = "the word `Basic`" if word.lower() == "basic" else "something else"
        t.expect(
            word.lower() == "bearer",
            "sends the token",
            f"`Authorization` should start with `Bearer` and a space, and yours started with {seen}.",
        )
        t.expect(
            secret == t.weather.token,
            "sends the token",
            "What followed `Bearer` was not this connection's password. Read the connection that was asked for.",
        )


def expect_timeouts(t):
    expect.timeouts(t, "`run` takes one in `extra_options`, and `session.request` as `timeout=`.")
