"""A lesson as the home page shows it: the learner's copies of its notebook, and a mark for each exercise."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from hooklab import catalog, notebooks
from hooklab.checking.progress import Progress
from hooklab.workspace import place

FIRST_CELL = re.compile(rb'hooklab\.lesson\(\\"([\w-]+)\\"\)')
GIVEN_COPY = re.compile(r"\.(new|fresh)(-\d+)?$")  # the end of the stem of what an update or a reset wrote
LABELS = {"new": "updated lesson", "fresh": "fresh copy"}


@dataclass
class Mark:
    id: str
    title: str
    level: str
    state: str
    link: str


@dataclass
class Tile:
    lesson: catalog.Lesson
    link: str  # to the notebook that was worked in last
    marks: dict[str, Mark]
    others: list[tuple[str, str]]  # the label and the link of each other copy


def tiles(folder: Path, mine: Progress) -> dict[str, Tile]:
    """A tile for each lesson that the learner has been given, by its number."""
    found = _copies(folder)
    given = [lesson for lesson in catalog.lessons() if lesson.name in found or lesson.notebook.exists()]
    return {lesson.number: _tile(lesson, folder, found.get(lesson.name, []), mine) for lesson in given}


def _tile(lesson: catalog.Lesson, folder: Path, copies: list[Path], mine: Progress) -> Tile:
    def link(path: Path) -> str:
        return quote(path.relative_to(folder).as_posix(), errors="surrogateescape")

    in_use = _worked_in_last(copies) or folder / lesson.notebook.name
    others = [path for path in copies if path != in_use]
    texts = {path: _text(path) for path in (in_use, *others)} if others else {}
    marks = {}
    for id, title in lesson.exercise_titles.items():
        holder = next((path for path, text in texts.items() if f'lab.check(\\"{id}\\"' in text), in_use)
        address = link(holder) + notebooks.anchor(f"Exercise: {title}")
        marks[id] = Mark(id, title, lesson.levels[id], mine.state(id), address)
    return Tile(lesson, link(in_use), marks, [(_label(path), link(path)) for path in others])


def _copies(folder: Path) -> dict[str, list[Path]]:
    """The notebooks that start each lesson, whatever they are called and wherever they have been moved."""
    copies: dict[str, list[Path]] = {}
    for path in (path for each in (folder, *place.subfolders(folder)) for path in sorted(each.glob("*.ipynb"))):
        with suppress(OSError):
            if ".old" not in path.name and (found := FIRST_CELL.search(path.read_bytes())):
                copies.setdefault(found[1].decode(), []).append(path)
    return copies


def _worked_in_last(copies: list[Path]) -> Path | None:
    if len(copies) > 1:
        copies = [path for path in copies if _has_work(path)]
    return max(copies, key=lambda path: path.lstat().st_mtime, default=None)


def _has_work(path: Path) -> bool:
    edition, is_untouched = notebooks.state(path)
    return bool(edition) and not is_untouched


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.exists() else ""


def _label(path: Path) -> str:
    given = GIVEN_COPY.search(path.stem)
    return LABELS[given[1]] if given else "your other copy"
