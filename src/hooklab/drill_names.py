"""The names of drills."""

import re

from hooklab.errors import CourseError

NAME = re.compile(r"(?P<level>core|hard)-0*(?P<number>[0-9]+)")
FINAL_PROJECT = "final-project"  # the exercise that any passed drill completes
FIRST = "core-1"  # the final project of someone who has not been given a drill of their own


def is_drill(name: object) -> bool:
    return isinstance(name, str) and bool(NAME.fullmatch(name))


def begins_like_a_drill(name: object) -> bool:
    return isinstance(name, str) and name.startswith(("core-", "hard-"))


def checked(name: object) -> str:
    """A drill's name without leading zeros. Raises CourseError if it is none."""
    found = NAME.fullmatch(name) if isinstance(name, str) else None
    if not found:
        raise unknown(name)
    return f"{found['level']}-{found['number']}"


def unknown(name: object) -> CourseError:
    """The error for a name that is no drill's."""
    return CourseError(
        f"There is no drill {name!r:.80}. A drill's name is core-N or hard-N, where N is any whole number: "
        'for example "core-7".'
    )
