"""The class board's time, for 300 learners against 30."""

import io
import json
import random
import tempfile
import timeit
from pathlib import Path

from rich.console import Console

from hooklab import catalog
from hooklab.board import gather, page, terminal


def seconds(learners):
    dice, ids = random.Random(1), [id for lesson in catalog.lessons() for id in lesson.exercise_ids]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(learners):
            entry = {"failures": dice.randrange(5), "point": "a point", "updated": "2026-10-01T09:00:00+00:00"}
            exercises = {id: {"passed": dice.random() < 0.8, **entry} for id in ids}
            Path(folder, f"{number}.json").write_text(json.dumps({"version": 1, "learner": "", "exercises": exercises}))

        def show():
            room = gather(Path(folder))
            assert len(room.learners) == learners
            Console(file=io.StringIO(), width=140).print(terminal.draw(room, 140, None))
            page.draw(room, None)

        return min(timeit.repeat(show, number=1, repeat=5))


def measure():
    yield "Class board: 300 learners / 30 learners", seconds(300), seconds(30), "s", 11
