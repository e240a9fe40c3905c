"""The Markdown pages that the course puts in a learner's folder. A page's seal is a comment with its text's digest."""

import re
from pathlib import Path

from hooklab import notebooks

SEAL = re.compile(r"\n<!-- ([0-9a-f]{16}) -->\n")


def sealed(text: str) -> str:
    return f"{text}\n<!-- {notebooks.digest(text)} -->\n"


def state(path: Path) -> tuple[str, bool]:
    """The digest of the text that a page was given (empty if unknown), and whether it still has just that."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    found = SEAL.search(text)
    return (found[1], text == sealed(text[: found.start()])) if found else ("", False)
