"""`hooklab new`: a provider for the user to keep, made of `template/` and the installed provider's base hook."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import hooklab_provider
from hooklab.errors import CourseError
from hooklab.scaffold.names import Names, refuse_if_taken

TEMPLATE = Path(__file__).parent / "template"
KINDS = ("*.py", "*.toml", "*.md", "*.yaml")
BASE = (
    "exceptions.py",
    "files.py",
    "hooks/base.py",
    "hooks/credentials.py",
    "hooks/downloads.py",
    "hooks/links.py",
    "hooks/masking.py",
    "hooks/pagination.py",
    "hooks/responses.py",
    "hooks/retries.py",
    "hooks/sessions.py",
)
COPIES = ".ipynb_checkpoints"  # where JupyterLab keeps a copy of each file that it opens
LINE_LENGTH = 120  # as in the template's pyproject.toml


def new(folder: Path) -> Names:
    """Write a provider that is named after `folder`, which must be missing or empty."""
    folder = Path(os.path.abspath(folder))
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} exists, and is never overwritten. Choose another name, or move it away.")
    names = Names.of(folder.name)
    refuse_if_taken(names)
    write(folder, files(names))
    return names


def files(names: Names) -> dict[str, str]:
    """The text of each file, by its path in the new folder."""
    paths = sorted(path for kind in KINDS for path in TEMPLATE.rglob(kind) if path.parent.name != COPIES)
    texts = {str(path.relative_to(TEMPLATE)): path.read_text(encoding="utf-8") for path in paths}
    for name in BASE:
        source = Path(hooklab_provider.__file__).parent / name
        texts[f"your_provider/{name}"] = source.read_text(encoding="utf-8").replace("hooklab_provider", "your_provider")
    texts[".gitignore"] = f".venv/\n__pycache__/\n.*_cache/\n{COPIES}/\ndist/\n"
    texts["dags/.airflowignore"] = f"{COPIES}/\n"
    return {names.fill(path): _with_imports_wrapped(names.fill(text)) for path, text in texts.items()}


def write(folder: Path, texts: dict[str, str]) -> None:
    """Write every file or, after a failure, take away each file and folder that this call made."""
    with ExitStack() as undo:
        for name, text in texts.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("x", encoding="utf-8") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()


def _with_imports_wrapped(text: str) -> str:
    """Wrap each import that a long name has made too long. Every other line has room for the longest name."""

    def wrapped(line: re.Match[str]) -> str:
        if len(line[0]) <= LINE_LENGTH:
            return line[0]
        members = "".join(f"    {member},\n" for member in line["members"].split(", "))
        return f"from {line['module']} import (\n{members})"

    return re.sub(r"(?m)^from (?P<module>\S+) import (?P<members>.+)$", wrapped, text)
