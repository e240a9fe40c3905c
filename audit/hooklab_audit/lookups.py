"""Stands between a job and Airflow's connections and Variables."""

import json
import os
from collections.abc import Callable
from typing import Any

Handler = Callable[[str, str, Callable[[], Any]], Any]


def intercept(handler: Handler, stored: dict[str, str]) -> None:
    """From now on, answer each lookup with `handler(kind, name, usual)`, and put any Variable that is set in `stored`.

    Every Airflow 3 asks the environment first.
    """
    from airflow.sdk import Variable
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    def intercepted(kind: str, usual: Callable[..., Any], argument: str) -> Callable[..., Any]:
        def look_up(backend: Any, *args: Any, **kwargs: Any) -> Any:
            return handler(kind, args[0] if args else kwargs[argument], lambda: usual(backend, *args, **kwargs))

        return look_up

    def store(key: str, value: Any, description: str | None = None, serialize_json: bool = False) -> None:
        stored[key] = json.dumps(value) if serialize_json else str(value)

    for kind, method, argument in (("connection", "get_conn_value", "conn_id"), ("Variable", "get_variable", "key")):
        setattr(Backend, method, intercepted(kind, getattr(Backend, method), argument))
    Variable.set = staticmethod(store)  # type: ignore[method-assign, assignment]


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
