"""Notebook files: how they are written, and the digest that tells one version of a lesson from another."""

import hashlib
import json
from pathlib import Path
from typing import Any


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def edition(notebook: Any) -> str:
    """Depends on the text of the cells alone, not on their outputs."""
    return digest([[cell["cell_type"], "".join(cell["source"])] for cell in notebook["cells"]])


def load(path: Path) -> Any:
    return json.loads(path.read_bytes())


def dumps(notebook: Any) -> str:
    import nbformat

    return str(nbformat.writes(nbformat.v4.to_notebook_json(notebook))) + "\n"


def is_edited(path: Path) -> bool:
    """Whether a built notebook's text has been changed since the build."""
    try:
        stored = load(path)
        return bool(edition(stored) != stored["metadata"]["hooklab"]["edition"])
    except FileNotFoundError:
        return False
    except (ValueError, KeyError, TypeError):
        return True
