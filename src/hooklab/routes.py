"""The ways through the course that the home page offers, from lessons/routes.toml."""

import tomllib
from dataclasses import dataclass, field

from hooklab import catalog
from hooklab.errors import CourseError


@dataclass
class Step:
    lesson: str  # its number
    exercises: list[str]
    sections: list[str] = field(default_factory=list)  # to run after its first cell; none means all


@dataclass
class Route:
    name: str
    about: str
    hours: int
    steps: list[Step]  # none means every lesson, whole


def routes() -> list[Route]:
    try:
        listed = tomllib.loads((catalog.ROOT / "lessons" / "routes.toml").read_text(encoding="utf-8-sig"))["route"]
        return [Route(**route | {"steps": [Step(**step) for step in route["steps"]]}) for route in listed]
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise CourseError(f"lessons/routes.toml cannot be read ({type(error).__name__}: {error}).") from None
