from airflow.sdk import Connection

from .._values import expect_base_url, expect_credentials, expect_request, install

NAME = "connection_uri"


def check(t, connection_uri):
    real, word = t.host("weather"), t.word
    other = f"{word()}.test"  # its connections are only read back: no request is sent
    cases = [
        (real, word(), word(), {}),
        (other, word(), f"{word()}%41{word()}", {}),
        (other, word(), f"{word()} +{word()}", {}),
        (other, word(), f"{word()}/#?@:&{word()}", {}),
        (other, f"{word()}%41/{word()}@parcels.test", word(), {}),
        (other, f"{word()} +{word()}:{word()}", word(), {}),
        (other, f"Ø{word()}", f" [{word()}]ø ", {}),
        (real, word(), word(), {"X-Depot": word(), "X-Note": ""}),
        (real, word(), word(), {"X-Depot": f"{word()} & {word()}+1 #2 %41", f"X-{word().title()}": f"{word()}=="}),
    ]
    for host, login, password, headers in cases:
        value = connection_uri(host, login, password, dict(headers))
        t.expect(
            isinstance(value, str) and not value.startswith("{"),
            "returns a URI",
            f"You returned `{value!r:.60}`. Return a connection URI, as a string.",
        )
        connection = install(t, value, Connection.from_uri)
        expect_credentials(t, connection, login, password, 'Percent-encode it once, with `quote(..., safe="")`.')
        expect_base_url(t, connection, f"https://{host}")
        if host == real:
            expect_request(t, connection, login, password, headers)
