"""Notebook files: how they are written, and the digest that tells one version of a lesson from another."""

import hashlib
import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

# What an editor writes when it merely opens, shows and saves a notebook.
EDITORS_OWN = {"kernelspec", "language_info", "jupytext", "vscode", "trusted", "collapsed", "scrolled", "jupyter"}
EDITORS_OWN |= {"jp-MarkdownHeadingCollapsed", "editable", "slideshow", "tags"}
OUR_TAGS = {"exercise", "question", "progress"}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def edition(notebook: Any) -> str:
    """A digest of the cells' text, without their outputs."""
    return digest([[cell["cell_type"], "".join(cell["source"])] for cell in notebook["cells"]])


def load(path: Path) -> Any:
    return json.loads(path.read_bytes())


def dumps(notebook: Any) -> str:
    import nbformat

    return str(nbformat.writes(nbformat.v4.to_notebook_json(notebook))) + "\n"


def anchor(heading: str) -> str:
    """The fragment with which JupyterLab finds a heading. It does not decode punctuation."""
    return "#" + quote(heading.replace("`", "").replace(" ", "-"), safe=":?,'!")


def state(path: Path) -> tuple[str, bool]:
    """The edition that a learner's notebook was copied from (empty if unknown), and whether it holds no work."""
    try:
        notebook = load(path)
        copied_from = notebook["metadata"].pop("hooklab")["edition"]
        notes = [notebook["metadata"], *(cell["metadata"] for cell in notebook["cells"])]
        has_notes = any(set(each) - EDITORS_OWN or set(each.get("tags", [])) - OUR_TAGS for each in notes)
        has_more = any(
            cell.get(key) for cell in notebook["cells"] for key in ("execution_count", "outputs", "attachments")
        )
        return copied_from, edition(notebook) == copied_from and not (has_notes or has_more)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return "", False


def is_edited(path: Path) -> bool:
    """Whether a built notebook's text has been changed since the build."""
    try:
        stored = load(path)
        return bool(edition(stored) != stored["metadata"]["hooklab"]["edition"])
    except FileNotFoundError:
        return False
    except (ValueError, KeyError, TypeError):
        return True
