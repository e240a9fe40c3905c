import json
from urllib.parse import urlsplit

from airflow.sdk import Connection


def connection_json(base_url, login, password, timeout):
    url = urlsplit(base_url)
    where = {"host": base_url} if url.path else {"host": url.hostname, "port": url.port or 443}
    return Connection(
        conn_id="any",
        conn_type="http",
        schema="https",
        login=login,
        password=password,
        extra=json.dumps({"timeout": float(timeout)}),
        **where,
    ).as_json()
