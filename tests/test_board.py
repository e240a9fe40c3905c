import json
import os

import pytest

from hooklab.checking import progress
from hooklab.workspace.board import gather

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


def test_who_is_stuck_where_and_the_commonest_point(room):
    board = gather(room)
    assert [(each.name, each.passed, each.at, each.stuck) for each in board.learners] == [
        ("shared-file", 1, "00 temperature", True),
        ("home", 0, "00 first-call", False),
        (HOSTILE, 1, "00 first-call", False),
    ]
    first = board.tallies[0]
    assert (first.passed, first.trying, first.points.most_common(1)) == (2, 1, [("returns the city", 2)])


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
    assert [why.removeprefix(f"{room}/").partition(".json")[0] for why in board.skipped] == names


def test_watching_rewrites_a_page_that_refreshes_itself(room, tmp_path, monkeypatch, capsys):
    from hooklab.workspace import board

    def one_more_learner_then_stop(seconds):
        if (room / "late.json").exists():
            raise KeyboardInterrupt
        save(room / "late.json")

    monkeypatch.setattr(board.time, "sleep", one_more_learner_then_stop)
    with pytest.raises(KeyboardInterrupt):
        board.show(room, tmp_path / "board.html", watch=True)
    page = (tmp_path / "board.html").read_text()
    assert 'http-equiv="refresh"' in page and "<td>late</td>" in page
