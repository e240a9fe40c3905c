import json
import os
from datetime import UTC, datetime

import pytest
import time_machine

import kernels
from hooklab import catalog
from hooklab.board import gather, show, terminal, words
from hooklab.checking import progress
from hooklab.workspace import folder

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
    assert board.points == [(("00 temperature", "asks"), 1), (("00 first-call", "uses the argument"), 1)]


@pytest.fixture
def at(tmp_path):
    """Do something at a minute past nine, and give what the board then says of the learner."""
    (course := tmp_path / "ada").mkdir()

    def act(minutes, action, *arguments):
        with time_machine.travel(datetime(2026, 10, 1, 9, minutes, tzinfo=UTC), tick=False):
            action(course, *arguments)
            [learner] = gather(tmp_path).learners
        return learner.lesson.number, words.doing(learner), words.stuck_for(learner)

    return act


def enter(course, number):
    progress.record_lesson(course, catalog.lesson(number).name)


def fail(course, id, answer):
    progress.record(course, id, False, "a point", answer)


def test_the_board_says_where_a_learner_really_is(at):
    assert at(0, enter, "05") == ("05", "reading", "")
    at(1, fail, "mend-constructor", "a")
    assert [at(minutes, fail, "bearer-hook", str(minutes))[2] for minutes in (10, 14, 22)] == ["", "", "12 min"]
    assert at(25, fail, "mend-constructor", "a") == ("05", "✗ bearer-hook", "15 min")  # Run All Above
    assert at(30, enter, "04") == ("04", "reading", "")
    assert at(35, enter, "08") == ("08", "reading", "")
    assert at(40, enter, "05") == at(40, fail, "bearer-hook", "22") == ("05", "✗ bearer-hook", "30 min")
    assert at(45, fail, "retry-loop", "a") == ("08", "✗ retry-loop", "")
    assert at(50, enter, "05") == ("05", "reading", "")
    assert at(51, fail, "bearer-hook", "22") == ("05", "✗ bearer-hook", "29 min")
    assert at(55, progress.record, "bearer-hook", True, "") == ("05", "✓ bearer-hook", "")


def test_a_drill_is_shown_in_the_lesson_that_opened_it(at):
    at(0, enter, "20")
    assert at(5, fail, "hard-49", "a") == at(10, enter, "20") == ("20", "✗ hard-49", "")
    assert at(15, enter, "08") == ("08", "reading", "")
    assert at(20, fail, "core-7", "a") == ("21", "✗ core-7", "")  # from a terminal


def test_any_cell_brings_a_learner_back_to_its_lesson(tmp_path, user_environment):
    folder.update(course := tmp_path / "room" / "ada")
    with kernels.started(course, user_environment) as kernel:
        kernel.run('import hooklab; lab = hooklab.lesson("first-hook")')
        enter(course, "08")
        kernel.run("1 + 1")
    assert [each.lesson.number for each in gather(course.parent).learners] == ["05"]


@pytest.mark.parametrize("width", [13, 30])
def test_shortened_names_can_be_told_apart(tmp_path, width):
    names = ["maria.garcia-lopez", "maria.gonzalez-lopez", "bo", "a.very.long.name.that.nobody.else.has"]
    names += [f"student-of-the-monday-class-of-october-{number}" for number in (1, 2, 12)]
    for name in names:
        save(tmp_path / f"{name}.json")
    short = words.short_names(gather(tmp_path), width)
    assert len(set(short.values())) == len(names) and max(map(len, short.values())) <= width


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
    text = terminal.draw(gather(tmp_path), width, height).plain
    assert len(text.splitlines()) < height and max(map(len, text.splitlines())) <= width
    assert text.count("STUCK") == min(count, 3)
    assert all(f"-{number} " in text for number in range(count)) != ("more learners" in text)


def test_names_stay_text_in_the_terminal_and_the_page(room, command, tmp_path):
    result = command("board", room, "--html", "board.html")
    page = (tmp_path / "board.html").read_text()
    assert "<img src=x onerror=a()>[red]?[2J??" in result.stdout and "STUCK, 4 failed: asks" in result.stdout
    assert "&lt;img src=x" in page and "<img" not in page and "\x1b" not in result.stdout + page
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

    monkeypatch.setattr("hooklab.board.time.sleep", between_refreshes)
    with pytest.raises(KeyboardInterrupt):
        show(room, page, watch=True)
    assert [('id="stale" hidden' in text, ">late<" in text) for text in seen] == [(1, 0), (0, 0), (0, 0), (1, 1)]
    assert all('http-equiv="refresh"' in text and ">shared-file<" in text for text in seen)
