"""What the exercises that write a connection's value have in common."""

import os

from airflow.providers.http.hooks.http import HttpHook

from hooklab.practice.api import basic

ROUTINE = {"host", "user-agent", "accept", "accept-encoding", "connection", "authorization"}


def expect_json(t, value):
    t.expect(
        isinstance(value, str) and value.startswith("{"),
        "returns a JSON string",
        f"You returned `{value!r:.60}`. An environment variable holds a string: return what `json.dumps` gives.",
    )


def install(t, value, parse):
    """Put the learner's value in the environment, and return the connection that Airflow reads from it."""
    conn_id = f"depot_{t.word()}"
    connection, error = t.attempt(lambda: parse(value, conn_id=conn_id))
    t.expect(
        not error,
        "gives a value that Airflow can read",
        f"Airflow cannot read `{value:.200}`, so a lookup would say that it isn't defined. "
        f"The cause is `{type(error).__name__}: {error}`.",
    )
    os.environ[f"AIRFLOW_CONN_{conn_id.upper()}"] = value
    t.expect(
        connection.conn_type == "http",
        "has the type http",
        f"The connection type is `{connection.conn_type!r}`. `HttpOperator` needs `http`, even for HTTPS.",
    )
    return connection


def hook_for(connection):
    return HttpHook("GET", connection.conn_id)


def expect_base_url(t, connection, base_url):
    url, wanted = hook_for(connection).url_from_endpoint("v1/me"), f"{base_url.rstrip('/')}/v1/me"
    t.expect(
        not url.startswith("http://"),
        "uses HTTPS",
        f"A hook would call `{url}`, unencrypted. Nothing in the connection's schema or host says `https`.",
    )
    advice = ""
    if connection.port and "/" in (connection.host or "").split("://")[-1]:
        advice = " When `host` has a path, write the port inside `host` and leave `port` empty."
    elif connection.host and wanted.endswith(url.removeprefix("https://")):
        advice = " The start of the host name is missing. `lstrip` removes any of the characters that it is given."
    t.expect(
        url.replace(":443/", "/") == wanted.replace(":443/", "/"),
        "builds the right URL",
        f"A hook would call `{url}`, and the service is at `{wanted}`.{advice}",
    )


def expect_credentials(t, connection, login, password, advice=""):
    for name, got, wanted in (("login", connection.login, login), ("password", connection.password, password)):
        t.expect(
            got == wanted, f"keeps the {name}", f"The {name} `{wanted}` was read back as `{got}`. {advice}".strip()
        )


def expect_request(t, connection, login, password, headers):
    """Make a real call, which must carry these credentials and headers, and no others."""
    extra = {name.lower(): value for name, value in connection.extra_dejson.items()}
    for name, value in headers.items():
        t.expect(
            extra.get(name.lower()) == value,
            "sends the headers",
            f"The header `{name}` should be `{value!r}`, and extra has `{extra.get(name.lower())!r}` for it. "
            "Each header is one encoded pair in the URI's query string.",
        )
    t.wire.clear()
    hook_for(connection).run("v1/me", extra_options={"check_response": False})
    sent = t.wire[-1].request.headers
    t.expect(
        sent.get("authorization") == basic(login, password),
        "authenticates",
        "The request did not carry the login and password as Basic credentials.",
    )
    for name in sorted((sent.keys() - ROUTINE | extra.keys() & ROUTINE) - {name.lower() for name in headers}):
        t.fail("sends no other header", f"The service also received the header `{name}`, from a key in the extra.")
