"""Where Airflow finds connections and Variables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from airflow.sdk.configuration import clear_secrets_backends_cache


def forget_connections() -> None:
    """Remove every connection, Variable and secrets backend that the environment defines."""
    for name in list(os.environ):
        if name.startswith(("AIRFLOW_CONN_", "AIRFLOW_VAR_", "AIRFLOW__SECRETS__", "AIRFLOW__WORKERS__SECRETS")):
            del os.environ[name]
    clear_secrets_backends_cache()


@contextmanager
def listed_in(names: list[str]) -> Iterator[None]:
    """Note the id of every connection and the key of every Variable that is looked up."""
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend as Backend

    def listing(method: str, argument: str) -> Any:
        real = getattr(Backend, method)

        def listed(self: Any, *args: Any, **kwargs: Any) -> Any:
            names.append(args[0] if args else kwargs[argument])
            return real(self, *args, **kwargs)

        return patch.object(Backend, method, listed)

    with listing("get_conn_value", "conn_id"), listing("get_variable", "key"):
        yield
