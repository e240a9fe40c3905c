"""A class at a glance, from the progress files that learners have made available."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console

from hooklab import catalog, routes
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.files import write_whole
from hooklab.views import board as views
from hooklab.workspace import DEFAULT, place

REFRESH_SECONDS = 5
STUCK_AFTER = 3  # different wrong answers


@dataclass
class Learner:
    name: str
    progress: progress.Progress
    passed: int = 0
    lesson: str = ""  # the number of the one that they are in
    exercise: str = ""  # the one that they tried last, unless they have gone on to a later lesson
    failures: int = 0  # there, if they have not passed it
    point: str = ""
    minutes: int | None = None  # since their first try there

    @property
    def tried(self) -> set[str]:
        return set(map(progress.counts_for, self.progress.exercises))

    @property
    def drills_passed(self) -> int:
        return sum(entry.passed for entry in self.progress.drills.values())

    @property
    def stuck(self) -> bool:
        return self.failures >= STUCK_AFTER


@dataclass
class Board:
    time: datetime
    lessons: dict[str, list[str]] = field(default_factory=dict)  # exercise ids, by lesson number
    learners: list[Learner] = field(default_factory=list)  # whoever has been stuck longest comes first
    problems: list[str] = field(default_factory=list)
    outage: str = ""  # why this is an old board

    @property
    def points(self) -> list[tuple[tuple[str, str, str], int]]:
        """Each lesson, exercise and point at which learners are failing now, the commonest first."""
        failing = Counter((each.lesson, each.exercise, each.point) for each in self.learners if each.failures)
        return failing.most_common()


def show(folder: Path, page: Path | None, watch: bool) -> None:
    """Print the board, and write it as a page if asked: once or, to watch, until Ctrl-C."""
    console, board = Console(width=None if sys.stdout.isatty() else 140), gather(folder)
    while True:
        try:
            if page:
                write_whole(page, views.page(board, REFRESH_SECONDS if watch else None))
        except OSError as error:
            if not watch:
                raise
            board.problems.insert(0, f"Cannot write {page}: {error.strerror}.")
        if watch:
            console.clear()
        console.print(views.terminal(board, console.width, console.height if sys.stdout.isatty() else None))
        if not watch:
            return
        time.sleep(REFRESH_SECONDS)
        catalog.look_again()
        try:
            newer, why = gather(folder), "it is empty"  # as a share that has been unmounted is
        except OSError as error:
            newer, why = None, str(error.strerror)
        is_lost = newer is None or (board.learners and not newer.learners)
        board = newer if newer and not is_lost else replace(board, problems=[], outage=f"Cannot read {folder}: {why}.")


def gather(folder: Path) -> Board:
    board = Board(datetime.now(UTC), {lesson.number: lesson.exercise_ids for lesson in routes.in_order()})
    found: dict[str | Path, tuple[str, progress.Progress]] = {}
    for name, path in _files(folder):
        try:
            if os.path.lexists(path) and (path.is_symlink() or not path.is_file()):
                raise CourseError(f"{path} is not an ordinary file.")
            stored = progress.read(path)
        except (CourseError, OSError) as error:
            board.problems.append(f"Skipped: {error}")
            continue
        if name in found:  # one learner, who works here and has also handed in a copy
            older, stored = sorted((found[name][1], stored), key=lambda each: each.updated)
            stored.take_passes(older)
        found[name or path] = (name or stored.learner or path.stem, stored)
    numbers = {lesson.name: lesson.number for lesson in catalog.lessons()}
    places = {id: number for number, ids in board.lessons.items() for id in ids}
    learners = [_learner(name, stored, numbers, places, board.time) for name, stored in found.values()]
    board.learners = sorted(learners, key=lambda each: (not each.stuck, -(each.minutes or 0) * each.stuck, each.name))
    board.problems += [f"Skipped the draft {why}" for why in catalog.drafts()]
    return board


def _learner(
    name: str, stored: progress.Progress, numbers: dict[str, str], places: dict[str, str], now: datetime
) -> Learner:
    stored.exercises = {id: entry for id, entry in stored.exercises.items() if progress.counts_for(id) in places}
    passed = sum(stored.state(id) == "passed" for id in places)
    learner, latest = Learner(name, stored, passed, numbers.get(stored.lesson, "")), stored.latest
    if latest and latest != stored.left:
        learner.lesson, learner.exercise, entry = places[progress.counts_for(latest)], latest, stored.exercises[latest]
        if not entry.passed:
            learner.failures, learner.point = entry.failures, entry.point
            with suppress(ValueError, TypeError, OverflowError):
                waited = now - datetime.fromisoformat(stored.since or entry.updated)
                learner.minutes = max(0, int(waited.total_seconds() // 60))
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
