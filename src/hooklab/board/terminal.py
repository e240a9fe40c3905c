"""The board in a terminal."""

from math import ceil

from rich.text import Text

from hooklab import catalog
from hooklab.board import words
from hooklab.board.room import Learner, Room
from hooklab.views.view import MARKS, one_line

NARROWEST = 39  # characters, of a column of learners
NAME_WIDTHS = {"wide": 30, "narrow": 13}


def draw(room: Room, width: int, height: int | None) -> Text:
    """Draw the board. To fit a height, it first uses more columns, and then leaves out learners who are not stuck."""
    head = [Text(words.summary(room), "bold red" if room.outage else "bold"), *map(Text, words.to_teach(room))]
    foot = [Text(one_line(why), "dim") for why in room.problems]
    if height and len(foot) > 2:
        foot[1:] = [Text(f"… and {len(foot) - 1} more, which the page lists.", "dim")]
    count = len(room.learners)
    free_rows = max(1, height - len(head) - len(foot) - 3) if height else max(1, count)
    columns = max(1, min(ceil(count / free_rows), width // NARROWEST))
    rows = min(free_rows, ceil(count / columns))
    if count > rows * columns:
        foot.insert(0, Text(f"… and {count - rows * columns} more learners.", "dim"))
    names = words.short_names(room, NAME_WIDTHS["wide" if columns == 1 else "narrow"] if height else 60)
    name_width = max(map(len, names.values()), default=0)
    cells = []
    for learner in room.learners[: rows * columns]:
        cell = Text(names[learner.name], "bold yellow" if learner.stuck else "")
        cell.truncate(name_width, overflow="ellipsis", pad=True)
        cell.append(_in_full(learner) if columns == 1 else _in_brief(learner))
        if columns > 1:
            cell.truncate(width // columns - 1, overflow="ellipsis", pad=True)
        cells.append(cell)
    body = [Text(" ").join(cells[row::rows]) for row in range(rows)]
    for line in (*head, *body, *foot) if height else ():
        line.truncate(width, overflow="ellipsis")
    return Text("\n").join([*head, Text(), *body, *foot])


def _in_full(learner: Learner) -> str:
    ids = learner.lesson.main_ids if learner.lesson else []
    marks = "".join(MARKS[learner.progress.state(id)] for id in ids)
    total = sum(len(lesson.exercise_ids) for lesson in catalog.lessons())
    failed = f"{learner.failures} failed: {one_line(learner.point, 60)}" if learner.failures else ""
    notes = ", ".join(filter(None, [_stuck(learner), failed, words.drills(learner)]))
    return f"  {learner.passed:3}/{total}  {_number(learner)} {marks:7} {words.doing(learner):21}  {notes}".rstrip()


def _in_brief(learner: Learner) -> str:
    return " " + " ".join(filter(None, [_number(learner), _stuck(learner), words.doing(learner)]))


def _number(learner: Learner) -> str:
    return learner.lesson.number if learner.lesson else "--"


def _stuck(learner: Learner) -> str:
    return f"STUCK {words.stuck_for(learner)}".strip() if learner.stuck else ""
