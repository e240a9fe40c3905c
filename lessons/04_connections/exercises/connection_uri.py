from hooklab.checking import Exercise, Right, Wrong

from ._values import expect_address, expect_credentials, expect_request, install


def check(t, connection_uri):
    from airflow.sdk import Connection

    real, word = t.host("weather"), t.word
    other = f"{word()}.test"  # its connections are only read back: no request is sent
    cases = [
        (real, word(), word(), {}),
        (other, word(), f"{word()}%41{word()}", {}),
        (other, word(), f"{word()} +{word()}", {}),
        (other, word(), f"{word()}/#?@:&{word()}", {}),
        (other, f"{word()}%41/{word()}@parcels.test", word(), {}),
        (real, word(), word(), {"X-Depot": word()}),
        (real, word(), word(), {"X-Depot": f"{word()} & {word()}+1 #2 %41", f"X-{word().title()}": f"{word()}=="}),
    ]
    for host, login, password, headers in cases:
        value = connection_uri(host, login, password, dict(headers))
        t.expect(
            isinstance(value, str) and not value.startswith("{"),
            "returns a URI",
            f"You returned `{value!r:.60}`. Return a connection URI, as text.",
        )
        connection = install(t, value, Connection.from_uri)
        expect_credentials(t, connection, login, password, 'Percent-encode it once, with `quote(..., safe="")`.')
        expect_address(t, connection, f"https://{host}")
        if host == real:
            expect_request(t, connection, login, password, headers)


exercise = Exercise(
    id="connection-uri",
    title="When it has to be a URI",
    name="connection_uri",
    text="""
        The company's deployment tool takes only URIs. Write `connection_uri(host, login, password, headers)`, which
        returns one.

        - A hook must call `host`, a bare name such as `api.weather.test`, over HTTPS.
        - The connection type suits `HttpOperator`.
        - The login and password can be any text, and Airflow must read them back unchanged.
        - `headers` is a dict of text, perhaps empty, such as `{"X-Depot": "Fjord & Polar"}`. Every request carries
          these headers unchanged, and the connection adds no others but `Authorization`.

        `urlencode`, which the starter imports, writes a dict as a percent-encoded query.
    """,
    starter="""
        from urllib.parse import quote, urlencode


        def connection_uri(host, login, password, headers):
            raise NotImplementedError
    """,
    hints=(
        "Follow the layout above, piece by piece. Which field becomes headers, and which pieces could hold a "
        "character that means something in a URI?",
        'Pass both the login and the password through `quote(..., safe="")`. After `/https?`, `urlencode(headers)` '
        "writes a dict as an encoded query.",
    ),
    solution="""
        from urllib.parse import quote, urlencode


        def connection_uri(host, login, password, headers):
            credentials = quote(login, safe="") + ":" + quote(password, safe="")
            return f"http://{credentials}@{host}/https?{urlencode(headers)}"
    """,
    why="""
        Each piece is encoded by itself, before the pieces are joined, so only your own `:`, `@`, `/` and `?` divide
        them. Airflow can also do this for you: build a `Connection(...)` from its fields and call `get_uri()`.
        Either way, the result holds the password, so it is as secret as the password.
    """,
    check=check,
    right=[
        Right(change={"@{host}/https?": "@https%3A%2F%2F{host}?"}),
        Right(change={"http://{credentials}@{host}/https?": "http://https://{credentials}@{host}:443?"}),
        Right(
            code="""
            import json
            from airflow.sdk import Connection

            def connection_uri(host, login, password, headers):
                return Connection(conn_id="any", conn_type="http", schema="https", host=host, login=login,
                                  password=password, extra=json.dumps(headers)).get_uri()
            """
        ),
    ],
    wrong=[
        Wrong("even for HTTPS", change={"http://": "https://", "/https?": "?"}),
        Wrong("unencrypted", change={"/https?": "?"}),
        Wrong("Percent-encode it once", change={'quote(password, safe="")': "password"}),
        Wrong("isn't defined", change={'quote(password, safe="")': "quote(password)"}),
        Wrong("The login", change={'quote(login, safe="")': "login"}),
        Wrong("The password", change={"import quote,": "import quote_plus as quote,"}),
        Wrong("extra has `None`", change={"?{urlencode(headers)}": ""}),
        Wrong("The header `X-Depot`", change={"urlencode(headers)": "'&'.join(map('='.join, headers.items()))"}),
    ],
)
