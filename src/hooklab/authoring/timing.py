"""How long a lesson takes: an estimate from its size, not a measurement of learners. docs/workshops.md explains it."""

from typing import Any

from hooklab.checking import Exercise

WORDS_A_MINUTE = 150
MINUTES_A_CELL = 0.5
MINUTES_AN_EXERCISE, MINUTES_A_SOLUTION_LINE = 2, 0.5


def minutes(cells: list[Any], exercises: list[Exercise]) -> tuple[float, float]:
    """Minutes to read and run the cells, and minutes for the exercises."""
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown" and not cell.metadata)
    words = len(text.partition("\n## Common errors")[0].split())
    code = sum(cell.cell_type == "code" and not cell.metadata for cell in cells)
    questions = sum("question" in cell.metadata.get("tags", []) for cell in cells)
    solving = 0.0
    for exercise in exercises:
        given = set(exercise.starter.splitlines())
        lines = sum(bool(line.strip()) and line not in given for line in exercise.solution.splitlines())
        solving += MINUTES_AN_EXERCISE + MINUTES_A_SOLUTION_LINE * lines
    return words / WORDS_A_MINUTE + MINUTES_A_CELL * code + questions, solving
