"""Puts the course in a learner's folder, and never overwrites a file that has their work in it.

Each copy names the edition that it came from, so a file itself tells whether it has been worked in.
A kill at any moment therefore leaves nothing to repair.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from filelock import FileLock

from hooklab import catalog, notebooks
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.files import sweep, unused, write_whole
from hooklab.workspace import pages, place

State = Callable[[Path], tuple[str, bool]]  # a file's edition, and whether it is untouched


def update(folder: Path) -> list[str]:
    """Bring the folder up to date, and return what is new in it, one line each. The home page repeats them."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts, news = list(catalog.drafts()), []
    with FileLock(folder / place.LOCK):
        is_new = not any((folder / lesson.notebook.name).exists() for lesson in catalog.lessons())
        for ours in ("[0-9][0-9]_*.ipynb", "*.md", place.NEWS, progress.FILENAME):
            sweep(folder, ours)
        for lesson in catalog.lessons():
            try:
                news += _deliver_lesson(lesson, folder / lesson.notebook.name)
            except CourseError as error:
                drafts.append(f"{lesson.folder.name}: {error}")
        added = len(news)
        for page in catalog.pages():
            text = page.read_text(encoding="utf-8")
            news += _deliver(pages.sealed(text), notebooks.digest(text), folder / page.name, pages.state)
        catalog.copy_pictures(folder)
        news = [] if is_new else news
        news += filter(None, [progress.change(folder, lambda mine: _gather_passes(folder, mine))])
        if news or not (folder / place.NEWS).exists():
            write_whole(folder / place.NEWS, "\n".join([str(date.today()), *news]))
    if is_new:
        news.insert(0, f"Added {added} lessons")
    return news + [f"Skipped the draft {why}" for why in drafts]


def reset(folder: Path, lesson: catalog.Lesson) -> str:
    """Give a fresh copy of a lesson, and keep the old notebook."""
    path, fresh = folder / lesson.notebook.name, notebooks.dumps(_blank(lesson))
    with FileLock(folder / place.LOCK):
        if os.path.lexists(path) and place.is_open(folder):
            write_whole(beside := unused(path.with_suffix(".fresh.ipynb")), fresh)
            return (
                f"Open {beside.name} for a fresh copy. {path.name} stays as it is, "
                "because it may be open with work that is not saved yet."
            )
        has_work = os.path.lexists(path) and not notebooks.state(path)[1]
        old = unused(path.with_suffix(".old.ipynb")) if has_work else None
        write_whole(path, fresh, keep_old_as=old)
    return f"{path.name} is fresh." + (f" Your old notebook is now {old.name}." if old else "")


def _deliver_lesson(lesson: catalog.Lesson, path: Path) -> list[str]:
    fresh = _blank(lesson)
    known = path.read_text(encoding="utf-8", errors="replace") if notebooks.state(path)[0] else None
    added = [id for id in lesson.exercise_ids if known and id not in known]
    news = _deliver(notebooks.dumps(fresh), notebooks.edition(fresh), path, notebooks.state)
    return [f"{line} (new exercises: {', '.join(added)})" if added else line for line in news]


def _deliver(text: str, edition: str, path: Path, state: State) -> list[str]:
    copies = [path, *sorted(path.parent.glob(f"{path.stem}.new*{path.suffix}"))]
    states = {copy: state(copy) for copy in copies if copy.exists()}
    if path not in states:
        target, news = path, f"Added {path.name}"
    elif states[path][0] == edition:
        return []
    elif states[path][1] and place.is_open(path.parent):
        return [f"{path.name} may be open, so it was not updated. Stop Jupyter, and start again."]
    elif states[path][1]:
        target, news = path, f"Updated {path.name}"
    elif any(theirs == edition for theirs, _ in states.values()):
        return []
    else:
        spare = [copy for copy, (_, untouched) in states.items() if untouched and not place.is_open(path.parent)]
        target = spare[0] if spare else unused(path.with_suffix(f".new{path.suffix}"))
        reason = "has your work in it" if states[path][0] else "cannot be read as the course's own"
        news = f"Kept {path.name}, which {reason}. The current one is beside it: {target.name}"
    write_whole(target, text)
    return [news]


def _gather_passes(folder: Path, mine: progress.Progress) -> None:
    """Take the passes of subfolders' progress files, which notebooks leave before their folder joins a course."""
    for subfolder in place.subfolders(folder):
        with suppress(OSError, CourseError):
            mine.take_passes(progress.read(subfolder / progress.FILENAME))


def _blank(lesson: catalog.Lesson) -> Any:
    if notebooks.is_edited(lesson.notebook) or not lesson.notebook.exists():  # someone has worked in notebooks/ itself
        from hooklab.authoring import source

        notebook = json.loads(notebooks.dumps(source.notebook(lesson)))
    else:
        notebook = notebooks.load(lesson.notebook)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook
