"""From lesson.md to a notebook without outputs.

lesson.md is MyST Markdown, read by jupytext, with three blocks of ours: {exercise}, {warm-up} and {question}.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import Any

import jupytext
from nbformat import v4

from hooklab import catalog
from hooklab.authoring import timing
from hooklab.errors import CourseError
from hooklab.notebooks import anchor, edition
from hooklab.views.exercises import question

BLOCK = re.compile(r"^(```\{(?:exercise|warm-up|question)\}.*?^```)$", re.MULTILINE | re.DOTALL)
# JupyterLab folds whole cells, so the folded heading needs a cell of its own, and the next part must start one.
PART = re.compile(rf"^({catalog.GOING_DEEPER})$|^(?=(?:{catalog.RECAP}|{catalog.COMMON_ERRORS})$)", re.MULTILINE)
FOLDED = {"jp-MarkdownHeadingCollapsed": True}
LEVELS = {
    "warm-up": "**Warm-up:** change one to three lines.",
    "core": "**Core exercise.**",
    "stretch": "**Stretch exercise:** harder, and optional.",
}
SHORTCUT = re.compile(r"\{shortcut (\S+)\}")
STILL_OPEN = "lab.progress()  # run this again whenever you want to see what is left"
PAGES = "\n\n[Course home](course-home.md) · [Glossary](glossary.md) · [Reference](reference.md) · [Python](python.md)"
WAY_ON = "\n\nOn a short route? Your next step is on the [course home](course-home.md) page."
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def notebook(lesson: catalog.Lesson, *, solved: bool = False) -> Any:
    try:
        read = jupytext.reads(lesson.source, fmt="md:myst")
    except Exception as error:  # jupytext has no error class for all that an author can get wrong
        raise CourseError(f"Lesson {lesson.number}'s lesson.md cannot be read: {error}") from None
    cells = []
    for cell in read.cells:
        if cell.cell_type == "code":
            cells.append(v4.new_code_cell(cell.source))
        else:
            pieces = (piece for part in PART.split(cell.source) for piece in BLOCK.split(part or ""))
            for piece in filter(None, map(str.strip, pieces)):
                cells += _expand(piece, lesson, solved)
    opening = SHORTCUT.sub(lambda found: _shortcut(lesson, found[1]), cells[0].source)
    cells[0].source = opening.replace("{time}", _estimate(lesson, cells)) + PAGES
    for cell in cells:
        if cell.source.startswith(catalog.RECAP) and catalog.HOME_PAGE.name not in cell.source:
            cell.source += WAY_ON
    cells.append(v4.new_code_cell(STILL_OPEN, metadata={"tags": ["progress"]}))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    made = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}})
    made.metadata["hooklab"] = {"edition": edition(made)}
    return made


def core(cells: list[Any]) -> list[Any]:
    """The cells before the recap."""
    return list(takewhile(lambda cell: not cell.source.startswith(catalog.RECAP), cells))


def going_deeper(cells: list[Any]) -> list[Any]:
    """The cells that are folded when the notebook opens."""
    from_heading = dropwhile(lambda cell: cell.source != catalog.GOING_DEEPER, cells)
    return list(takewhile(lambda cell: not cell.source.startswith(catalog.COMMON_ERRORS), from_heading))


def _estimate(lesson: catalog.Lesson, cells: list[Any]) -> str:
    main = [lesson.exercise(id) for id in lesson.main_ids]
    stretch = [lesson.exercise(id) for id in lesson.stretch_ids]
    estimate = f"Allow {timing.in_words(*timing.minutes(core(cells), main))}, with the exercises."
    if deeper := going_deeper(cells):
        estimate += f" “Going deeper” is optional, and adds {timing.in_words(*timing.minutes(deeper, stretch))}."
    return estimate


def _shortcut(lesson: catalog.Lesson, id: str) -> str:
    if not (title := lesson.exercise_titles.get(id)):
        raise CourseError(f"Lesson {lesson.number}'s shortcut is {id}, which is not one of its exercises.")
    link = f"[{title}]({anchor(f'Exercise: {title}')})"
    return f"Know this already? Run the first cell, then try the exercise “{link}”. If you pass it, move on."


def _expand(piece: str, lesson: catalog.Lesson, solved: bool) -> Iterator[Any]:
    if found := catalog.EXERCISE_LINE.fullmatch(piece):
        exercise = lesson.exercise(found["id"])
        level = LEVELS[lesson.levels[exercise.id]]
        code = exercise.solution if solved else exercise.starter
        yield v4.new_markdown_cell(f"### Exercise: {exercise.title}\n\n{level}\n\n{exercise.text}")
        check = f'lab.check("{exercise.id}", {exercise.name})'
        yield v4.new_code_cell(f"{code}\n\n\n{check}", metadata={"tags": ["exercise"]})
    elif piece.startswith("```{question}"):
        yield v4.new_markdown_cell(_question(piece), metadata={"tags": ["question"]})
    elif piece == catalog.GOING_DEEPER:
        yield v4.new_markdown_cell(piece, metadata=FOLDED)
    elif piece.startswith(("```{exercise}", "```{warm-up}")):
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
