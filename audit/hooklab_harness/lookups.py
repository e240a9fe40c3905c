"""Stands between code and Airflow's connections and Variables."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

Handler = Callable[[str, str, Callable[[], Any]], Any]


def intercept(handler: Handler) -> ExitStack:
    """Answer each lookup with `handler(kind, name, original)`: for good or, used in a `with`, for that block.

    Every Airflow 3 asks the environment first.
    """
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    def intercepted(kind: str, original: Callable[..., Any], argument: str) -> Callable[..., Any]:
        def look_up(backend: Any, *args: Any, **kwargs: Any) -> Any:
            return handler(kind, args[0] if args else kwargs[argument], lambda: original(backend, *args, **kwargs))

        return look_up

    undo = ExitStack()
    for kind, method, argument in (("connection", "get_conn_value", "conn_id"), ("Variable", "get_variable", "key")):
        undo.enter_context(patch.object(Backend, method, intercepted(kind, getattr(Backend, method), argument)))
    return undo
