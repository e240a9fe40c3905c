"""Puts the course's notebooks in a learner's folder, and never overwrites one that they have touched.

Each copy carries a seal, a digest of its whole content. A notebook whose seal still fits is
untouched. Nothing is kept anywhere else, so a kill at any moment leaves nothing to repair.
"""

import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock

from hooklab import catalog, notebooks
from hooklab.errors import CourseError
from hooklab.files import unused, write_whole
from hooklab.workspace import DEFAULT

LOCK = ".hooklab.lock"


def is_course(folder: Path) -> bool:
    return any((folder / lesson.notebook.name).exists() for lesson in catalog.lessons())


def here_or_default() -> Path:
    return Path.cwd() if is_course(Path.cwd()) else DEFAULT.expanduser()


def find(given: Path | None) -> Path:
    """The existing folder that a command means."""
    folder = given or here_or_default()
    if not folder.is_dir():
        raise CourseError(f"There is no course folder at {folder}. Name yours, or make one with `hooklab start`.")
    return folder


def update(folder: Path) -> list[str]:
    """Bring the folder up to date, and return what is new in it, one line each."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        first_time = not is_course(folder)
        news = [line for lesson in catalog.lessons() if (line := _deliver(lesson, folder / lesson.notebook.name))]
        for page in catalog.pages():
            _deliver_page(page.read_text(encoding="utf-8"), folder / page.name)
    return [f"Added {len(news)} lessons"] if first_time else news


def reset(folder: Path, lesson: catalog.Lesson) -> str:
    """Put a fresh copy of a lesson in place, and keep the old notebook under another name."""
    path, fresh, kept = folder / lesson.notebook.name, notebooks.dumps(_blank(lesson)), ""
    with FileLock(folder / LOCK):
        if os.path.lexists(path) and not _state(path)[1]:
            kept = f" Your old notebook is now {path.rename(unused(path.with_suffix('.old.ipynb'))).name}."
        write_whole(path, fresh)
    return f"{path.name} is fresh.{kept} If it is open in JupyterLab, choose File > Reload Notebook from Disk."


def _deliver(lesson: catalog.Lesson, path: Path) -> str:
    fresh = _blank(lesson)
    copies = [path, *sorted(path.parent.glob(f"{path.stem}.new*.ipynb"))]
    states = {copy: _state(copy) for copy in copies if copy.exists()}
    if path not in states:
        target, news = path, f"Added {path.name}"
    elif states[path][0] == notebooks.edition(fresh):
        return ""
    elif states[path][1]:
        target, news = path, f"Updated {path.name}"
    elif any(edition == notebooks.edition(fresh) for edition, _ in states.values()):
        return ""
    else:
        spare = [copy for copy, (_, untouched) in states.items() if untouched]
        target = spare[0] if spare else unused(path.with_suffix(".new.ipynb"))
        reason = "has your work in it" if states[path][0] else "cannot be read as a course notebook"
        news = f"Kept {path.name}, which {reason}. The current lesson is beside it: {target.name}"
    if states.get(path, ("",))[0]:
        known = path.read_text(encoding="utf-8", errors="replace")
        if added := [id for id in lesson.exercise_ids if id not in known]:
            news += f" (new exercises: {', '.join(added)})"
    write_whole(target, notebooks.dumps(fresh))
    return news


def _deliver_page(text: str, path: Path) -> None:
    """A page's seal is a comment on its last line."""

    def sealed(body: str) -> str:
        return f"{body}\n<!-- {notebooks.digest(body)} -->\n"

    old = path.read_text(encoding="utf-8", errors="replace") if path.exists() else sealed("")
    if old == sealed(old.rpartition("\n<!--")[0]) != sealed(text):
        write_whole(path, sealed(text))


def _blank(lesson: catalog.Lesson) -> Any:
    if notebooks.is_edited(lesson.notebook) or not lesson.notebook.exists():  # someone has worked in notebooks/ itself
        from hooklab.authoring import source

        notebook = json.loads(notebooks.dumps(source.notebook(lesson)))
    else:
        notebook = notebooks.load(lesson.notebook)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"]["hooklab"]["seal"] = notebooks.digest(notebook)
    return notebook


def _state(path: Path) -> tuple[str, bool]:
    """The edition that a notebook was copied from (empty if unknown), and whether it is untouched."""
    try:
        notebook = notebooks.load(path)
        stamp = notebook["metadata"]["hooklab"]
        return stamp["edition"], stamp.pop("seal", "") == notebooks.digest(notebook)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return "", False
