"""What the audit needs of Airflow's connections and Variables."""

import json
import os
from typing import Any

from hooklab_harness import lookups


def intercept(handler: lookups.Handler, stored: dict[str, str]) -> None:
    """From now on, let `handler` answer each lookup, and put any Variable that is set in `stored`."""
    from airflow.sdk import Variable

    def store(key: str, value: Any, description: str | None = None, serialize_json: bool = False) -> None:
        stored[key] = json.dumps(value) if serialize_json else str(value)

    lookups.intercept(handler)
    Variable.set = staticmethod(store)  # type: ignore[method-assign]


def base_hook() -> Any:
    """Airflow's BaseHook, from wherever this version keeps it."""
    from airflow.providers.common.compat.sdk import BaseHook

    return BaseHook


def fields_of(conn_id: str) -> dict[str, Any] | None:
    """A connection from the environment, as Airflow reads it, whether it is written as JSON or as a URI."""
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    if f"AIRFLOW_CONN_{conn_id.upper()}" not in os.environ:
        return None
    connection: Any = Backend().get_connection(conn_id)
    names = ("conn_type", "host", "schema", "port", "login", "password")
    return {name: getattr(connection, name) for name in names} | {"extra": connection.extra_dejson}
