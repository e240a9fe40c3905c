"""The pages and pictures that go beside the notebooks. A page's seal is a comment with its text's digest."""

import re
import shutil
from pathlib import Path

from hooklab import catalog, notebooks

SEAL = re.compile(r"\n<!-- ([0-9a-f]{16}) -->\n")


def copy_pictures(folder: Path) -> None:
    """Put the lessons' pictures beside the notebooks. An attachment would count as the learner's work."""
    target = folder / catalog.PICTURES.name
    target.mkdir(exist_ok=True)
    for picture in catalog.PICTURES.glob("*.png"):
        copy = target / picture.name
        if not copy.exists() or copy.read_bytes() != picture.read_bytes():
            shutil.copyfile(picture, copy)


def sealed(text: str) -> str:
    return f"{text}\n<!-- {notebooks.digest(text)} -->\n"


def state(path: Path) -> tuple[str, bool]:
    """The digest of the text that a page was given (empty if unknown), and whether it still has just that."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    found = SEAL.search(text)
    return (found[1], text == sealed(text[: found.start()])) if found else ("", False)
