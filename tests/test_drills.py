"""Drills: their docs, their APIs, their check and their model answers."""

import hashlib
import hmac
import json
import re
import subprocess
import sys
from itertools import combinations, product
from types import SimpleNamespace

import pytest
import requests

import hooklab
from drill_bugs import BUGS, covering, planted, styles_of
from hooklab import board, catalog, drill_names, routes
from hooklab.checking import Right, own_drill, progress
from hooklab.checking.judge import judge_source
from hooklab.drills import points, texts
from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill
from hooklab.drills.exercise import STARTER, DrillExercise
from hooklab.drills.styles import pagination
from hooklab.errors import CourseError
from hooklab.workspace import folder, home_page
from hooklab_harness.messages import Request

EVERY_STYLE, EVERY_PAIR = covering(1), covering(2)
TWO_HUNDRED = [f"{level}-{number}" for level in ("core", "hard") for number in range(100)]


def verdict(name, source=None):
    exercise = DrillExercise(name)
    return judge_source(exercise, source or exercise.solution)


def first(style, level="hard"):
    return next(name for number in range(400) if style in styles_of(Drill(name := f"{level}-{number}")))


def by_depth(quick, e2e, soak=()):
    """Each name once, in the quickest suite that has it."""
    marks = dict.fromkeys(soak, pytest.mark.soak) | dict.fromkeys(e2e, pytest.mark.e2e) | dict.fromkeys(quick, ())
    return [pytest.param(name, marks=mark) for name, mark in marks.items()]


def test_the_sample_has_every_pair_of_styles_that_can_occur_together():
    kinds = [type(style).__mro__[type(style).__mro__.index(pagination.Style) - 1] for style in Drill("core-1").styles]
    possible = set()
    for styles in product(*(kind.choices() for kind in kinds)):
        so_far = SimpleNamespace(is_graphql=styles[1] is pagination.GraphQLConnection, errors=styles[2])
        if all(style.fits(so_far) for style in styles):
            possible |= set(combinations([style.__name__ for style in styles], 2))
    assert {pair for name in EVERY_PAIR for pair in combinations(styles_of(Drill(name)), 2)} == possible


@pytest.mark.parametrize("name", by_depth(EVERY_STYLE, EVERY_PAIR, TWO_HUNDRED))
def test_the_model_answer_passes(name, sandbox):
    result = verdict(name)
    assert result.status == "passed", f"{styles_of(Drill(name))}: {result.message} {result.line}"


@pytest.mark.parametrize("name", by_depth([], EVERY_STYLE, EVERY_PAIR + TWO_HUNDRED))
def test_each_usual_bug_fails_at_its_own_point(name, sandbox):
    solution = DrillExercise(name).solution
    results = {bug: verdict(name, planted(bug, solution)) for bug in BUGS}
    assert {bug: result.point for bug, result in results.items()} == {bug: BUGS[bug][0] for bug in BUGS}
    assert all(result.point not in result.worked and "Lesson " in result.message for result in results.values())


def test_levels_and_the_size_of_model_answers():
    for drill in map(Drill, TWO_HUNDRED):
        lines, is_core = texts.solution(drill).splitlines(), drill.name.startswith("core")
        assert any(style.is_hard for style in drill.styles) != is_core, drill.name
        assert max(map(len, lines)) <= 88 and (len(lines) < 70 or not is_core), drill.name


def test_every_hint_names_a_section_that_exists_and_a_core_drill_needs_only_the_core():
    for drill in map(Drill, [*EVERY_STYLE, *TWO_HUNDRED[:30]]):
        page = texts.docs_and_task(drill)
        for advice in points.advice(drill).values():
            number, section = advice.lesson
            core = catalog.lesson(number).source.partition("\n## Recap")[0].replace("`", "")
            assert f"# {section}\n" in core and f"# {advice.docs}" in page, advice
            assert number <= "08" or drill.name.startswith("hard")


def test_a_name_always_gives_the_same_docs_and_they_never_mention_airflow(command):
    assert command("drill", "hard-007").stdout == texts.docs_and_task(Drill("hard-7")) + "\n"
    pages = [texts.docs(Drill(name)) for name in TWO_HUNDRED]
    assert len(set(pages)) == 200 and not re.search("airflow|hook|{{|{%", "".join(pages), re.IGNORECASE)
    assert catalog.exercise(drill_names.FINAL_PROJECT).solution == texts.solution(Drill(drill_names.FIRST))
    assert catalog.exercise(drill_names.FINAL_PROJECT).starter == STARTER


@pytest.mark.parametrize("name", ["easy-1", "core", "core--1", "core-1.5", "Core-1", "core-٣", "core-1\n", "", 7])
def test_an_unknown_name_gets_a_clear_error(name, lab):
    with pytest.raises(CourseError, match="core-N or hard-N"):
        lab.drill(name)


def test_an_exercise_may_begin_like_a_drill(monkeypatch):
    lesson = SimpleNamespace(exercise_ids=["hard-limits"], exercise=lambda id: f"the author's {id}")
    monkeypatch.setattr(catalog, "lessons", lambda: [lesson])
    assert catalog.exercise("hard-limits") == "the author's hard-limits"
    with pytest.raises(CourseError, match='Did you mean "hard-limits"'):
        catalog.exercise("hard-limts")


@pytest.mark.parametrize("name", ["core-", "core-x", "hard-1.5", "hard-seven"])
def test_a_mistyped_drill_is_not_taken_for_an_exercise(name):
    with pytest.raises(CourseError, match="core-N or hard-N"):
        catalog.exercise(name)


def test_a_drills_hint_follows_its_last_failure_however_its_number_is_written():
    assert points.LISTS in catalog.exercise("core-07", {"core-7": points.LISTS}).hints[0]


@pytest.mark.parametrize("stored, name", [("core-512", "core-512"), ("", "core-1"), ("first-call", "core-1")])
def test_the_final_project_is_always_a_drill(stored, name, tmp_path):
    progress.change(tmp_path, lambda mine: setattr(mine, "drill", stored))
    assert own_drill.name(tmp_path) == name


def test_a_drill_can_open_without_its_docs(lab, capsys, monkeypatch):
    with monkeypatch.context() as without_docs:
        without_docs.delattr(texts, "docs")  # they are not even rendered
        assert lab.drill("hard-2", docs=False).name == "hard-2" and "Quaybook" not in capsys.readouterr().out
    lab.drill("hard-2")
    assert "Quaybook" in capsys.readouterr().out


def test_the_sample_signature_follows_from_the_docs_alone():
    page = texts.docs(Drill(first("Signature")))
    samples = re.findall(r"```text\n((?:GET|POST) .*?)\n```", page, re.DOTALL)
    assert len(samples) == 3
    for sample in samples:
        head, _, body = sample.partition("\n\n")
        start, *lines = head.splitlines()
        headers = dict(line.split(": ") for line in lines)
        message = "\n".join([headers["X-Timestamp"], *start.split(), body])
        assert headers["X-Signature"] == hmac.new(b"YOUR_SECRET", message.encode(), hashlib.sha256).hexdigest()


@pytest.mark.parametrize("name", EVERY_STYLE)
def test_the_api_keeps_its_documented_rate_limit_and_refuses_a_stranger(name):
    api = DrillApi(drill := Drill(name), clock=lambda: 0)
    request = Request("GET", f"https://{api.host}/{drill.path}/nothing")
    assert api.respond(request).status == 401
    replies = [api.respond(drill.auth.signed(api, request)) for _ in range(601)]
    assert [reply.planned for reply in replies] == [False] * 600 + [True]
    assert replies[-1].status == drill.limit.refusal(api, 60).status and b"too many" in replies[-1].body


NOT_EARLY, NOT_AFTER_A_401 = {"or time.monotonic() >= self._renew_at": ""}, {"== 401": "== 0"}
ONE_TIMESTAMP = "ATTEMPTS, NOW = 5, str(int(time.time()))"
OTHER_WAYS = {
    "a list, and a log line": {
        "def list_records(self):": "def list_records(self):\n    return list(self._all())\ndef _all(self):",
        "raise ApiError(response)": 'self.log.error("%s", response.text)\nraise ApiError(response)',
    },
    "a key made from the fields": {"str(uuid.uuid4())": "str(hash(tuple(fields.values())))"},
    "a plain BaseHook": {
        "import requests": "import requests\nfrom airflow.sdk import BaseHook",
        "DrillHook(HttpHook)": "DrillHook(BaseHook)",
        'super().__init__(method="GET", http_conn_id=http_conn_id)': "self.http_conn_id = http_conn_id",
        'self.get_conn({"X-Spokely-Key": key})': "requests.Session()",
        "session.max_redirects = 0": 'session.headers["X-Spokely-Key"] = key',
        "self.url_from_endpoint(endpoint)": 'f"https://{self.get_connection(self.http_conn_id).host}/{endpoint}"',
    },
    "the default page size": {'"per_page": 20, ': ""},
}


@pytest.mark.parametrize("way", OTHER_WAYS)
def test_other_right_answers_pass(way, sandbox):
    result = verdict("core-2", Right(change=OTHER_WAYS[way]).applied_to(DrillExercise("core-2").solution))
    assert result.status == "passed", result.message


@pytest.mark.parametrize(
    "line, is_leak",
    [
        ('self.log.debug("Using %s", key)', True),
        ('self.log.bind(using=key).warn("Sending")', True),
        ('self.log.log(10, "Sending", using=key)', True),
        ('import logging; logging.getLogger("mine").warning("Using %s", key)', True),
        ('import structlog; structlog.get_logger().warning("Sending", using=key)', True),
        ("print(key)", True),
        ('self.log.isEnabledFor(10) and self.log.exception("%s %s", method)', False),
    ],
)
def test_a_secret_is_heard_however_it_is_logged(line, is_leak, sandbox):
    sending = "session.max_redirects = 0"
    source = Right(change={sending: f"{line}\n{sending}"}).applied_to(DrillExercise("core-2").solution)
    result = verdict("core-2", source)
    assert result.point == (points.KEEPS_SECRET if is_leak else ""), result.message


@pytest.mark.parametrize("change", [NOT_EARLY, NOT_AFTER_A_401])
def test_either_way_of_renewing_a_token_passes(change, sandbox):
    name = first("OAuthInForm")
    result = verdict(name, Right(change=change).applied_to(DrillExercise(name).solution))
    assert result.status == "passed", result.message


@pytest.mark.e2e
@pytest.mark.parametrize(
    "style, change, point",
    [
        ("OAuthInForm", {"if self._token is None or": "if True or"}, points.KEEPS_TOKEN),
        ("OAuthWithAudience", NOT_EARLY | NOT_AFTER_A_401, points.AUTHENTICATES),
        ("Signature", {"str(int(time.time()))": "NOW", "ATTEMPTS = 5": ONE_TIMESTAMP}, points.AUTHENTICATES),
        ("ResetHeader", {" - time.time()": ""}, points.WAITS),
        ("ErrorIn200", {"not response.ok or error_code(response)": "not response.ok"}, points.MISSES),
        ("IdempotencyKey", {"str(uuid.uuid4())": '"one key"'}, points.CREATES),
    ],
)
def test_the_bugs_of_single_styles_fail(style, change, point, sandbox):
    name = first(style)
    result = verdict(name, Right(change=change).applied_to(DrillExercise(name).solution))
    assert result.point == point, result.message


def test_the_commands(command, user_environment, tmp_path):
    (tmp_path / "hook.py").write_text(command("drill", "core-2", "--solution").stdout)
    assert command("drill", "core-2", "--check", "hook.py").returncode == 0
    assert command("drill", "core-3", "--check", "hook.py").returncode == 1
    unknown = command("drill", "medium-2")
    assert unknown.returncode == 2 and "core-N or hard-N" in unknown.stderr
    line = [sys.executable, "-m", "hooklab", "drill", "core-2", "--serve"]
    with subprocess.Popen(line, env=user_environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            served = json.loads(server.stdout.readline())
            session = requests.Session()
            session.trust_env, session.headers["X-Spokely-Key"] = False, served["api_key"]
            assert len(session.get(f"{served['url']}/v1/repairs", timeout=10).json()["repairs"]) == 5
        finally:
            server.terminate()


def test_a_learner_keeps_their_drill_and_passing_it_completes_the_core(sandbox, tmp_path, monkeypatch):
    folder.update(course := tmp_path / "room" / "ada")
    monkeypatch.chdir(course)
    for id in (id for lesson in routes.parts()[0].lessons for id in lesson.main_ids if id != drill_names.FINAL_PROJECT):
        progress.record(course, id, True, "")
    name = hooklab.lesson("final-project").drill().name
    lab = hooklab.lesson("final-project")
    assert lab.drill().name == name and f"drill {name}" in repr(lab.drill)

    exec(planted("no timeout", DrillExercise(name).solution), space := {})
    assert "✓ authenticates" in lab.check(drill_names.FINAL_PROJECT, space["DrillHook"]).text
    assert "lesson 08" in lab.hint(drill_names.FINAL_PROJECT).text.lower()
    [learner] = board.gather(course.parent).learners
    assert (learner.lesson.number, learner.exercise, learner.point) == ("21", name, "has a timeout")

    exec(DrillExercise(name).solution, space)
    lab.drill.fail_next(429, retry_after=0)
    assert list(space["DrillHook"]().list_records()) and "429" in lab.wire().text
    assert lab.drill.api_key not in lab.wire(last=1).text
    assert "Passed." in lab.check(drill_names.FINAL_PROJECT, space["DrillHook"]).text
    home_page.write(course)
    assert re.search(r"The core</h2>\n<p><b>(\d+) of \1 exercises", (course / home_page.PAGE).read_text())
    room = board.gather(course.parent)
    assert "1 drill done" in board.page.draw(room, None)
    assert "1 drill done" in board.terminal.draw(room, 140, None).plain
