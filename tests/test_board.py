import json
import os
from datetime import UTC, datetime

import pytest
import time_machine

from hooklab import catalog, routes
from hooklab.checking import progress
from hooklab.views import board as views
from hooklab.workspace import folder
from hooklab.workspace.board import gather, show

HOSTILE = "<img src=x onerror=a()>[red]\x1b[2J\u202e\ud800"


def save(path, learner="login", **exercises):
    entries = {
        id.replace("_", "-"): {"passed": passed, "failures": failures, "point": point, "updated": f"2026-10-01T09:0{n}"}
        for n, (id, (passed, failures, point)) in enumerate(exercises.items())
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"version": 1, "learner": learner, "exercises": entries}))


@pytest.fixture
def room(tmp_path):
    room = tmp_path / "sål 1"
    save(room / "shared-file.json", first_call=(True, 1, "returns the city"), temperature=(False, 4, "asks"))
    save(room / "home" / "hooklab-course" / progress.FILENAME, first_call=(False, 1, "uses the argument"))
    save(room / "hooklab-progress (2).json", HOSTILE, first_call=(True, 2, "returns the city"), gone=(True, 0, ""))
    return room


def test_who_is_stuck_where_and_the_point_to_teach(room):
    board = gather(room)
    assert [(each.name, each.passed, each.exercise, each.stuck) for each in board.learners] == [
        ("shared-file", 1, "temperature", True),
        (HOSTILE, 1, "first-call", False),
        ("home", 0, "first-call", False),
    ]
    assert board.points == [(("00", "temperature", "asks"), 1), (("00", "first-call", "uses the argument"), 1)]


def test_stuck_since_the_first_try_until_they_go_on_to_a_later_lesson(tmp_path):
    (course := tmp_path / "ada").mkdir()

    def start(course, number):
        progress.record_start(course, catalog.lesson(number).name, routes.earlier_exercises(catalog.lesson(number)))

    def at(minutes, action, *arguments):
        with time_machine.travel(datetime(2026, 10, 1, 9, minutes, tzinfo=UTC), tick=False):
            action(course, *arguments)
            [learner] = gather(tmp_path).learners
        return learner.lesson, learner.stuck, learner.minutes

    at(0, progress.record, "mend-constructor", False, "a point", "a")
    tries = [at(minutes, progress.record, "bearer-hook", False, "a point", str(minutes)) for minutes in (10, 14, 22)]
    assert tries == [("05", False, 0), ("05", False, 4), ("05", True, 12)]
    assert at(25, progress.record, "mend-constructor", False, "a point", "a") == ("05", True, 15)  # Run All Above
    assert at(30, start, "04") == ("05", True, 20)
    assert at(40, start, "06") == ("06", False, None)
    assert at(45, start, "04") == ("04", False, None)


def test_everyone_who_has_started_is_shown_once(tmp_path):
    for course in (tmp_path / "ada", tmp_path / "bo" / "hooklab-course"):
        folder.update(course)
    (tmp_path / "bo" / "hooklab-course" / progress.FILENAME).unlink()
    (tmp_path / "lost+found").mkdir()
    save(tmp_path / "ada.json", coldest=(True, 0, ""))
    progress.record(tmp_path / "ada", "first-call", True, "")
    assert [(each.name, each.passed) for each in gather(tmp_path).learners] == [("ada", 2), ("bo", 0)]


@pytest.mark.parametrize("count, width, height", [(30, 80, 24), (30, 120, 40), (300, 80, 24), (0, 80, 24)])
def test_a_class_fits_the_terminal_with_the_stuck_first(tmp_path, count, width, height):
    for number in range(count):
        save(
            tmp_path / f"student-of-october-{number}.json",
            bearer_hook=(False, 5 if number >= count - 3 else 1, f"point {number % 4}"),
        )
    text = views.terminal(gather(tmp_path), width, height).plain
    assert len(text.splitlines()) < height and max(map(len, text.splitlines())) <= width
    assert text.count("STUCK") == min(count, 3)
    assert all(f"-{number} " in text for number in range(count)) != ("more learners" in text)


def test_names_stay_text_in_the_terminal_and_the_page(room, command, tmp_path):
    result = command("board", room, "--html", "board.html")
    page = (tmp_path / "board.html").read_text()
    assert "<img src=x onerror=a()>[red]?[2J??" in result.stdout and "STUCK, 4 failed: asks" in result.stdout
    assert "&lt;img s" in page and "<img" not in page and "\x1b" not in result.stdout + page
    assert "http://" not in page and "https://" not in page and "<script" not in page


def test_bad_files_are_named_and_skipped(room):
    (room / "cut.json").write_text('{"version": 1, "lear')
    (room / "deep.json").write_text("[" * 100_000)
    (room / "huge.json").write_bytes(b" " * (progress.MAX_BYTES + 1))
    (room / "link.json").symlink_to(room / "shared-file.json")
    (room / "newer.json").write_text('{"version": 2}')
    os.mkfifo(room / "pipe.json")
    save(room / "types.json", first_call=("yes", "many", 1))
    board = gather(room)
    assert len(board.learners) == 3
    names = ["cut", "deep", "huge", "link", "newer", "pipe", "types"]
    assert [why.removeprefix(f"Skipped: {room}/").partition(".json")[0] for why in board.problems] == names


def test_watching_outlasts_a_lost_share_and_says_that_it_is_stale(room, tmp_path, monkeypatch):
    page, seen = tmp_path / "board.html", []
    lost = tmp_path / "lost"
    steps = [lambda: room.rename(lost), room.mkdir, lambda: save(lost.rename(room) / "late.json")]

    def between_refreshes(seconds):
        seen.append(page.read_text())
        if not steps:
            raise KeyboardInterrupt
        steps.pop(0)()

    monkeypatch.setattr("hooklab.workspace.board.time.sleep", between_refreshes)
    with pytest.raises(KeyboardInterrupt):
        show(room, page, watch=True)
    assert [('id="stale" hidden' in text, ">late<" in text) for text in seen] == [(1, 0), (0, 0), (0, 0), (1, 1)]
    assert all('http-equiv="refresh"' in text and ">shared-file<" in text for text in seen)
