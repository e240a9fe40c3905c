"""The learner's own drill, which is their final project. Their progress file remembers it."""

import secrets
from pathlib import Path

from hooklab import drill_names
from hooklab.checking import progress
from hooklab.errors import CourseError


def name(course: Path | None) -> str:
    """The drill that was picked for this course folder. It is the first drill if none was, or outside a course."""
    picked = progress.read(course / progress.FILENAME).drill if course else ""
    return picked if drill_names.is_drill(picked) else drill_names.FIRST


def pick(course: Path) -> None:
    """Give this course folder a random drill, unless it has one."""

    def choose(mine: progress.Progress) -> None:
        if not drill_names.is_drill(mine.drill):
            mine.drill = f"core-{100 + secrets.randbelow(9900)}"

    if notice := progress.change(course, choose):
        raise CourseError(f'{notice} Run this again, or name a drill yourself: lab.drill("core-7").')
