"""One learner's progress: in a lesson, and in the whole course."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hooklab.views.view import BLUE, GREEN, MARKS, View, card

if TYPE_CHECKING:
    from hooklab.checking.progress import Progress


def still_open(titles: dict[str, str], progress: Progress) -> View:
    """`titles` are those of one lesson's exercises, by id."""
    left = [f"{MARKS[state]} {title}" for id, title in titles.items() if (state := progress.state(id)) != "passed"]
    if not left:
        return card("✓ You have passed every exercise in this lesson.", GREEN)
    return card(f"Still open in this lesson: {len(left)} of {len(titles)} exercises.", BLUE, code="\n".join(left))


def checklist(lessons: list[tuple[str, list[str]]], progress: Progress) -> str:
    rows = [
        f"{title}\n      " + "   ".join(f"{MARKS[progress.state(id)]} {id}" for id in ids) for title, ids in lessons
    ]
    every = [progress.state(id) for _, ids in lessons for id in ids]
    key = ", ".join(f"{mark} {state}" for state, mark in MARKS.items())
    return "\n".join([*rows, f"\n{every.count('passed')} of {len(every)} passed   ({key})"])
