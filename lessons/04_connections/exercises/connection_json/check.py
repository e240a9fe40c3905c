from airflow.sdk import Connection

from .._values import expect_base_url, expect_credentials, expect_json, expect_request, install

NAME = "connection_json"


def check(t, connection_json):
    real = f"https://{t.host('weather')}"
    port, path = t.random.randint(8000, 8999), t.word().title()
    other = f"https://stations-{t.word()}.test:{port}"  # `lstrip("https://")` would eat the start of this host
    for base_url in (real, other, f"{real}/{path}", f"{real}:{port}/{path}/eu"):
        awkward = "" if base_url == real else '/"%41\\Ø '
        login = t.word() + ("" if base_url == other else awkward)
        password = t.word() + awkward
        timeout = t.random.randint(11, 59) + (0.5 if base_url == other else 0)
        value = connection_json(base_url, login, password, timeout)
        expect_json(t, value)
        connection = install(t, value, Connection.from_json)
        expect_base_url(t, connection, base_url)
        expect_credentials(t, connection, login, password, "In JSON, store it as it is.")
        got = connection.extra_dejson.get("timeout")
        t.expect(
            got == timeout,
            "sets the timeout",
            f"The hook would find the timeout `{got!r}` in extra. It should find the number `{timeout}`.",
        )
        if any(connection.extra_dejson.get(key) is False for key in ("verify", "verify_ssl")):
            t.fail(
                "verifies the server",
                "Your extra turns `verify` off, so any server could pose as the service. Leave it out.",
            )
        if base_url == real:
            expect_request(t, connection, login, password, {})
