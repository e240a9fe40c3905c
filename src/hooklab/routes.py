"""The parts of the course and the short routes through it, from lessons/routes.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from hooklab import catalog
from hooklab.errors import CourseError


@dataclass
class Step:
    lesson: str  # its number
    exercises: list[str]  # the step is done when these are passed
    sections: list[str] = field(default_factory=list)  # to run after its first cell; none means all up to its recap


@dataclass
class Route:
    name: str
    about: str
    hours: str
    steps: list[Step]

    @property
    def exercises(self) -> list[str]:
        return [id for step in self.steps for id in step.exercises]

    def step_in(self, lesson: catalog.Lesson | None) -> Step | None:
        return next((step for step in self.steps if lesson and step.lesson == lesson.number), None)


@dataclass
class Part:
    """The core, or a group of electives."""

    name: str
    lessons: list[catalog.Lesson]  # in the order in which to take them
    about: str = ""
    hours: str = ""  # a range, such as "2 to 4"

    @property
    def route(self) -> Route:
        """The whole part, as a route to follow."""
        steps = [Step(lesson.number, lesson.main_ids) for lesson in self.lessons]
        return Route(self.name, self.about, self.hours, steps)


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


def routes() -> list[Route]:
    """The short routes. One that passes through a missing lesson or a draft is left out."""
    lessons = {lesson.number: lesson for lesson in catalog.lessons()}

    def step(lesson: str, exercises: Sequence[str] = (), sections: Sequence[str] = ()) -> Step:
        named = [id for id in exercises if id in lessons[lesson].exercise_ids]
        return Step(lesson, named or lessons[lesson].main_ids, list(sections))

    with _listed() as listed:
        whole = [route for route in listed["route"] if all(each["lesson"] in lessons for each in route["steps"])]
        return [Route(**route | {"steps": [step(**each) for each in route["steps"]]}) for route in whole]


def choices() -> list[Route]:
    """Everything that a learner can follow: the core, the groups of electives, and then the short routes."""
    return [part.route for part in parts()] + routes()


@contextmanager
def _listed() -> Iterator[dict[str, Any]]:
    try:
        yield tomllib.loads((catalog.ROOT / "lessons" / "routes.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise CourseError(f"lessons/routes.toml cannot be read ({type(error).__name__}: {error}).") from None
