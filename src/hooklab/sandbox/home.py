"""A throwaway Airflow home, and an environment that hides the user's own Airflow."""

import atexit
import gc
import json
import os
import shutil
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from hooklab.errors import CourseError

SETTINGS = {
    "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
    "AIRFLOW__CORE__MIN_SERIALIZED_DAG_UPDATE_INTERVAL": "0",  # an edited cell counts at once
    "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",  # the default asks a name server
    "AIRFLOW__STANDARD__VENV_INSTALL_METHOD": "pip",  # uv, when it is on the PATH, needs the network
}
PREFIX = "hooklab-sandbox-"


def environment(home: Path) -> dict[str, str]:
    """This process's environment with every Airflow variable replaced by those of a private Airflow in `home`."""
    kept = {name: value for name, value in os.environ.items() if not name.lstrip("_").startswith("AIRFLOW")}
    path = os.pathsep.join([str(Path(sys.executable).parent), kept.get("PATH", os.defpath)])
    return kept | SETTINGS | {"AIRFLOW_HOME": str(home), "PATH": path}


@cache
def enter() -> Path:
    """Give this process its private Airflow, and return the home. It is removed when the process ends."""
    if "airflow" in sys.modules:
        raise CourseError(
            "Airflow was imported before the lesson started, so it is not the course's private one. "
            "Choose Kernel > Restart Kernel, and run the lesson's first cell first."
        )
    _sweep()
    home = Path(tempfile.mkdtemp(prefix=PREFIX)).resolve()
    lock = FileLock(home / "in-use", thread_local=False)
    lock.acquire()
    atexit.register(_leave, home, lock, os.getpid())
    private = environment(home)
    os.environ.clear()
    os.environ.update(private)
    (home / "dags").mkdir()

    with collector_paused():
        from hooklab.sandbox.internals import logs

    logs.capture()
    return home


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading Airflow makes a great many objects that live for good. Spare the garbage collector from walking them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _leave(home: Path, lock: Any, owner: int) -> None:
    if os.getpid() == owner:
        lock.release()
        shutil.rmtree(home, ignore_errors=True)


def _sweep() -> None:
    """Remove the homes of this user's kernels that were killed before they could."""
    for home in Path(tempfile.gettempdir()).glob(PREFIX + "*"):
        with suppress(OSError):  # filelock's Timeout is one: the home is in use
            status = home.lstat()
            if status.st_uid == os.getuid() and status.st_mtime < time.time() - 60:
                with FileLock(home / "in-use", timeout=0):
                    shutil.rmtree(home)


def set_connection(conn_id: str, **fields: Any) -> None:
    """Define a connection in the one place that cells, tasks and triggers can all read."""
    os.environ[f"AIRFLOW_CONN_{conn_id.upper()}"] = json.dumps({"conn_type": "http", **fields})


def forget_connections() -> None:
    """Remove every connection, Variable and secrets backend that the environment defines."""
    from hooklab.sandbox.internals import logs

    for name in list(os.environ):
        if name.startswith(("AIRFLOW_CONN_", "AIRFLOW_VAR_", "AIRFLOW__SECRETS__", "AIRFLOW__WORKERS__SECRETS")):
            del os.environ[name]
    logs.clear_secrets_backends_cache()


def tidy(text: str) -> str:
    """Take this machine's paths out of text that a learner will see."""
    home = os.environ["AIRFLOW_HOME"]
    places = {f"{home}/": "", home: ".", sys.executable: "python", sysconfig.get_path("purelib") + "/": ""}
    for place, name in {**places, sys.prefix: "<venv>", shutil.which("bash") or "bash": "bash"}.items():
        text = text.replace(place, name)
    return text
