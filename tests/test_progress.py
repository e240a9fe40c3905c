import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from hooklab.checking import progress


def test_a_pass_is_never_taken_back(tmp_path):
    for passed in (False, True, False):
        assert progress.record(tmp_path, "a", passed, "" if passed else "a point") == ""
    entry = progress.read(tmp_path / progress.FILENAME).exercises["a"]
    assert (entry.passed, entry.failures, entry.point) == (True, 1, "a point")


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda n: progress.record(tmp_path, str(n), True, ""), range(40))) == {""}
    assert len(progress.read(tmp_path / progress.FILENAME).exercises) == 40


def test_format_1_opens_as_people_save_it(tmp_path):
    entry = {"passed": True, "failures": 2, "point": "p", "updated": "2026-10-01T09:00:00+00:00"}
    text = json.dumps({"version": 1, "learner": "Åse", "exercises": {"a": entry}}, indent=1, ensure_ascii=False)
    (tmp_path / "p.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert progress.read(tmp_path / "p.json") == progress.Progress("Åse", {"a": progress.Entry(**entry)})


@pytest.mark.parametrize("content", ["", "{", "[]", '{"version": 1, "learner": 5, "exercises": {}}'])
def test_a_damaged_file_is_kept_aside(tmp_path, content):
    (tmp_path / progress.FILENAME).write_text(content)
    assert "hooklab-progress.damaged" in progress.record(tmp_path, "a", True, "")
    assert (tmp_path / "hooklab-progress.damaged").read_text() == content
    assert progress.read(tmp_path / progress.FILENAME).exercises["a"].passed


def test_a_newer_format_is_left_alone(tmp_path):
    (tmp_path / progress.FILENAME).write_text('{"version": 2}')
    assert "newer hooklab" in progress.record(tmp_path, "a", True, "")
    assert (tmp_path / progress.FILENAME).read_text() == '{"version": 2}'
