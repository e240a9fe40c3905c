"""A class at a glance, from the progress files that learners have made available."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console

from hooklab import catalog
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.files import write_whole
from hooklab.views import board as views
from hooklab.workspace import DEFAULT

REFRESH_SECONDS = 5
STUCK_AFTER = 3  # failed attempts


@dataclass
class Learner:
    name: str
    passed: int
    at: str = ""  # the exercise that they tried last
    failures: int = 0  # there, if they have not passed it
    point: str = ""
    updated: str = ""

    @property
    def stuck(self) -> bool:
        return self.failures >= STUCK_AFTER


@dataclass
class Tally:
    exercise: str
    passed: int = 0
    trying: int = 0
    points: Counter[str] = field(default_factory=Counter)  # how many learners last failed at each


@dataclass
class Board:
    total: int
    time: str
    learners: list[Learner] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def show(folder: Path, page: Path | None, watch: bool) -> None:
    """Print the board, and write it as a page if asked: once or, to watch, until Ctrl-C."""
    console = Console(width=None if sys.stdout.isatty() else 140)
    while True:
        board = gather(folder)
        if page:
            write_whole(page, views.page(board, REFRESH_SECONDS if watch else None))
        if watch:
            console.clear()
        console.print(views.terminal(board))
        if not watch:
            return
        time.sleep(REFRESH_SECONDS)


def gather(folder: Path) -> Board:
    places = {id: f"{lesson.number} {id}" for lesson in catalog.lessons() for id in lesson.exercise_ids}
    board = Board(len(places), f"{datetime.now(UTC):%H:%M:%S} UTC")
    tallies = {id: Tally(place) for id, place in places.items()}
    for name, path in _files(folder):
        try:
            if path.is_symlink() or not path.is_file():
                raise CourseError(f"{path} is not an ordinary file.")
            stored = progress.read(path)
        except (CourseError, OSError) as error:
            board.skipped.append(str(error))
            continue
        entries = {id: entry for id, entry in stored.exercises.items() if id in places}
        learner = Learner(name or stored.learner or path.stem, sum(entry.passed for entry in entries.values()))
        for id, entry in sorted(entries.items(), key=lambda item: item[1].updated):
            tallies[id].passed += entry.passed
            tallies[id].trying += not entry.passed
            tallies[id].points.update([entry.point] if entry.point else [])
            learner.at, learner.updated = places[id], entry.updated
            learner.failures, learner.point = (0, "") if entry.passed else (entry.failures, entry.point)
        board.learners.append(learner)
    board.learners.sort(key=lambda learner: (-learner.failures, learner.passed, learner.name))
    board.tallies = [tally for tally in tallies.values() if tally.passed or tally.trying]
    return board


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each progress file, with the name that its place gives: NAME.json, NAME/, or the home folder NAME."""
    for entry in sorted(folder.iterdir()):
        if entry.suffix == ".json" and not entry.name.startswith("."):
            yield ("" if entry.name.startswith(Path(progress.FILENAME).stem) else entry.stem), entry
        for path in (entry / progress.FILENAME, entry / DEFAULT.name / progress.FILENAME):
            try:
                os.lstat(path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:  # a home that may not be read: let the caller name it, once
                yield entry.name, path
                break
            yield entry.name, path
