"""The machinery under the hooklab course. A notebook needs one name from here: `lesson`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from hooklab_audit.harness import interrupts

if TYPE_CHECKING:
    from hooklab.lab import Lab

interrupts.NOT_THEIRS += [f"{Path(__file__).parents[2] / folder}/" for folder in ("src", "provider", "lessons")]
interrupts.RULES |= dict.fromkeys(("hooklab.lab", "hooklab.sandbox", "hooklab.checking.judge"), False)


def lesson(name: str) -> Lab:
    """Start a lesson: a private Airflow, the practice APIs and the lesson's cassette."""
    from hooklab.doctor import shadowing
    from hooklab.errors import CourseError

    interrupts.guard()
    if trouble := shadowing("."):
        raise CourseError(" ".join(trouble))
    from hooklab.lab import Lab

    return Lab(name)
