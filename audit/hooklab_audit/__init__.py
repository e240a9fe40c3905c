"""Plays faults at an Airflow HTTP hook from a recording, and reports how it copes."""

import inspect
import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any

from hooklab_audit.report import CannotAudit, Point, Report, Requests

__all__ = ["CannotAudit", "Point", "Report", "audit"]


def audit(
    job: str | Callable[[], Any],
    cassette: str | os.PathLike[str],
    *,
    record: bool = False,
    safe: Sequence[str] = (),
    waive: Sequence[str] = (),
    connection: dict[str, Any] | None = None,
    profile: str | os.PathLike[str] | None = None,
) -> Report:
    """Audit a job in a process of its own, as the command does. Raises CannotAudit where that would exit with 2.

    :param job: "FILE.py:FUNCTION", or a function at the top of a file. It takes no arguments.
    :param cassette: a vcrpy cassette of that job.
    :param record: first run the job once against the real service, and save the cassette.
    :param safe: requests that are safe to repeat, such as "POST /v1/search". `*` stands for any text.
    :param waive: the ids of points to leave untried.
    :param connection: fields for the made-up connection, when the cassette does not describe one.
    :param profile: a TOML file that describes the API's own errors and rate limit.
    """
    words = [_named(job), f"--cassette={os.fspath(cassette)}", "--json"]
    words.append(f"--connection={json.dumps(connection or {})}")
    for option, values in (("safe", safe), ("waive", waive)):
        words += [f"--{option}={value}" for value in ([values] if isinstance(values, str) else values)]
    if record:
        words.append("--record")
    if profile:
        words.append(f"--profile={os.fspath(profile)}")
    command = [sys.executable, "-m", "hooklab_audit", *words]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1) or not done.stdout:
        raise CannotAudit(done.stderr.strip().replace("hooklab-audit: ", ""))
    if record:
        print(done.stderr.strip())  # what was replaced in the cassette
    found = json.loads(done.stdout)
    return Report([Point(**each) for each in found["points"]], [Requests(**each) for each in found["requests"]])


def _named(job: str | Callable[[], Any]) -> str:
    if isinstance(job, str):
        return job
    file = getattr(inspect.getmodule(job), "__file__", None)
    if not file or not getattr(job, "__qualname__", "").isidentifier():
        raise CannotAudit(
            "The job runs in a process of its own, so it must be a function at the top of a file. "
            'In a notebook, save it with %%writefile job.py, and pass "job.py:FUNCTION".'
        )
    return f"{file}:{job.__name__}"
