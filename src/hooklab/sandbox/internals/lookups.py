"""Where Airflow finds connections and Variables."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from airflow.sdk.configuration import clear_secrets_backends_cache

from hooklab_harness.environment import CONNECTIONS
from hooklab_harness.lookups import intercept


def forget_connections() -> None:
    """Remove every connection, Variable and secrets backend that the environment defines."""
    for name in list(os.environ):
        if name.startswith((*CONNECTIONS, "AIRFLOW__SECRETS__", "AIRFLOW__WORKERS__SECRETS")):
            del os.environ[name]
    clear_secrets_backends_cache()


def listed_in(names: list[str]) -> ExitStack:
    """A context that notes the id of every connection and the key of every Variable that is looked up."""

    def listed(kind: str, name: str, original: Callable[[], Any]) -> Any:
        names.append(name)
        return original()

    return intercept(listed)
