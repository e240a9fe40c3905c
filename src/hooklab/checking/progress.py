"""The progress file in a learner's folder. Its format is described in docs/commands.md."""

import json
import os
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from hooklab.errors import CourseError
from hooklab.files import unused, write_whole

FILENAME = "hooklab-progress.json"
VERSION = 1
MAX_BYTES = 256 * 1024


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
        progress = Progress(stored["learner"], {id: Entry(**entry) for id, entry in stored["exercises"].items()})
        shapes = {tuple(map(type, vars(entry).values())) for entry in progress.exercises.values()}
        if not isinstance(progress.learner, str) or shapes - {(bool, int, str, str)}:
            raise TypeError("a value has the wrong type")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Damaged(f"{path} is not a whole progress file ({type(error).__name__}: {error}).") from None
    return progress


def record(folder: Path, exercise: str, passed: bool, point: str) -> str:
    """Add one attempt. A pass is never taken back. Returns a notice for the learner, usually empty."""
    path, notice = folder / FILENAME, ""
    try:
        with FileLock(folder / f".{FILENAME}.lock", timeout=10):
            try:
                progress = read(path)
            except Damaged:
                kept = path.rename(unused(path.with_suffix(".damaged")))
                progress, notice = read(path), f"Your progress file was damaged. It is kept as {kept.name}."
            entry = progress.exercises.setdefault(exercise, Entry())
            if not entry.passed:
                entry.passed, entry.failures, entry.point = passed, entry.failures + (not passed), point or entry.point
                entry.updated = datetime.now(UTC).isoformat(timespec="seconds")
                write_whole(path, json.dumps({"version": VERSION, **asdict(progress)}, indent=1) + "\n")
    except (OSError, CourseError) as error:
        return f"This result was not saved: {error}"
    return notice
