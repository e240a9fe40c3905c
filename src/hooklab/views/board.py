"""The class board, for a terminal and as a page. Every value in it may be a learner's own text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from hooklab.views.view import render

if TYPE_CHECKING:
    from hooklab.workspace.board import Board

Section = tuple[str, list[str], list[list[str]]]


def terminal(board: Board) -> Group:
    tables = []
    for title, columns, rows in _sections(board):
        tables.append(table := Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD))
        for column in columns:
            table.add_column(column, overflow="fold")
        for row in rows:
            table.add_row(*map(Text, row))
    return Group(Text(_summary(board) + "\n"), *tables)


def page(board: Board, refresh: int | None) -> str:
    return render("board.html", summary=_summary(board), sections=_sections(board), refresh=refresh)


def _summary(board: Board) -> str:
    return f"Learners: {len(board.learners)}. Stuck: {sum(each.stuck for each in board.learners)}. As of {board.time}."


def _sections(board: Board) -> list[Section]:
    learners = [
        [
            _plain(each.name),
            f"{each.passed}/{board.total}",
            each.at,
            f"{'STUCK, ' * each.stuck}{each.failures} failed: {_plain(each.point)}" if each.failures else "",
            _plain(each.updated[5:16].replace("T", " ")),
        ]
        for each in board.learners
    ]
    exercises = [
        [
            each.exercise,
            str(each.passed),
            str(each.trying),
            "".join(f"{_plain(p)} ({n})" for p, n in each.points.most_common(1)),
        ]
        for each in board.tallies
    ]
    sections = [
        ("Learners", ["Name", "Passed", "Last tried", "State", "When (UTC)"], learners),
        ("Exercises", ["Exercise", "Passed", "Still trying", "Commonest failed point"], exercises),
        ("Skipped files", ["Why"], [[_plain(why, 400)] for why in board.skipped]),
    ]
    return [section for section in sections if section[2]]


def _plain(text: str, limit: int = 60) -> str:
    """Without the characters that steer a terminal or the direction of a line."""
    return "".join(character if character.isprintable() else "?" for character in text[:limit])
