import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from hooklab.checking import fingerprint, progress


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


def test_only_a_changed_answer_is_an_attempt(tmp_path):
    for id, answer in ["a1", "b1", "b2", "b3", "a1", "b1", "b3"]:  # the last three are Run All Above
        progress.record(tmp_path, id, False, "a point", answer)
    mine = progress.read(tmp_path / progress.FILENAME)
    assert (mine.latest, mine.exercises["a"].failures, mine.exercises["b"].failures) == ("b", 1, 3)
    progress.record(tmp_path, "a", True, "", "1")
    assert progress.read(tmp_path / progress.FILENAME).state("a") == "passed"


ANSWER = """
LIMIT, calls = 3, []
def helper(x): return x in {"a", "b", "c"}
def wrapped(method): return lambda self: method(self)
class Base:
    @property
    def size(self): return 10
class Hook(Base):
    fields = {"key": ["one"]}
    @wrapped
    def name(self): return "mine"
    def run(self, wait=5):
        calls.append(1)
        return [helper(x) for x in range(LIMIT)]
"""


def fingerprint_of(source, file="cell.py"):
    exec(compile(source, file, "exec"), names := {"__name__": "__main__"})
    before = fingerprint.of_answer(names["Hook"])
    names["Hook"]().run()
    assert fingerprint.of_answer(names["Hook"]) == before
    return before


@pytest.mark.parametrize(
    "old, new", [("3,", "4,"), ('"c"', '"d"'), ("10", "11"), ("one", "two"), ("=5", "=6"), ("mine", "yours")]
)
def test_a_fingerprint_follows_what_the_answer_uses_and_not_its_layout(old, new):
    usual = fingerprint_of(ANSWER)
    assert fingerprint_of(f"# a note\n\n{ANSWER}\nappend = 1", "another_cell.py") == usual
    assert fingerprint_of(ANSWER.replace(old, new)) != usual


def test_saving_keeps_a_link_and_private_permissions(tmp_path):
    (course := tmp_path / "course").mkdir()
    progress.record(tmp_path, "a", True, "")
    (shared := tmp_path / progress.FILENAME).chmod(0o600)
    (course / progress.FILENAME).symlink_to(shared)
    progress.record(course, "b", True, "")
    assert (course / progress.FILENAME).is_symlink() and shared.stat().st_mode & 0o777 == 0o600
    assert list(progress.read(shared).exercises) == ["a", "b"]


def test_a_deleted_folder_is_not_made_again(tmp_path):
    assert "not saved" in progress.record(tmp_path / "gone", "a", True, "")
    assert list(tmp_path.iterdir()) == []
