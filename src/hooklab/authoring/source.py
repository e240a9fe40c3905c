"""From lesson.md to a notebook without outputs.

lesson.md is MyST Markdown, read by jupytext, with two blocks of ours: {exercise} and {question}.
"""

import re
from collections.abc import Iterator
from typing import Any

import jupytext
from nbformat import v4

from hooklab import catalog
from hooklab.authoring.timing import minutes
from hooklab.errors import CourseError
from hooklab.notebooks import edition
from hooklab.views.exercises import question

BLOCK = re.compile(r"^(```\{(?:exercise|question)\}.*?^```)$", re.MULTILINE | re.DOTALL)
PAGES = "\n\nTo look something up: [glossary](glossary.md) · [one-page reference](reference.md)"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def notebook(lesson: catalog.Lesson, *, solved: bool = False) -> Any:
    cells = []
    for cell in jupytext.reads(lesson.source, fmt="md:myst").cells:
        if cell.cell_type == "code":
            cells.append(v4.new_code_cell(cell.source))
        else:
            for piece in filter(None, map(str.strip, BLOCK.split(cell.source))):
                cells += _expand(piece, lesson, solved)
    reading, solving = minutes(lesson, cells)
    estimate = f"Allow about {reading} minutes to read and run, and {solving} for the exercises."
    cells[0].source = cells[0].source.replace("{time}", estimate) + PAGES
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    made = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}})
    made.metadata["hooklab"] = {"edition": edition(made)}
    return made


def _expand(piece: str, lesson: catalog.Lesson, solved: bool) -> Iterator[Any]:
    if found := catalog.EXERCISE_LINE.fullmatch(piece):
        exercise = lesson.exercise(found[1])
        code = exercise.solution if solved else exercise.starter
        yield v4.new_markdown_cell(f"### Exercise: {exercise.title}\n\n{exercise.text}")
        check = f'lab.check("{exercise.id}", {exercise.name})'
        yield v4.new_code_cell(f"{code}\n\n\n{check}", metadata={"tags": ["exercise"]})
    elif piece.startswith("```{question}"):
        yield v4.new_markdown_cell(_question(piece), metadata={"tags": ["question"]})
    elif piece.startswith("```{exercise}"):
        raise CourseError(f"Lesson {lesson.number}: an exercise block holds only its id, but one is:\n{piece}")
    else:
        yield v4.new_markdown_cell(piece)


def _question(block: str) -> str:
    ask, *parts = re.split(r"^([-+]) ", block.removeprefix("```{question}").removesuffix("```"), flags=re.MULTILINE)
    options = []
    for mark, option in zip(parts[::2], parts[1::2], strict=True):
        choice, _, why = option.strip().partition("\n")
        options.append((choice, mark == "+", " ".join(why.split())))
    if sum(right for _, right, _ in options) != 1 or not all(why for _, _, why in options):
        raise CourseError(f"A question needs one option marked +, and a worked answer under every option:\n{block}")
    return question(ask.strip(), options)
