"""A class at a glance, from the progress files that learners have made available."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from hooklab import catalog
from hooklab.checking import progress
from hooklab.drill_names import is_drill
from hooklab.errors import CourseError
from hooklab.workspace import DEFAULT, place, position

STUCK_AFTER = 3  # different wrong answers


@dataclass
class Learner:
    name: str
    progress: progress.Progress
    passed: int = 0
    lesson: catalog.Lesson | None = None  # the one that they are in
    exercise: str = ""  # the one that they are on there, unless they are only reading
    failures: int = 0  # at that exercise, if they have not passed it
    point: str = ""
    minutes: int | None = None  # since their first try at it

    @property
    def stuck(self) -> bool:
        return self.failures >= STUCK_AFTER


@dataclass
class Room:
    time: datetime
    learners: list[Learner] = field(default_factory=list)  # whoever has been stuck longest comes first
    problems: list[str] = field(default_factory=list)
    outage: str = ""  # why this is out of date

    @property
    def points(self) -> list[tuple[tuple[str, str], int]]:
        """Each exercise and point at which learners are failing now, the commonest first. All drills count as one."""
        failing = Counter(
            ("the drills" if is_drill(each.exercise) else f"{each.lesson.number} {each.exercise}", each.point)
            for each in self.learners
            if each.lesson and each.failures
        )
        return failing.most_common()


def gather(folder: Path) -> Room:
    """Read every learner's progress in a folder."""
    room = Room(datetime.now(UTC))
    found: dict[str | Path, tuple[str, progress.Progress]] = {}
    for name, path in _files(folder):
        try:
            if os.path.lexists(path) and (path.is_symlink() or not path.is_file()):
                raise CourseError(f"{path} is not an ordinary file.")
            stored = progress.read(path)
        except (CourseError, OSError) as error:
            room.problems.append(f"Skipped: {error}")
            continue
        if name in found:  # one learner, who works here and has also handed in a copy
            older, stored = sorted((found[name][1], stored), key=lambda each: each.updated)
            stored.take_passes(older)
        found[name or path] = (name or stored.learner or path.stem, stored)
    known = {id for lesson in catalog.lessons() for id in lesson.exercise_ids}
    learners = [_learner(name, stored, known, room.time) for name, stored in found.values()]
    room.learners = sorted(learners, key=lambda each: (not each.stuck, -(each.minutes or 0) * each.stuck, each.name))
    room.problems += [f"Skipped the draft {why}" for why in catalog.drafts()]
    return room


def _learner(name: str, stored: progress.Progress, known: set[str], now: datetime) -> Learner:
    stored.exercises = {id: entry for id, entry in stored.exercises.items() if progress.counts_for(id) in known}
    learner = Learner(name, stored, stored.count_passed(known), position.lesson_of(stored))
    learner.exercise = position.exercise_of(stored, learner.lesson) if learner.lesson else ""
    entry = stored.exercises.get(learner.exercise)
    if entry and not entry.passed:
        learner.failures, learner.point = entry.failures, entry.point
        began = stored.since if stored.since and learner.exercise == stored.latest else entry.updated
        with suppress(ValueError, TypeError, OverflowError):
            learner.minutes = max(0, int((now - datetime.fromisoformat(began)).total_seconds() // 60))
    return learner


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each learner's progress file, which may not exist yet, with the name that its place gives."""
    for entry in sorted(folder.iterdir()):
        if entry.suffix == ".json" and not entry.name.startswith("."):
            yield ("" if entry.name.startswith(Path(progress.FILENAME).stem) else entry.stem), entry
        for course in (entry, entry / DEFAULT.name):
            try:
                os.lstat(course / progress.FILENAME)
            except (FileNotFoundError, NotADirectoryError):
                if not place.is_top(course):
                    continue
            except OSError:  # a home that may not be read: let the caller name it, once
                yield entry.name, course / progress.FILENAME
                break
            yield entry.name, course / progress.FILENAME
