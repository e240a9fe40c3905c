"""Every exercise proves its own check."""

import itertools
import linecache
import os
import re
import traceback

import pytest

from hooklab import catalog
from hooklab.checking import Right
from hooklab.checking.judge import judge_source

IDS = {id: f"{lesson.folder.name}-{id}" for lesson in catalog.lessons() for id in lesson.exercise_ids}
WARM_UPS = [id for lesson in catalog.lessons() for id, level in lesson.levels.items() if level == "warm-up"]
WITH_A_FAILURE = [id for id in IDS if (catalog.exercise(id).folder / "failure.py").exists()]
FIRST_SEED, *FURTHER_SEEDS = map(int, os.environ.get("SEED", "0,1,2").split(","))


@pytest.fixture(params=[FIRST_SEED, *(pytest.param(seed, marks=pytest.mark.soak) for seed in FURTHER_SEEDS)])
def seeds(request):
    """A seed for each answer, so that it gets other data from the one before it."""
    return itertools.count(1000 * request.param)


@pytest.fixture(params=IDS, ids=IDS.get)
def exercise(request, sandbox):
    return catalog.exercise(request.param)


def test_the_starter_is_not_attempted(exercise):
    verdict = judge_source(exercise, f"# my note\n{exercise.starter}")
    assert verdict.status == "not attempted", verdict.message


@pytest.mark.parametrize("id", WARM_UPS, ids=IDS.get)
def test_a_warm_up_is_code_that_nearly_works(id, sandbox):
    exercise = catalog.exercise(id)
    assert 1 <= len(exercise.lines_to_write) <= 3
    assert judge_source(exercise, f"{exercise.starter}\npass").status == "not yet"


@pytest.mark.parametrize("id", WITH_A_FAILURE, ids=IDS.get)
def test_the_traceback_or_log_in_the_text_is_real(id, lab, capsys):
    """The starter and then failure.py raise or print each line of the text's block. "..." stands for what is cut."""
    exercise = catalog.exercise(id)
    code = f"{exercise.starter}\n\n\n{exercise.read('failure.py')}\n"
    linecache.cache["my_code.py"] = (len(code), None, code.splitlines(keepends=True), "my_code.py")
    try:
        exec(compile(code, "my_code.py", "exec"), {"lab": lab, "__name__": "__main__"})
    except Exception as error:
        print("".join(traceback.format_exception(error.with_traceback(error.__traceback__.tb_next))))
    real = re.sub(r'[^" ]*/lib/python[\d.]+/(site-packages/)?', "", capsys.readouterr().out)
    shown = re.search(r"```text\n(.*?)```", exercise.text, re.DOTALL)
    assert shown and all(piece.strip() in real for piece in re.split(r"\n|\.\.\.", shown[1])), f"It gives:\n{real}"


def test_right_answers_pass(exercise, seeds):
    sources = [exercise.solution, *(right.source(exercise) for right in exercise.right)]
    assert len(set(sources)) == len(sources) >= 2
    for source, seed in zip(sources, seeds, strict=False):
        verdict = judge_source(exercise, source, seed=seed)
        assert verdict.status == "passed", f"Seed {seed}: {verdict.message} {verdict.line}\n{source}"


@pytest.mark.e2e
def test_each_wrong_answer_fails_at_its_point_with_its_own_message(exercise, seeds):
    assert len({wrong.says for wrong in exercise.wrong}) >= (2 if exercise.id in WARM_UPS else 3)
    messages = {}
    for wrong, seed in zip(exercise.wrong, seeds, strict=False):
        verdict = judge_source(exercise, source := wrong.source(exercise), seed=seed)
        seen = f"Seed {seed}: {verdict.message}\n{source}"
        assert (verdict.status, verdict.point) == ("not yet", wrong.point) and wrong.says in verdict.message, seen
        assert verdict.point not in verdict.worked
        assert messages.setdefault(verdict.message, wrong.says) == wrong.says, f"Said twice: {verdict.message}"


@pytest.mark.e2e
@pytest.mark.parametrize("body", ["return None", "raise ValueError('boom')"])
def test_an_empty_or_crashing_answer_gets_a_short_reply(exercise, body):
    verdict = judge_source(exercise, f"def {exercise.name}(*args, **kwargs):\n    {body}")
    assert verdict.status == "not yet"
    assert 20 < len(verdict.message) < 400, verdict.message
    assert verdict.worked == [], "Doing nothing earns no tick: put `t.fail` under an `if`"


def test_the_exercise_is_whole(exercise):
    assert IDS[exercise.id] and exercise.name in exercise.text
    assert len(set(exercise.hints)) == 2 and all(exercise.hints) and exercise.why
    assert not re.search(r"\blab\.", exercise.solution), "a solution is production code"
    used = {variant.file for variant in (*exercise.right, *exercise.wrong)}
    assert {path.stem for path in exercise.folder.glob("answers/*.py")} <= used


def test_every_exercise_folder_is_in_its_lesson_once():
    listed = [(lesson.folder, id) for lesson in catalog.lessons() for id in lesson.exercise_ids]
    texts = [path for lesson in catalog.lessons() for path in lesson.folder.glob("exercises/*/text.md")]
    assert sorted(listed) == sorted((path.parents[2], path.parent.name.replace("_", "-")) for path in texts)
    assert len(listed) == len(IDS)


def test_a_change_matches_once_whatever_the_whitespace():
    source = "if a:\n    f(1,\n      2)\n    g(1)"
    assert Right(change={"f(1, 2)": "if b:\n    h()"}).applied_to(source) == "if a:\n    if b:\n        h()\n    g(1)"
    for key, times in (("(1", 2), ("k(", 0)):
        with pytest.raises(ValueError, match=f"matches {times} times"):
            Right(change={key: ""}).applied_to(source)


def test_checks_intercept_replies_in_one_way():
    sources = {path: path.read_text() for path in catalog.ROOT.glob("lessons/*/exercises/**/*.py")}
    assert [path for path, source in sources.items() if re.search(r"""[."]respond\b""", source)] == []
