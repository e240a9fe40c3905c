"""What the released course stored opens whole. The folder is made by that release's own code."""

import subprocess
import sys

import pytest

from hooklab import board, catalog, notebooks
from hooklab.checking import progress
from hooklab.checking.judge import judge_source
from hooklab.workspace import home_page
from released import COMMIT, environment_of_release

WORK = """if True:
    import sys
    from pathlib import Path
    from hooklab import catalog, cli
    from hooklab.checking import progress
    course = Path(sys.argv[1])
    assert len(catalog.lessons()) == 16
    cli.main(["start", str(course), "--no-lab"])
    progress.record(course, "first-call", True, "")
    for _ in range(3):
        progress.record(course, "bearer-hook", False, "a point")
"""


RELEASE = "9737d99"


def git(*words):
    done = subprocess.run(["git", *words], cwd=catalog.ROOT, capture_output=True, text=True)
    if done.returncode:
        pytest.skip(f"This is not a clone that holds the commit {RELEASE}")
    return done.stdout


@pytest.mark.soak
def test_every_released_solution_still_passes(sandbox):
    paths = [path for path in git("ls-tree", "-r", "--name-only", RELEASE).split() if path.endswith("/solution.py")]
    refused = {}
    for path in paths:
        id = path.split("/")[-2].replace("_", "-")
        verdict = judge_source(catalog.exercise(id), git("show", f"{RELEASE}:{path}"), seed=0)
        if verdict.status != "passed":
            refused[id] = verdict.message
    assert len(paths) == 78 and refused == {}


def test_a_released_folder_opens_with_its_work_and_passes(tmp_path, user_environment, command):
    if not (environment := environment_of_release(user_environment, tmp_path / "old")):
        pytest.skip(f"This is not a clone that holds the commit {COMMIT}")

    def released(*words):
        return subprocess.run([sys.executable, *words], env=environment, check=True, capture_output=True, text=True)

    old, new = tmp_path / "room" / "old", tmp_path / "room" / "new"
    released("-c", WORK, old)
    for name, text in (("05_first_hook.ipynb", "raise NotImplementedError"), ("reference.md", "#")):
        (old / name).write_text((old / name).read_text().replace(text, "my work", 1))
    work = {name: (old / name).read_bytes() for name in ("05_first_hook.ipynb", "reference.md")}

    command("start", new, "--no-lab")
    for answer in "12":
        progress.record(new, "bearer-hook", False, "a point", answer)
    room = board.gather(tmp_path / "room")
    assert [(each.name, each.passed, each.stuck) for each in room.learners] == [("old", 1, True), ("new", 0, False)]
    assert room.points == [(("05 bearer-hook", "a point"), 2)]

    said = command("start", old, "--no-lab").stdout
    assert said.count("Kept") == 2 and said.count("Added") == len(catalog.lessons()) - 16 + 1  # and python.md
    assert {name: (old / name).read_bytes() for name in work} == work
    current = [path for path in old.glob("*.ipynb") if path.name not in work]
    assert {notebooks.state(path) for path in current} == {notebooks.state(path) for path in new.glob("*.ipynb")}
    page = (old / home_page.PAGE).read_text()
    assert ">1 of " in page and "05_first_hook.ipynb#Exercise:-A-hook-that" in page and "reference.new.md" in page
    progress.record(new, "core-7", True, "")
    progress.change(new, lambda mine: setattr(mine, "drill", "core-7"))
    assert "✗ bearer-hook" in released("-m", "hooklab", "progress", new).stdout  # a class may mix releases
