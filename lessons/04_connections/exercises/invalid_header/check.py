from airflow.sdk import Connection

from .._values import expect_base_url, expect_json, expect_request, install

NAME = "polar_json"


def check(t, polar_json):
    host, login, password = t.host("weather"), t.weather.user, t.weather.password
    value = polar_json(host, login, password)
    expect_json(t, value)
    connection = install(t, value, Connection.from_json)
    expect_base_url(t, connection, f"https://{host}")
    timeout = connection.extra_dejson.get("timeout")
    t.expect(timeout == 10, "keeps the timeout", f"The timeout in the extra is `{timeout!r}`. Keep the number 10.")
    expect_request(t, connection, login, password, {})
