"""The parts of the course and the short routes through it, from lessons/routes.toml."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from hooklab import catalog
from hooklab.errors import CourseError


@dataclass
class Part:
    """The core, or a group of electives."""

    name: str
    lessons: list[catalog.Lesson]  # in the order in which to take them
    about: str = ""
    hours: str = ""  # a range, such as "2 to 4"


@dataclass
class Step:
    lesson: str  # its number
    exercises: list[str]
    sections: list[str] = field(default_factory=list)  # to run after its first cell; none means all up to its recap


@dataclass
class Route:
    name: str
    about: str
    hours: str
    steps: list[Step]


def parts() -> list[Part]:
    """The core, and then the electives. Lessons that no part names come last."""
    left = {lesson.number: lesson for lesson in catalog.lessons()}
    found = []
    with _listed() as listed:
        for part in listed.get("part", []):
            lessons = [left.pop(number) for number in part["lessons"] if number in left]
            found.append(Part(**part | {"lessons": lessons}))
    return [part for part in (*found, Part("More lessons", list(left.values()))) if part.lessons]


def in_order() -> list[catalog.Lesson]:
    """Every lesson, in the order in which to take them. If the file cannot be read, that is by number."""
    try:
        return [lesson for part in parts() for lesson in part.lessons]
    except CourseError:
        return catalog.lessons()


def earlier_exercises(lesson: catalog.Lesson) -> list[str]:
    return [id for other in takewhile(lambda other: other != lesson, in_order()) for id in other.exercise_ids]


def routes() -> list[Route]:
    with _listed() as listed:
        return [Route(**route | {"steps": [Step(**step) for step in route["steps"]]}) for route in listed["route"]]


@contextmanager
def _listed() -> Iterator[dict[str, Any]]:
    try:
        yield tomllib.loads((catalog.ROOT / "lessons" / "routes.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise CourseError(f"lessons/routes.toml cannot be read ({type(error).__name__}: {error}).") from None
