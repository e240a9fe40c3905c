"""Tells the harness which code is the course's own, and where it may be interrupted."""

from functools import cache
from pathlib import Path

from hooklab_harness import interrupts

# A task may be interrupted, but not while it talks to its supervisor, which writes to the database.
PROTECTED = ("hooklab.lab", "hooklab.sandbox", "hooklab.checking.judge", "airflow.sdk.execution_time.supervisor")


@cache
def declare() -> None:
    checkout = Path(__file__).parents[3]
    interrupts.treat_as_libraries(*(checkout / folder for folder in ("src", "provider", "audit", "lessons")))
    for module in PROTECTED:
        interrupts.set_interruptible(module, False)
    interrupts.set_interruptible("airflow.sdk.execution_time.task_runner", True)
