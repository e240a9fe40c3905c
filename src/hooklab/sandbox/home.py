"""A throwaway Airflow home for this process."""

import atexit
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from hooklab.errors import CourseError
from hooklab.sandbox import whose_code
from hooklab.sandbox.environment import collector_paused, environment, own_connections

PREFIX = "hooklab-sandbox-"
set_aside: dict[str, str] = {}  # the user's connections and Variables, between `move_in` and `take_over`


@cache
def move_in() -> Path:
    """Have any later import of Airflow find a private one. Returns its home, which ends with the process."""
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
    (home / "dags").mkdir()
    set_aside.update(own_connections())
    _hide_their_airflow(home)
    return home


@cache
def take_over() -> Path:
    """Load that private Airflow, once. Returns its home."""
    home = move_in()
    whose_code.declare()
    if "airflow" not in sys.modules:
        _hide_their_airflow(home)  # a cell may have set more since
    elif os.environ.get("AIRFLOW_HOME") != str(home):
        raise CourseError("Airflow was imported with another AIRFLOW_HOME. Choose Kernel > Restart Kernel.")
    set_aside.clear()
    with collector_paused():
        from hooklab.sandbox.internals import logs

    logs.capture()
    return home


def _hide_their_airflow(home: Path) -> None:
    private = environment(home)
    os.environ.clear()
    os.environ.update(private)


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
