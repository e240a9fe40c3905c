"""The progress file in a learner's folder. Its format is described in docs/commands.md."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from hooklab.drill_names import FINAL_PROJECT, is_drill
from hooklab.errors import CourseError
from hooklab.files import unused, write_whole

FILENAME = "hooklab-progress.json"
VERSION = 1
MAX_BYTES = 256 * 1024
ANSWERS_KEPT = 8


class Damaged(CourseError):
    pass


@dataclass
class Entry:
    passed: bool = False
    failures: int = 0  # before the first pass
    point: str = ""  # the last point that failed
    updated: str = ""


@dataclass
class Progress:
    learner: str = ""
    exercises: dict[str, Entry] = field(default_factory=dict)
    # A file may lack the rest.
    answers: dict[str, str] = field(default_factory=dict)  # the fingerprints of each exercise's last wrong answers
    since: str = ""  # when the attempts at the latest exercise began
    repeated: str = ""  # an exercise that has failed again since then, with an answer that was tried before
    lesson: str = ""  # the lesson in which a cell ran last,
    opened: str = ""  # and since when
    route: str = ""  # the name of the one that the learner chose
    drill: str = ""  # the one that `lab.drill()` picked for this learner

    @property
    def latest(self) -> str:
        """The exercise that was tried last."""
        return max(reversed(self.exercises), key=lambda id: self.exercises[id].updated, default="")

    @property
    def updated(self) -> str:
        return max([self.opened, *(entry.updated for entry in self.exercises.values())])

    @property
    def drills(self) -> dict[str, Entry]:
        return {id: entry for id, entry in self.exercises.items() if is_drill(id)}

    def state(self, id: str) -> str:
        entry = self.exercises.get(id)
        if id == FINAL_PROJECT and self.drills:
            entry = Entry(passed=any(each.passed for each in self.drills.values()))
        return "not attempted" if entry is None else "passed" if entry.passed else "not yet"

    def count_passed(self, ids: Iterable[str]) -> int:
        return sum(self.state(id) == "passed" for id in ids)

    def has_passed(self, ids: list[str]) -> bool:
        return all(self.state(id) == "passed" for id in ids)

    def take_passes(self, other: "Progress") -> None:
        for id, entry in other.exercises.items():
            if entry.passed and self.state(id) != "passed":
                self.exercises[id] = entry


def counts_for(id: str) -> str:
    """The lesson's exercise that a result belongs to: any drill counts for the final project."""
    return FINAL_PROJECT if is_drill(id) else id


def read(path: Path) -> Progress:
    """Read a progress file. A missing one is no progress yet."""
    if not path.exists():
        return Progress(os.environ.get("USER", ""))
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Damaged(f"{path} is over {MAX_BYTES // 1024} KB, too large for a progress file.")
    try:
        stored = json.loads(content)
        if stored["version"] > VERSION:
            raise CourseError(f"{path} was written by a newer hooklab. Update the course to use it.")
        optional = {each.name: stored[each.name] for each in fields(Progress)[2:] if each.name in stored}
        entries = {id: Entry(**entry) for id, entry in stored["exercises"].items()}
        progress = Progress(stored["learner"], entries, **optional)
        shapes = {_shape(entry) for entry in progress.exercises.values()}
        if _shape(progress) != _shape(Progress()) or shapes - {_shape(Entry())}:
            raise TypeError("a value has the wrong type")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Damaged(f"{path} is not a whole progress file ({type(error).__name__}: {error}).") from None
    return progress


def record(folder: Path, exercise: str, passed: bool, point: str, answer: str = "") -> str:
    """Add one attempt. A pass is never taken back, and a wrong `answer` that was seen before is no attempt."""

    def add(progress: Progress) -> None:
        seen = str(progress.answers.get(exercise, "")).split()
        if progress.state(exercise) == "passed":
            return
        if answer in seen and not passed:
            progress.repeated = exercise
            return
        if progress.latest != exercise or not progress.since:
            progress.since = _now()
        progress.repeated = ""
        old = progress.exercises.pop(exercise, Entry())  # to the end, which settles a tie in time
        progress.exercises[exercise] = Entry(passed, old.failures + (not passed), point or old.point, _now())
        progress.answers.pop(exercise, None)
        if answer and not passed:
            progress.answers[exercise] = " ".join([*seen, answer][-ANSWERS_KEPT:])

    return change(folder, add)


def record_lesson(folder: Path, lesson: str) -> str:
    """Note that the learner is now in this lesson."""

    def enter(progress: Progress) -> None:
        progress.lesson, progress.opened = lesson, _now()

    return change(folder, enter)


def change(folder: Path, edit: Callable[[Progress], None]) -> str:
    """Edit the folder's file, which this makes if need be. Returns a notice for the learner, usually empty."""
    path, notice = folder / FILENAME, ""
    try:
        folder.stat()  # or the lock would make a deleted folder again
        with FileLock(folder / f".{FILENAME}.lock", timeout=10):
            try:
                progress = read(path)
            except Damaged:
                kept = path.rename(unused(path.with_suffix(".damaged")))
                progress, notice = read(path), f"Your progress file was damaged. It is kept as {kept.name}."
            before = asdict(progress)
            edit(progress)
            if asdict(progress) != before or not path.exists():
                write_whole(path, json.dumps({"version": VERSION, **asdict(progress)}, indent=1) + "\n")
    except (OSError, CourseError) as error:
        return f"Your progress was not saved: {error}"
    return notice


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _shape(record: Progress | Entry) -> tuple[type, ...]:
    return tuple(map(type, vars(record).values()))
