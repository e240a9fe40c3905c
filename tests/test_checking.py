import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from hooklab import catalog
from hooklab.checking import judge, progress
from hooklab.checking.judge import judge_source
from hooklab.errors import CourseError


@pytest.fixture
def verdict(sandbox, monkeypatch):
    monkeypatch.setattr(judge, "CPU_SECONDS", 0.5)

    def of(*body):
        head = "from airflow.providers.http.hooks.http import HttpHook\nfrom time import sleep\ndef city_of(id):\n    "
        return judge_source(catalog.exercise("first-call"), head + "\n    ".join(body))

    return of


RIGHT = 'return HttpHook("GET", "weather").run(f"v1/stations/{id}").json()["city"]'


@pytest.mark.parametrize(
    "body",
    [
        ["while True: pass"],
        ["while True: sleep(1)"],
        ["while True: print('again')"],
        ["rows = []", "while True: rows.extend([0] * 1000)"],
        ["hook = HttpHook('GET', 'weather')", "while True: hook.run('v1/me')"],
        ["while True:", "    try: sleep(1)", "    except: pass"],
        ["while True:", "    try: sum(range(9999))", "    except BaseException: continue"],
    ],
)
def test_an_endless_loop_is_stopped_and_the_next_check_works(verdict, body):
    stopped = verdict(*body)
    assert stopped.status == "not yet" and "so it was stopped" in stopped.message
    assert len(stopped.printed) <= 1500
    assert verdict(RIGHT).status == "passed"


def test_a_wait_with_no_end_is_stopped(verdict, monkeypatch):
    monkeypatch.setattr(judge, "SECONDS", 0.3)
    assert "had not finished" in verdict("import threading", "threading.Event().wait()").message


@pytest.mark.parametrize(
    "line, said",
    [
        ("return {}['city']", "KeyError: 'city'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("return city_of(id)", "RecursionError"),
        ("return input()", "EOFError"),
        ("return __import__('requests').get('https://elsewhere.example')", "only the practice APIs"),
    ],
)
def test_an_exception_shows_the_learners_own_line(verdict, monkeypatch, line, said):
    monkeypatch.setattr(judge, "MAX_MESSAGE", 2000)
    failed = verdict(line)
    assert said in failed.message and failed.line == f"line 4: {line}"
    assert "hooklab" not in failed.message


def test_a_misspelt_method_is_an_attempt(sandbox):
    exercise = catalog.exercise("frost-operator")
    misspelt = judge_source(exercise, exercise.solution.replace("def execute", "def exeucte"))
    assert misspelt.status == "not yet" and "`execute` was called" in misspelt.message


def test_a_loop_on_one_request_is_named(verdict):
    assert "same request" in verdict("hook = HttpHook('GET', 'weather')", "while True: hook.run('v1/me')").message


def test_sleeps_are_skipped_and_clocks_move_on(verdict):
    real_sleep = time.sleep
    body = ["import time", "start = time.monotonic()", "sleep(3600)", "assert time.monotonic() - start >= 3600"]
    assert verdict(*body, RIGHT).status == "passed"
    assert time.sleep is real_sleep


def test_a_check_leaves_the_lesson_as_it_was(lab):
    lab.weather.fail_next(418)
    before = dict(os.environ)
    namespace = {}
    exec(catalog.exercise("first-call").solution, namespace)
    assert lab.check("first-call", namespace["city_of"]).text.startswith("✓ Passed.")
    assert "(check)" in lab.wire().text
    assert dict(os.environ) == before
    assert requests.get(f"{lab.weather.url}/v1/me").status_code == 418


def test_mistakes_in_the_call_get_a_short_reply(lab):
    assert 'Did you mean "first-call"?' in lab.check("frist-call", print).text
    assert "Name the exercise first" in lab.check(print, "first-call").text
    for slip, said in [
        (lambda: lab.run(None, conf={}), "no option conf"),
        (lambda: lab.timeline("dag"), "what lab.run returned"),
        (lambda: lab.weather.fail_next(429, retry=1), "It takes: status, retry_after"),
    ]:
        with pytest.raises(CourseError, match=said):
            slip()
    assert "given `None` in place of `city_of`" in lab.check("first-call", None).text


def test_a_learners_text_stays_text(lab):
    def city_of(id):
        print("<script>1</script>")
        raise ValueError("<img src=x onerror=alert(1)>")

    html = lab.check("first-call", city_of).html
    assert "&lt;img" in html and "&lt;script" in html and "<img" not in html and "<script" not in html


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
