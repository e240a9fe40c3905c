"""Where a learner is in the course, which route they follow, and what comes next on it."""

from contextlib import suppress
from pathlib import Path

from hooklab import catalog, routes
from hooklab.checking import progress
from hooklab.checking.progress import Progress
from hooklab.drill_names import is_drill
from hooklab.errors import CourseError
from hooklab.routes import Route, Step


def lesson_of(mine: Progress) -> catalog.Lesson | None:
    """The lesson in which the learner last ran a cell or tried an exercise."""
    latest = mine.latest
    ran = next((each for each in catalog.lessons() if each.name == mine.lesson), None)
    if ran and (mine.opened == mine.updated or _holds(ran, latest)):
        return ran
    return next((each for each in catalog.lessons() if progress.counts_for(latest) in each.exercise_ids), ran)


def exercise_of(mine: Progress, lesson: catalog.Lesson) -> str:
    """The exercise or drill that the learner is on in this lesson. It is empty while they only read.

    A new attempt outranks a repeated one, because Run All Above repeats every exercise that was left failing.
    """
    return next((id for id in (mine.latest, mine.repeated) if id in mine.exercises and _holds(lesson, id)), "")


def route_of(mine: Progress, choices: list[Route]) -> Route:
    """The route that the learner chose. With none, or after its end, it is the part of the course that they are in."""
    lesson = lesson_of(mine)
    chosen = next((route for route in choices if route.name == mine.route), None)
    if chosen and (chosen.step_in(lesson) or not mine.has_passed(chosen.exercises)):
        return chosen
    return next((route for route in choices if route.step_in(lesson)), choices[0])


def next_step(mine: Progress, route: Route) -> Step | None:
    """The first open step from where the learner is. Steps that they skipped come last."""
    here = route.step_in(lesson_of(mine))
    onward = route.steps[route.steps.index(here) :] if here else []
    return next((step for step in onward + route.steps if not mine.has_passed(step.exercises)), None)


def next_exercise(mine: Progress, step: Step) -> str:
    """The first open exercise of a step, from the latest one on. It is empty if none of them has been tried."""
    if all(mine.state(id) == "not attempted" for id in step.exercises):
        return ""
    latest = progress.counts_for(mine.latest)
    onward = step.exercises[step.exercises.index(latest) :] if latest in step.exercises else []
    return next(id for id in onward + step.exercises if mine.state(id) != "passed")


def ends_short_step(course: Path, id: str) -> bool:
    """Whether this exercise belongs to a finished step of a short route that the learner has chosen."""
    with suppress(OSError, CourseError):
        mine = progress.read(course / progress.FILENAME)
        steps = [step for route in routes.routes() if route.name == mine.route for step in route.steps]
        return any(id in step.exercises and mine.has_passed(step.exercises) for step in steps)
    return False


def _holds(lesson: catalog.Lesson, id: str) -> bool:
    return id in lesson.exercise_ids or (is_drill(id) and lesson.has_drills)
