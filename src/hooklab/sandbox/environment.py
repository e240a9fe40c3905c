"""The environment of a private Airflow: one that hides the user's own."""

import gc
import json
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hooklab_harness.environment import CONNECTIONS, private_airflow

SETTINGS = {
    "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
    "AIRFLOW__CORE__MIN_SERIALIZED_DAG_UPDATE_INTERVAL": "0",  # an edited cell counts at once
    "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",  # the default asks a name server
    "AIRFLOW__STANDARD__VENV_INSTALL_METHOD": "pip",  # uv, when it is on the PATH, needs the network
}
PACKAGES, BASH = sysconfig.get_path("purelib") + "/", shutil.which("bash") or "bash"


def environment(home: Path) -> dict[str, str]:
    """This process's environment with every Airflow variable replaced by those of a private Airflow in `home`."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    return private_airflow(home) | SETTINGS | {"PATH": path}


def own_connections() -> dict[str, str]:
    """The connections and Variables in this process's environment."""
    return {name: value for name, value in os.environ.items() if name.startswith(CONNECTIONS)}


@contextmanager
def connections_kept(earlier: dict[str, str]) -> Iterator[None]:
    """Put the environment's connections and Variables back after a block that drops them, and `earlier` ones too."""
    kept = earlier | own_connections()
    try:
        yield
    finally:
        os.environ.update(kept)


def set_connection(conn_id: str, **fields: Any) -> None:
    """Define a connection in the one place that cells, tasks and triggers can all read."""
    os.environ[f"AIRFLOW_CONN_{conn_id.upper()}"] = json.dumps({"conn_type": "http", **fields})


def tidy(text: str) -> str:
    """Take this machine's paths out of text that a learner will see."""
    home = os.environ.get("AIRFLOW_HOME", "$AIRFLOW_HOME")
    places = {f"{home}/": "", home: ".", sys.executable: "python", PACKAGES: "", sys.prefix: "<venv>", BASH: "bash"}
    for place, name in places.items():
        text = text.replace(place, name)
    return text


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, and afterwards have it ignore all that exists.

    Loading Airflow makes a great many objects that live for good. Spare the garbage collector from walking them.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
