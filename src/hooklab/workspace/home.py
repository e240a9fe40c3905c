"""The learner's home page: where they are in the course, drawn from their folder as it is now."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from hooklab import catalog, notebooks, routes
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.files import unused, write_whole
from hooklab.views.view import render
from hooklab.workspace import pages, place

PAGE = "course-home.md"
FIRST_CELL = re.compile(rb'hooklab\.lesson\(\\"([\w-]+)\\"\)')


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
    link: str
    marks: list[Mark]

    @property
    def main(self) -> list[Mark]:
        """The exercises that finish the lesson."""
        return [mark for mark in self.marks if mark.level != "stretch"]

    @property
    def open(self) -> list[Mark]:
        return [mark for mark in self.main if mark.state != "passed"]


def write(folder: Path) -> None:
    """Draw the page again. If someone has written in the old one, it is kept."""
    path, text = folder / PAGE, pages.sealed(_text(folder))
    if not path.exists() or path.read_bytes() != text.encode():
        has_notes = path.exists() and not pages.state(path)[1]
        write_whole(path, text, keep_old_as=unused(path.with_suffix(".old.md")) if has_notes else None)


def refresh(folder: Path) -> None:
    """After a check, for an editor that only shows the file."""
    if (folder / PAGE).exists():
        with suppress(OSError):
            write(folder)


def _text(folder: Path) -> str:
    mine, ways, troubles = progress.Progress(), [], []
    parts = [routes.Part("The course", catalog.lessons())]
    try:
        mine = progress.read(folder / progress.FILENAME)
    except (CourseError, OSError) as error:
        troubles.append(f"Your passes cannot be shown. {error}")
    try:
        parts, ways = routes.parts(), routes.routes()
    except CourseError as error:
        troubles.append(str(error))
    copies = _copies(folder)
    given = [lesson for lesson in catalog.lessons() if lesson.name in copies or lesson.notebook.exists()]
    tiles = {each.number: _tile(each, _in_use(each, folder, copies.get(each.name, [])), mine) for each in given}
    groups = [[tiles[lesson.number] for lesson in part.lessons if lesson.number in tiles] for part in parts]
    current, mark = _left_off(groups, mine)
    told = (folder / place.NEWS).read_text("utf-8", "replace") if (folder / place.NEWS).exists() else ""
    day, *news = told.split("\n")
    return render(
        "home.html",
        tiles=tiles,
        parts=list(zip(parts, groups, strict=True)),
        current=current,
        mark=mark,
        has_begun=bool(mine.updated),
        day=day,
        news=news,
        troubles=troubles,
        routes=[route for route in ways if all(step.lesson in tiles for step in route.steps)],
        anchor=notebooks.anchor,
    )


def _tile(lesson: catalog.Lesson, copy: Path, mine: progress.Progress) -> Tile:
    link = quote(copy.as_posix(), errors="surrogateescape")
    marks = [
        Mark(id, title, lesson.levels[id], mine.state(id), link + notebooks.anchor(f"Exercise: {title}"))
        for id, title in lesson.exercise_titles.items()
    ]
    return Tile(lesson, link, marks)


def _copies(folder: Path) -> dict[str, list[Path]]:
    """The notebooks that start each lesson, whatever they are called and wherever they have been moved."""
    copies: dict[str, list[Path]] = {}
    for path in (path for each in (folder, *place.subfolders(folder)) for path in each.glob("*.ipynb")):
        with suppress(OSError):
            if ".old" not in path.name and (found := FIRST_CELL.search(path.read_bytes())):
                copies.setdefault(found[1].decode(), []).append(path)
    return copies


def _in_use(lesson: catalog.Lesson, folder: Path, copies: list[Path]) -> Path:
    """Of a lesson's notebooks, the one that was worked in last."""
    if len(copies) > 1:
        copies = [path for path in copies if (state := notebooks.state(path))[0] and not state[1]]
    latest = max(copies, key=lambda path: path.lstat().st_mtime, default=folder / lesson.notebook.name)
    return latest.relative_to(folder)


def _left_off(parts: list[list[Tile]], mine: progress.Progress) -> tuple[Tile | None, Mark | None]:
    """The lesson to go on with, and its next exercise. A lesson that has not been begun opens at its top.

    The part that the learner is in comes first, and then the core.
    """
    tiles = [tile for part in parts for tile in part]
    latest = progress.counts_for(mine.latest)
    tried = [tile for tile in tiles if latest in tile.lesson.exercise_ids]
    started = [tile for tile in tiles if tile.lesson.name == mine.lesson]
    last = [*(started if mine.opened == mine.updated else []), *tried, *started]
    rest_of_part = [tile for part in parts if last and last[0] in part for tile in part[part.index(last[0]) :]]
    tile = next((tile for tile in rest_of_part + tiles if tile.open), None)
    if tile is None:
        return None, None
    ids = tile.lesson.exercise_ids
    onward = tile.marks[ids.index(latest) :] if latest in ids else tile.marks
    is_begun = any(mark.state != "not attempted" for mark in tile.marks)
    return tile, next((mark for mark in onward if mark in tile.open), tile.open[0]) if is_begun else None
