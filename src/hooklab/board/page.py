"""The board as a page for a projector: thirty learners to a screen, in two columns, grouped by lesson."""

import secrets
from itertools import groupby
from math import ceil

from hooklab import routes
from hooklab.board import words
from hooklab.board.room import Learner, Room
from hooklab.drill_names import is_drill
from hooklab.views.view import render

ON_A_SCREEN = 30
NAME_WIDTH = 56  # characters, on two lines
STALE_AFTER = 4  # missed refreshes
DRILL = "Drill"

Column = list[tuple[str, list[Learner]]]  # groups, each with its label


def draw(room: Room, refresh: int | None) -> str:
    """Draw the page. In a class too large for one screen, those who are stuck are on the first."""
    screens = [room.learners[start : start + ON_A_SCREEN] for start in range(0, len(room.learners), ON_A_SCREEN)]
    return render(
        "board.html",
        room=room,
        words=words,
        screens=list(map(_columns, screens)),
        names=words.short_names(room, NAME_WIDTH),
        DRILL=DRILL,
        refresh=refresh,
        stale_at=1000 * (room.time.timestamp() + STALE_AFTER * (refresh or 0)),
        nonce=secrets.token_hex(),
    )


def _columns(learners: list[Learner]) -> list[Column]:
    order = ["", *(lesson.number for lesson in routes.in_order()), DRILL]
    learners = sorted(learners, key=lambda each: order.index(_group(each)))
    half = ceil(len(learners) / 2)
    return [
        [(label, list(group)) for label, group in groupby(column, _group)]
        for column in (learners[:half], learners[half:])
    ]


def _group(learner: Learner) -> str:
    if is_drill(learner.exercise):
        return DRILL
    return learner.lesson.number if learner.lesson else ""
