from airflow.sdk import Connection

from .._values import expect_base_url, expect_credentials, expect_json, install

NAME = "harbour_json"


def check(t, harbour_json):
    host, login, password = t.host("weather"), t.word(), t.word()
    value = harbour_json(host, login, password)
    expect_json(t, value)
    connection = install(t, value, Connection.from_json)
    expect_base_url(t, connection, f"https://{host}")
    expect_credentials(t, connection, login, password)
