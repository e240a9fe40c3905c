"""Where a learner's course is, wherever in it they stand, and whether Jupyter has it open."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hooklab import catalog
from hooklab.errors import CourseError
from hooklab.workspace import DEFAULT

LOCK = ".hooklab.lock"
NEWS = ".hooklab-news.txt"  # what the last update brought; every start leaves one
JUPYTER = ("jupyterlab", "jupyter-lab", "jupyter-notebook", "jupyterhub.singleuser", "ipykernel_launcher")


def is_top(folder: Path) -> bool:
    """Whether this is the top of a course folder.

    Notebooks are no sign of it, since people move and copy them. A folder from version 0.1.0 has no news file.
    """
    return os.path.exists(folder / NEWS) or all(os.path.exists(folder / name) for name in (LOCK, "glossary.md"))


def around(folder: Path) -> Path | None:
    """The course that holds this folder, or else the folder itself if there are lessons in it."""
    if top := next(filter(is_top, (folder, *folder.parents)), None):
        return top
    return folder if any((folder / lesson.notebook.name).exists() for lesson in catalog.lessons()) else None


def here_or_default() -> Path:
    return around(Path.cwd()) or DEFAULT.expanduser()


def find(given: Path | None) -> Path:
    """The existing folder that a command means."""
    folder = given or here_or_default()
    if not folder.is_dir():
        raise CourseError(f"There is no course folder at {folder}. Name yours, or make one with `hooklab start`.")
    return around(folder) or folder


def subfolders(folder: Path, depth: int = 3) -> Iterator[Path]:
    """The folders that a notebook may have been moved to: not a hidden folder, a link, or another course."""
    with suppress(OSError):
        for entry in sorted(folder.iterdir()) if depth else ():
            if not entry.name.startswith(".") and entry.is_dir() and not entry.is_symlink() and not is_top(entry):
                yield entry
                yield from subfolders(entry, depth - 1)


def is_open(folder: Path) -> bool:
    """Whether a Jupyter server or a kernel is at work there, so that an editor may hold changes that no file has."""
    import psutil  # `hooklab doctor` uses this module, on a broken install too

    for process in psutil.process_iter(["cmdline", "cwd"]):
        is_jupyter = any(Path(word).name in JUPYTER for word in (process.info["cmdline"] or [])[:5])
        if is_jupyter and process.info["cwd"] and Path(process.info["cwd"]).is_relative_to(folder.resolve()):
            return True
    return False
