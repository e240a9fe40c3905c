"""How long a lesson takes: an estimate from its size, not a measurement of learners. docs/workshops.md explains it."""

from typing import Any

from hooklab.checking import Exercise

WORDS_A_MINUTE = 150
MINUTES_A_CELL = 0.5
MINUTES_TO_THINK, MINUTES_A_SOLUTION_LINE = 3, 0.5  # for each exercise
SLOWER_READING, SLOWER_SOLVING = 1.5, 2  # for someone who is new to the subject, or reads in a second language


def minutes(cells: list[Any], exercises: list[Exercise]) -> tuple[float, float]:
    """The least and the most minutes to read and run the cells, and to solve the exercises."""
    words = sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown" and not cell.metadata)
    code = sum(cell.cell_type == "code" and not cell.metadata for cell in cells)
    questions = sum("question" in cell.metadata.get("tags", []) for cell in cells)
    reading = words / WORDS_A_MINUTE + MINUTES_A_CELL * code + questions
    solving = sum(MINUTES_TO_THINK + MINUTES_A_SOLUTION_LINE * len(each.lines_to_write) for each in exercises)
    return reading + solving, SLOWER_READING * reading + SLOWER_SOLVING * solving


def in_words(least: float, most: float) -> str:
    """A range of minutes, in round numbers."""
    low = max(5, 5 * round(least / 5))
    return f"{low} to {max(low + 5, 5 * round(most / 5))} minutes"
