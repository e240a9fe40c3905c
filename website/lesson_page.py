"""A lesson's page, as Markdown: its notebook's cells and outputs, with each exercise's hints and solution."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from hooklab import catalog, notebooks
from hooklab.checking import Exercise
from hooklab.errors import CourseError


def blocks(lesson: catalog.Lesson) -> Iterator[str]:
    if not lesson.notebook.exists() or notebooks.is_edited(lesson.notebook):  # or someone's answers would be published
        raise CourseError(f"{lesson.notebook.name} is not as built. Run `hooklab build {lesson.number}`.")
    exercises = map(lesson.exercise, lesson.exercise_ids)
    for at, cell in enumerate(notebooks.load(lesson.notebook)["cells"]):
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown":
            yield source
        elif "progress" not in tags:
            yield f"```python\n{source}\n```"
            yield from help_with(next(exercises)) if "exercise" in tags else map(output, cell["outputs"])
        if at == 0:
            yield (
                "*This page shows each cell with its output. To run the cells and have your answers checked,"
                " [start the course](../README.md).*"
            )


def output(stored: Any) -> str:
    data = {kind: "".join(text) for kind, text in stored.get("data", {"text/plain": stored.get("text")}).items()}
    if "text/vnd.mermaid" in data:
        return f"```mermaid\n{data['text/vnd.mermaid']}\n```"
    if "text/markdown" in data:  # a drill's docs, whose headings are not the lesson's
        docs = re.sub(r"^#+ (.*)", r"**\1**", data["text/markdown"], flags=re.MULTILINE)
        return f'<div class="output" markdown>\n\n{docs}\n\n</div>'
    return f'<div class="output">{data.get("text/html") or "<pre>" + escape(data["text/plain"]) + "</pre>"}</div>'


def help_with(exercise: Exercise) -> Iterator[str]:
    for number, hint in enumerate(exercise.hints, 1):
        yield folded(f"Hint {number}", plain(hint))
    yield folded("Solution", f"```python\n{exercise.solution}\n```\n\n{plain(exercise.why)}")


def folded(name: str, text: str) -> str:
    """Help that the reader must ask for. The search leaves it out, or its results would give the answers away."""
    return f'<details class="help" markdown><summary>{name}</summary>\n\n{text}\n\n</details>'


def plain(text: str) -> str:
    """In a hint, only backticks are markup."""
    parts = text.split("`")
    return "`".join(
        part if at % 2 else re.sub(r"([*_\[\\])", r"\\\1", escape(part, False)) for at, part in enumerate(parts)
    )
