"""Every exercise proves its own check."""

import re
import subprocess
import sys

import pytest

from hooklab import catalog
from hooklab.checking.judge import judge_source

IDS = {id: f"{lesson.folder.name}-{id}" for lesson in catalog.lessons() for id in lesson.exercise_ids}


@pytest.fixture(params=IDS, ids=IDS.get)
def exercise(request, sandbox):
    return catalog.exercise(request.param)


def test_the_starter_is_not_attempted(exercise):
    verdict = judge_source(exercise, exercise.starter)
    assert verdict.status == "not attempted", verdict.message


def test_right_answers_pass(exercise):
    sources = [exercise.solution, *(right.source(exercise.solution) for right in exercise.right)]
    assert len(set(sources)) == len(sources) >= 2
    for source in sources:
        verdict = judge_source(exercise, source)
        assert verdict.status == "passed", f"{verdict.message} {verdict.line}\n{source}"


def test_each_wrong_answer_gets_its_own_message(exercise):
    assert len({wrong.says for wrong in exercise.wrong}) >= 3
    messages = {}
    for wrong in exercise.wrong:
        verdict = judge_source(exercise, source := wrong.source(exercise.solution))
        assert verdict.status == "not yet", f"{verdict.status}:\n{source}"
        assert wrong.says in verdict.message, source
        assert messages.setdefault(verdict.message, wrong.says) == wrong.says, f"Said twice: {verdict.message}"


@pytest.mark.parametrize("body", ["return None", "raise ValueError('boom')"])
def test_an_empty_or_crashing_answer_gets_a_short_reply(exercise, body):
    verdict = judge_source(exercise, f"def {exercise.name}(*args, **kwargs):\n    {body}")
    assert verdict.status == "not yet"
    assert 20 < len(verdict.message) < 400, verdict.message


def test_the_solution_is_clean_code(exercise):
    ruff = [sys.executable, "-m", "ruff", "check", "--no-cache", "--stdin-filename", "solution.py"]
    result = subprocess.run(ruff, input=exercise.solution + "\n", cwd=catalog.ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_exercise_is_whole(exercise):
    assert IDS[exercise.id] and exercise.name in exercise.text
    assert len(set(exercise.hints)) == 2 and all(exercise.hints) and exercise.why
    assert not re.search(r"\blab\.", exercise.solution), "a solution is production code"


def test_every_exercise_file_is_in_its_lesson_once():
    listed = [(lesson.folder, id) for lesson in catalog.lessons() for id in lesson.exercise_ids]
    files = [path for lesson in catalog.lessons() for path in lesson.folder.glob("exercises/[!_]*.py")]
    assert sorted(listed) == sorted((path.parents[1], path.stem.replace("_", "-")) for path in files)
    assert len(listed) == len(IDS)
