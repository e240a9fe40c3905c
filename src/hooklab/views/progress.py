"""One learner's progress: in a lesson, and in the whole course."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hooklab.views.view import BLUE, GREEN, MARKS, View, card

if TYPE_CHECKING:
    from hooklab.catalog import Lesson
    from hooklab.checking.progress import Progress
    from hooklab.routes import Part, Route


def still_open(lesson: Lesson, progress: Progress) -> View:
    """What is left of one lesson. Stretch exercises are listed, and not counted."""
    left = [id for id in lesson.exercise_ids if progress.state(id) != "passed"]
    rows = "\n".join(f"{MARKS[progress.state(id)]} {lesson.exercise_titles[id]} ({lesson.levels[id]})" for id in left)
    if needed := [id for id in left if id in lesson.main_ids]:
        return card(f"Still open in this lesson: {len(needed)} of {len(lesson.main_ids)} exercises.", BLUE, code=rows)
    optional = "The stretch exercises under “Going deeper” are optional:" if left else ""
    return card("✓ You have finished this lesson.", GREEN, optional, code=rows)


def checklist(parts: list[Part], progress: Progress) -> str:
    """Every exercise of the course, part by part, with the count of each part."""

    def marks(ids: list[str]) -> str:
        return "   ".join(f"{MARKS[progress.state(id)]} {id}" for id in ids)

    def count(ids: list[str]) -> str:
        return f"{progress.count_passed(ids)} of {len(ids)} passed"

    rows, counts, all_stretch = [], [], []
    for part in parts:
        for lesson in part.lessons:
            rows += [f"{lesson.number}  {lesson.title}", f"      {marks(lesson.main_ids)}"]
            if lesson.stretch_ids:
                rows.append(f"      stretch: {marks(lesson.stretch_ids)}")
            all_stretch += lesson.stretch_ids
        counts.append(f"{part.name}: {count([id for lesson in part.lessons for id in lesson.main_ids])}")
    if progress.drills:
        rows += ["Drills", f"      {marks(list(progress.drills))}"]
    key = ", ".join(f"{mark} {state}" for state, mark in MARKS.items())
    return "\n".join([*rows, "", *counts, f"Stretch exercises: {count(all_stretch)}", f"({key})"])


def route_list(choices: list[Route], followed: Route, progress: Progress) -> str:
    """The routes by number, each with its count of finished steps."""
    rows = []
    for number, route in enumerate(choices, 1):
        done = sum(progress.has_passed(step.exercises) for step in route.steps)
        note = "  <- your route" if route is followed else ""
        rows.append(f"{number}  {route.name}: {done} of {len(route.steps)} lessons done{note}")
    return "\n".join([*rows, "", "To follow another, run: hooklab route --choose N"])
