"""Environment variables that hide the user's own Airflow."""

import os
from pathlib import Path

CONNECTIONS = ("AIRFLOW_CONN_", "AIRFLOW_VAR_")  # and Variables


def private_airflow(home: Path, keep_connections: bool = False) -> dict[str, str]:
    """This process's environment without the user's Airflow."""
    kept = CONNECTIONS if keep_connections else ()
    theirs = {name for name in os.environ if name.lstrip("_").startswith("AIRFLOW") and not name.startswith(kept)}
    return {name: value for name, value in os.environ.items() if name not in theirs} | {"AIRFLOW_HOME": str(home)}
