"""Writing a file so that a kill at any moment leaves either the old content or the new."""

import glob
import os
import shutil
from contextlib import suppress
from pathlib import Path

import psutil


def write_whole(path: Path, text: str, *, keep_old_as: Path | None = None) -> None:
    """Replace a file's text in one step.

    A link stays a link, and a file keeps its permissions. The old file moves only once the new one is on disk.
    """
    target = path if keep_old_as else Path(os.path.realpath(path))
    sweep(target.parent, glob.escape(target.name))
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8") as file:
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if keep_old_as:
            target.rename(keep_old_as)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def sweep(folder: Path, names: str) -> None:
    """Remove the drafts that killed processes left of the files that match a pattern."""
    for draft in folder.glob(f".{names}.*.part"):
        writer = draft.suffixes[-2][1:]
        if writer.isdecimal() and not psutil.pid_exists(int(writer)):
            draft.unlink(missing_ok=True)


def unused(path: Path) -> Path:
    """`path`, or the first of name-2.ext, name-3.ext and so on that does not exist yet."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate
