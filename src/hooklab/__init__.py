"""The machinery under the hooklab course. A notebook needs one name from here: `lesson`, or `watch`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hooklab.lab.lesson import Lab
    from hooklab.lab.watch import Watch


def lesson(name: str) -> Lab:
    """Start a lesson: a private Airflow, the practice APIs and the lesson's cassette."""
    _prepare()
    from hooklab.lab.lesson import Lab

    return Lab(name)


def watch(*names: str) -> Watch:
    """Start a lab with no lesson: a private Airflow that keeps your `AIRFLOW_CONN_*` and `AIRFLOW_VAR_*` variables.

    Each name is a connection id or a host. Requests to those hosts are real, and `lab.wire()` shows them, masked.
    """
    _prepare()
    from hooklab.lab.watch import Watch

    return Watch(names)


def _prepare() -> None:
    from hooklab.doctor import shadowing
    from hooklab.errors import CourseError
    from hooklab.sandbox import whose_code
    from hooklab_harness import interrupts

    whose_code.declare()
    interrupts.guard()
    if trouble := shadowing("."):
        raise CourseError(" ".join(trouble))
