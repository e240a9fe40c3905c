"""Is this machine ready for the course?

It has to work where the rest cannot: on an old Python, on Windows, or with nothing installed. So it imports only the
standard library, and also runs as a script (`make doctor`).
"""

from __future__ import annotations

import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)  # Airflow 3.3 does not support 3.15
LESSON_BYTES, AIRFLOW_BYTES = 10**9, 2 * 10**9  # docs/hub.md has the measurements
REINSTALL = "In the course's checkout, remove .venv and run `make start`. With no checkout, install hooklab again."
WINDOWS = "Apache Airflow does not run on native Windows. Use WSL 2: docs/install.md shows how."
NEVER_IMPORTED = ("tools", "tests", "docs", "examples")  # some packages install these by accident
CELL = """
import hooklab
lab = hooklab.lesson("start-here")
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import DAG, task
with DAG("doctor") as dag:
    task(lambda: HttpHook("GET", "weather").run("v1/stations/OSL").json()["city"], task_id="call")()
run = lab.run(dag, limit=200)
assert run.xcom("call") == "Oslo", run
"""
IN_A_KERNEL = f"""
import nbformat
from hooklab.authoring.build import execute
execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell({CELL!r})]))
"""


class Problem(Exception):
    """What is wrong, and how to fix it."""


def system() -> str:
    if platform.system() == "Windows":
        raise Problem("This is native Windows.", WINDOWS)
    return f"{platform.system()} on {platform.machine()}"


def python() -> str:
    version = ".".join(map(str, sys.version_info[:3]))
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        raise Problem(
            f"Python {version} will not do.", "Install one from 3.11 to 3.14, then run `make start PYTHON=python3.12`."
        )
    return f"Python {version}"


def install() -> str:
    """Compare what is installed with the checkout's pins or, outside a checkout, with the package's own needs."""
    pins = Path(__file__).resolve().parents[2] / "requirements-learner.txt"
    try:
        needs = metadata.requires("hooklab") or []
        needs += pins.read_text(encoding="utf-8").splitlines() if sys.prefix == str(pins.with_name(".venv")) else []
        for name, pinned in re.findall(r"^([\w.-]+)(?:==(\S+)|[<>][^;\s]*)?$", "\n".join(needs), re.MULTILINE):
            if (found := metadata.version(name)) != pinned and pinned:
                raise Problem(f"The install is stale: {name} is {found}, and should be {pinned}.", REINSTALL)
    except metadata.PackageNotFoundError as error:
        raise Problem(f"The install is broken or missing: there is no {error.name}.", REINSTALL) from None
    return f"hooklab {metadata.version('hooklab')} with Airflow {metadata.version('apache-airflow')}"


def programs() -> str:
    if missing := [name for name in ("bash", "curl") if not shutil.which(name)]:
        raise Problem(f"Lessons need {' and '.join(missing)}.", f"On Ubuntu: sudo apt install {' '.join(missing)}")
    return "bash and curl"


def writable(folder: Path) -> str:
    try:
        tempfile.TemporaryFile(dir=next(place for place in (folder, *folder.parents) if place.exists())).close()
    except OSError as error:
        advice = "Make it writable, or choose another folder: `make start DIR=/there`, or `hooklab start /there`"
        raise Problem(f"Cannot write in {folder}: {error.strerror}.", advice) from None
    return f"{folder} is writable"


def shadowing(folder: Path | str) -> tuple[str, str] | None:
    """What is wrong and how to fix it, if a file in the folder would be imported in place of a package."""
    folder = Path(folder).resolve()
    for path in sorted([*folder.glob("*.py"), *folder.glob("*/__init__.py")]):
        name = path.stem if path.parent == folder else path.parent.name
        installed = PathFinder.find_spec(name, [sysconfig.get_path("purelib")]) if name.isidentifier() else None
        is_ours = name in ("hooklab", "hooklab_provider") and path.parent == folder
        if is_ours or (installed and installed.origin and name not in NEVER_IMPORTED):
            return (
                f"Python would import your {path.relative_to(folder)} in place of the package {name}.",
                f"Rename it, for example to my_{name}{'.py' if path.parent == folder else ''}, and try again.",
            )
    return None


def names(folder: Path) -> str:
    if trouble := shadowing(folder):
        raise Problem(*trouble)
    return "No file there hides a package"


def free_memory() -> int:
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit, if there is one
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


def memory() -> str:
    free = free_memory()
    if free < LESSON_BYTES:
        advice = "Close other programs, or give WSL or the container more memory. A lesson needs 1 GB."
        raise Problem(f"Only {free / 1e9:.1f} GB of memory is free.", advice)
    return f"{free / 1e9:.1f} GB of memory free" + (" (`hooklab airflow` will need 2)" if free < AIRFLOW_BYTES else "")


def loopback() -> str:
    try:
        with socket.create_server(("127.0.0.1", 0)) as server:
            socket.create_connection(server.getsockname(), timeout=3).close()
    except OSError as error:
        advice = (
            "Let Python use 127.0.0.1 in your firewall, antivirus or VPN, or ask for an account on the class's hub."
        )
        raise Problem(f"Connections to this machine itself are blocked: {error}.", advice) from None
    return "Loopback connections work"


def hook_call() -> str:
    try:
        done = subprocess.run([sys.executable, "-c", IN_A_KERNEL], capture_output=True, text=True, timeout=600)
    except subprocess.TimeoutExpired:
        raise Problem("A real hook call did not finish in 10 minutes.", REINSTALL) from None
    if done.returncode:
        raise Problem(f"A real hook call failed: {done.stderr.strip().rpartition(chr(10))[2]}", REINSTALL)
    return "A Jupyter kernel ran a DAG whose hook called the practice API"


def examine(folder: Path) -> Iterator[tuple[bool, str]]:
    well = True
    basics = (system, python, install, programs, lambda: writable(folder), lambda: names(folder), loopback)
    for stage in (basics, (memory,), (hook_call,)):
        if not well:
            yield False, "skipped  The remaining checks need these fixed first."
            return
        for check in stage:
            try:
                yield True, f"ok       {check()}"
            except Problem as problem:
                well = False
                yield False, "PROBLEM  {}\n         {}".format(*problem.args)
            except ImportError as error:
                well = False
                yield False, f"PROBLEM  The install is broken: {error}.\n         {REINSTALL}"


def main(folder: Path) -> int:
    ready = True
    for well, line in examine(folder):
        print(line, flush=True)
        ready &= well
    print("Ready for the course." if ready else "Not ready yet. Send this output to your instructor if you need help.")
    return 0 if ready else 1


if __name__ == "__main__":
    sys.exit(main(Path(os.path.expanduser(sys.argv[1]))))
