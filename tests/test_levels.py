"""Levels of exercises, starters that are not attempts, and the ticks of a "Not yet"."""

import json

from hooklab import catalog, routes
from hooklab.checking import progress
from hooklab.views.progress import checklist, still_open

LESSON = catalog.lesson("first-hook")
TOKEN_HOOK = catalog.exercise("bearer-hook").solution


def test_the_list_gives_every_exercises_level(command):
    rows = json.loads(command("list", "--json").stdout)
    assert all(list(row["levels"]) == row["exercises"] for row in rows)
    [levels] = [row["levels"] for row in rows if row["lesson"] == "first-hook"]
    assert [levels[id] for id in ("missing-token", "bearer-hook", "alert-hook")] == ["warm-up", "core", "stretch"]


def test_stretch_exercises_do_not_hold_a_lesson_or_the_core_open():
    core = routes.parts()[0]
    ids = [id for lesson in core.lessons for id in lesson.main_ids]
    mine = progress.Progress(exercises=dict.fromkeys(ids, progress.Entry(passed=True)))
    assert still_open(LESSON, mine).text.startswith("✓ You have finished this lesson.")
    assert "○ One hook, three methods (stretch)" in still_open(LESSON, mine).text
    assert f"The core: {len(ids)} of {len(ids)} passed" in checklist(routes.parts(), mine)


def test_a_not_yet_ticks_what_has_worked(command, tmp_path):
    (tmp_path / "answer.py").write_text(TOKEN_HOOK.replace("timeout=30, ", ""))
    said = command("check", "bearer-hook", "answer.py").stdout
    assert "had no timeout" in said and "✓ sends the token" in said and "✓ returns the JSON" in said
    assert "✓ has a timeout" not in said and "✓ raises on an error" not in said


def test_a_point_that_holds_once_and_then_fails_gets_no_tick(lab):
    only_some = "response.status_code == 404 or response.raise_for_status()"
    exec(TOKEN_HOOK.replace("response.raise_for_status()", only_some), names := {})
    shown = lab.check("bearer-hook", names["TokenHook"], save=False)
    assert "answered 404" in shown.text and "✓ has a timeout" in shown.text and "has a timeout" in shown.html
    assert "raises on an error" not in shown.text + shown.html


def test_a_starter_that_a_notebook_runs_unchanged_is_no_attempt(kernel):
    warm_up = catalog.exercise("station-method")
    check = f'lab.check("{warm_up.id}", {warm_up.name})'
    kernel.run('import hooklab\nlab = hooklab.lesson("first-hook")')
    assert "Not attempted." in kernel.run(f"# my note\n{warm_up.starter}\n{check}")
    assert "Not attempted." in kernel.run(check)
    assert f"○ {warm_up.title}" in kernel.run("lab.progress()")
    assert "Not yet." in kernel.run(warm_up.starter.replace("v1/stations", "v1/me") + f"\n{check}")
    kernel.run(warm_up.solution)
    assert "Passed." in kernel.run(check)
