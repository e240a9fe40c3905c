"""Stands between a job and Airflow's connections and Variables."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

Handler = Callable[[str, str, Callable[[], Any]], Any]


def intercept(handler: Handler) -> ExitStack:
    """Answer each lookup with `handler(kind, name, usual)`: for good or, used in a `with`, for that block.

    Every Airflow 3 asks the environment first.
    """
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    def intercepted(kind: str, usual: Callable[..., Any], argument: str) -> Callable[..., Any]:
        def look_up(backend: Any, *args: Any, **kwargs: Any) -> Any:
            return handler(kind, args[0] if args else kwargs[argument], lambda: usual(backend, *args, **kwargs))

        return look_up

    undo = ExitStack()
    for kind, method, argument in (("connection", "get_conn_value", "conn_id"), ("Variable", "get_variable", "key")):
        undo.enter_context(patch.object(Backend, method, intercepted(kind, getattr(Backend, method), argument)))
    return undo


def fields_of(conn_id: str) -> dict[str, Any] | None:
    """A connection from the environment, as Airflow reads it, whether it is written as JSON or as a URI."""
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    if f"AIRFLOW_CONN_{conn_id.upper()}" not in os.environ:
        return None
    connection: Any = Backend().get_connection(conn_id)
    names = ("conn_type", "host", "schema", "port", "login", "password")
    return {name: getattr(connection, name) for name in names} | {"extra": connection.extra_dejson}
