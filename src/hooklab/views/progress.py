"""One learner's progress, for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hooklab.checking.progress import Progress


def checklist(lessons: list[tuple[str, list[str]]], progress: Progress) -> str:
    marks = {id: "✓" if entry.passed else "✗" for id, entry in progress.exercises.items()}
    rows = [f"{title}\n      " + "   ".join(f"{marks.get(id, '○')} {id}" for id in ids) for title, ids in lessons]
    every = [marks.get(id) for _, ids in lessons for id in ids]
    return "\n".join([*rows, f"\n{every.count('✓')} of {len(every)} passed   (✓ passed, ✗ not yet, ○ not attempted)"])
