import json

from airflow.sdk import Connection


def connection_uri(host, login, password, headers):
    return Connection(
        conn_id="any",
        conn_type="http",
        schema="https",
        host=host,
        login=login,
        password=password,
        extra=json.dumps(headers),
    ).get_uri()
