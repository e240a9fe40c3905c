"""Tells from Python's audit events which files are about to be changed."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Where in its arguments an event has a path, and that path's dir_fd.
CHANGES: dict[str, list[tuple[int, int | None]]] = {
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.rename": [(0, 2), (1, 3)],
    "os.rmdir": [(0, 1)],
    "os.symlink": [(1, 2)],
    "os.truncate": [(0, None)],
    "os.utime": [(0, 3)],
}
HARMLESS = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty")


def paths_in(event: str, args: tuple[Any, ...]) -> Iterator[Path]:
    """The real paths that this event would change. Python's own bytecode files do not count."""
    for name, folder in _names(event, args):
        if isinstance(name, int) or os.fsdecode(name) in HARMLESS:  # a file that is open has been allowed already
            continue
        base = os.path.realpath(f"/proc/self/fd/{folder}") if folder not in (None, -1) else ""
        path = Path(os.path.realpath(os.path.join(base, os.fsdecode(name))))
        changes_nothing = event == "os.mkdir" and path.exists()
        is_unknown = base.startswith("/proc/")  # only Linux says which folder a dir_fd is
        if not (changes_nothing or is_unknown or "__pycache__" in path.parts):
            yield path


def _names(event: str, args: tuple[Any, ...]) -> list[tuple[Any, int | None]]:
    if event == "open":
        return [(args[0], None)] if args[2] & WRITING else []
    if event == "sqlite3.connect":
        return [(name, None) for name in _database_file(os.fsdecode(args[0]))]
    return [(args[path], None if folder is None else args[folder]) for path, folder in CHANGES.get(event, [])]


def _database_file(name: str) -> list[str]:
    """Opening a database counts as a write, unless it is in memory or read-only."""
    if name.startswith("file:"):
        url = urlsplit(name)
        name = "" if parse_qs(url.query).get("mode") in (["ro"], ["memory"]) else unquote(url.path)
    return [] if name in ("", ":memory:") else [name]
