"""The class board, for a terminal and as a page. Every value in it may be a learner's own text."""

from __future__ import annotations

import secrets
from math import ceil
from typing import TYPE_CHECKING

from rich.text import Text

from hooklab.views.view import MARKS, one_line, render

if TYPE_CHECKING:
    from hooklab.workspace.board import Board, Learner

NAME_WIDTH, NARROWEST = 13, 39  # characters: of a name at most, and of a column of learners at least
ROWS_ON_A_PAGE = 15
STALE_AFTER = 4  # missed refreshes


def terminal(board: Board, width: int, height: int | None) -> Text:
    """Given a height, it fits: first in more columns, and then by leaving out learners who are not stuck."""
    head = [Text(_summary(board), "bold red" if board.outage else "bold")]
    head += [Text(f"{lead}: {point} ({who})") for lead, point, who in _points(board)]
    foot = [Text(one_line(why), "dim") for why in board.problems]
    if height and len(foot) > 2:
        foot[1:] = [Text(f"… and {len(foot) - 1} more, which the page lists.", "dim")]
    count = len(board.learners)
    room = max(1, height - len(head) - len(foot) - 3) if height else max(1, count)
    columns = max(1, min(ceil(count / room), width // NARROWEST))
    rows = min(room, ceil(count / columns))
    if count > rows * columns:
        foot.insert(0, Text(f"… and {count - rows * columns} more learners.", "dim"))
    names = _name_width(board, NAME_WIDTH if height else 60)
    cells = [_line(board, each, names, width // columns, columns == 1) for each in board.learners[: rows * columns]]
    body = [Text().join(filter(None, cells[row::rows])) for row in range(rows)]
    for line in (*head, *body, *foot) if height else ():
        line.truncate(width, overflow="ellipsis")
    return Text("\n").join([*head, Text(), *body, *foot])


def page(board: Board, refresh: int | None) -> str:
    """Lessons that someone is in get most of the width. Those that nobody has reached get none."""
    busy = {each.lesson for each in board.learners}
    tried = {id for each in board.learners for id in each.tried}
    rows = max(1, min(ROWS_ON_A_PAGE, len(board.learners)), ceil(len(board.learners) / 2))
    return render(
        "board.html",
        board=board,
        summary=_summary(board),
        points=_points(board),
        lessons={number: ids for number, ids in board.lessons.items() if number in busy or tried & set(ids)},
        busy=busy,
        columns=[board.learners[:rows], *filter(None, [board.learners[rows:]])],
        lasted=_lasted,
        drills=_drills,
        short=_name,
        names=_name_width(board, NAME_WIDTH),
        refresh=refresh,
        stale_at=1000 * (board.time.timestamp() + STALE_AFTER * (refresh or 0)),
        nonce=secrets.token_hex(),
    )


def _summary(board: Board) -> str:
    counts = f"Learners: {len(board.learners)}. Stuck: {sum(each.stuck for each in board.learners)}."
    return one_line(f"{'OUT OF DATE. ' * bool(board.outage)}{counts} As of {board.time:%H:%M:%S} UTC. {board.outage}")


def _points(board: Board) -> list[tuple[str, str, str]]:
    return [
        (lead, f"{lesson} {exercise}, “{one_line(point, 60)}”", f"{count} learner{'s' * (count > 1)}")
        for lead, ((lesson, exercise, point), count) in zip(("Teach now", "Then"), board.points, strict=False)
    ]


def _name_width(board: Board, limit: int) -> int:
    return min(limit, max((len(each.name) for each in board.learners), default=0))


def _name(name: str, width: int) -> str:
    """Shortened in the middle, since the names of a class often differ only at their ends."""
    return one_line(name if len(name) <= width else f"{name[: width // 2]}…{name[-((width - 1) // 2) :]}")


def _drills(learner: Learner) -> str:
    count = learner.drills_passed
    return f"{count} drill{'s' * (count > 1)} ✓" if count else ""


def _lasted(minutes: int | None) -> str:
    if minutes is None:
        return ""
    return (
        f"{minutes} min" if minutes < 100 else f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // 1440} days"
    )


def _line(board: Board, learner: Learner, names: int, width: int, is_wide: bool) -> Text:
    line = Text(_name(learner.name, names), "bold yellow" if learner.stuck else "")
    line.truncate(names, overflow="ellipsis", pad=True)
    marks = "".join(MARKS[learner.progress.state(id)] for id in board.lessons.get(learner.lesson, []))
    stuck = f"STUCK {_lasted(learner.minutes)}".strip() if learner.stuck else ""
    if is_wide:
        failed = f"{learner.failures} failed: {one_line(learner.point, 60)}" if learner.failures else ""
        total = sum(map(len, board.lessons.values()))
        where = f"{learner.lesson or '--'} {marks:5} {learner.exercise:19}"
        notes = ", ".join(filter(None, [stuck, failed, _drills(learner)]))
        line.append(f"  {learner.passed:2}/{total}  {where}  {notes}".rstrip())
    else:
        line.append(f" {learner.lesson or '--'} {stuck or f'{marks:5}'} {learner.exercise}")
        line.truncate(width - 1, overflow="ellipsis", pad=True)
        line.append(" ")
    return line
