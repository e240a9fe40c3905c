from hooklab.checking import Exercise, Right, Wrong

from ._values import expect_address, expect_credentials, expect_request, install


def check(t, connection_json):
    from airflow.sdk import Connection

    real = f"https://{t.host('weather')}"
    port, path = t.random.randint(8000, 8999), t.word()
    other = f"https://stations-{t.word()}.test:{port}"  # `lstrip("https://")` would eat the start of this host
    for base_url in (real, other, f"{real}/{path}", f"{real}:{port}/{path}/eu"):
        login, password = t.word(), t.word() + ('/"%41\\' if base_url != real else "")
        timeout = t.random.randint(11, 59) + (0.5 if base_url == other else 0)
        value = connection_json(base_url, login, password, timeout)
        t.expect(
            isinstance(value, str) and value.startswith("{"),
            "returns JSON text",
            f"You returned `{value!r:.60}`. An environment variable holds text: return what `json.dumps` gives.",
        )
        connection = install(t, value, Connection.from_json)
        expect_address(t, connection, base_url)
        expect_credentials(t, connection, login, password, "In JSON, store it as it is.")
        got = connection.extra_dejson.get("timeout")
        t.expect(
            got == timeout,
            "sets the timeout",
            f"The hook would find the timeout `{got!r}` in extra. It should find the number `{timeout}`.",
        )
        t.expect(
            all(connection.extra_dejson.get(key) is not False for key in ("verify", "verify_ssl")),
            "verifies the server",
            "Your extra turns `verify` off, so any server could pose as the service. Leave it out.",
        )
        if base_url == real:
            expect_request(t, connection, login, password, {})


exercise = Exercise(
    id="connection-json",
    title="A connection for every depot",
    name="connection_json",
    text="""
        More depots are coming. Write `connection_json(base_url, login, password, timeout)`, which returns the JSON
        text for an `AIRFLOW_CONN_…` environment variable.

        - `base_url` starts with `https://`. It may have a port, a path or both, as in
          `https://api.weather.test:8443/eu`, and has no trailing slash. A hook must call endpoints under it.
        - The connection type suits `HttpOperator`.
        - The login and password, which can be any text, are stored in their own fields.
        - Requests time out after `timeout` seconds, a number such as `10` or `2.5`.
        - The connection adds no header but `Authorization`, and leaves the `verify` option on.
    """,
    starter="""
        import json


        def connection_json(base_url, login, password, timeout):
            raise NotImplementedError
    """,
    hints=(
        "Look again at the four URLs above. Which field can hold a scheme and a path, and what went wrong when "
        "`port` was set as well?",
        "The whole of `base_url` can go in `host`. The timeout is not a field of its own: it is a key inside `extra`.",
    ),
    solution="""
        import json


        def connection_json(base_url, login, password, timeout):
            fields = {
                "conn_type": "http",
                "host": base_url,
                "login": login,
                "password": password,
                "extra": {"timeout": timeout},
            }
            return json.dumps(fields)
    """,
    why="""
        A `host` with its own scheme is used as it stands, so the port stays in front of the path and there is no
        `schema` to forget. For a bare host name, `schema` and `port` do as well. `json.dumps` takes care of quotes
        and backslashes in the password.
    """,
    check=check,
    right=[
        Right(change={'"host": base_url,': '"schema": "https", "host": base_url.removeprefix("https://"),'}),
        Right(
            code="""
            import json
            from urllib.parse import urlsplit
            from airflow.sdk import Connection

            def connection_json(base_url, login, password, timeout):
                url = urlsplit(base_url)
                where = {"host": base_url} if url.path else {"host": url.hostname, "port": url.port or 443}
                return Connection(conn_id="any", conn_type="http", schema="https", login=login, password=password,
                                  extra=json.dumps({"timeout": float(timeout)}), **where).as_json()
            """
        ),
    ],
    wrong=[
        Wrong("what `json.dumps` gives", change={"json.dumps(fields)": "fields"}),
        Wrong("Airflow cannot read", change={"json.dumps(fields)": "str(fields)"}),
        Wrong("even for HTTPS", change={'"http"': '"https"'}),
        Wrong("unencrypted", change={": base_url": ': base_url.removeprefix("https://")'}),
        Wrong("Airflow cannot read", change={'"extra": {"timeout": timeout}': '"timeout": timeout'}),
        Wrong("should find the number", change={": timeout}": ": str(timeout)}"}),
        Wrong("should find the number", change={": timeout}": ": int(timeout)}"}),
        Wrong("start of the host name", change={": base_url,": ': base_url.lstrip("https://"), "schema": "https",'}),
        Wrong("turns `verify` off", change={": timeout}": ': timeout, "verify": False}'}),
        Wrong("the header `accept`", change={": timeout}": ': timeout, "Accept": "application/json"}'}),
        Wrong("the header `base_url`", change={": timeout}": ': timeout, "base_url": base_url}'}),
        Wrong(
            "store it as it is",
            change={"import json": "import json\nfrom urllib.parse import quote", ": password": ": quote(password)"},
        ),
        Wrong(
            "write the port inside `host`",
            change={
                "import json": "import json\nfrom urllib.parse import urlsplit",
                '"host": base_url,': '"schema": "https", "host": (u := urlsplit(base_url)).hostname + u.path, '
                '"port": u.port,',
            },
        ),
    ],
)
