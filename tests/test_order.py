"""Cells that run twice, out of turn, or before the first one."""

from itertools import pairwise

import pytest

import kernels
from hooklab import catalog, notebooks
from hooklab.authoring import source
from hooklab.checking import progress
from hooklab.lab.order import HEADING, OWN_OUTPUT
from hooklab.workspace import jupyter


def code(number):
    cells = notebooks.load(catalog.lesson(number).notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code" and not cell["metadata"]]


def test_a_cell_that_is_run_again_stays_true_or_says_why_not(tmp_path, user_environment):
    cells = code("05")
    with kernels.started(tmp_path, user_environment) as kernel:
        first = [kernel.run(cell) for cell in cells]
        assert HEADING not in "".join(first)
        noted = []
        for at in range(len(cells) - 1, 0, -1):
            again = kernel.run(cells[at])
            is_same = again.replace("live", "replayed").split() == first[at].split()
            assert is_same != (HEADING in again) or cells[at].startswith("lab.wire"), cells[at]
            noted += [at] * (HEADING in again)
        assert 0 < len(noted) < len(cells) / 2
        assert [kernel.run(cell) for cell in cells[: noted[-1] + 1]][-1] == first[noted[-1]]  # as the note advises


def examples(number):
    cells = notebooks.load(catalog.lesson(number).notebook)["cells"]
    return [(cell["id"], "".join(cell["source"])) for cell in cells if cell["cell_type"] == "code"]


def test_a_cell_that_saw_an_edit_or_a_check_shows_the_lessons_own_output(tmp_path, user_environment):
    first, call, *rest = examples("00")
    missing, wire = next(pair for pair in pairwise(rest) if "ATLANTIS" in pair[0][1])
    with kernels.started(tmp_path, user_environment) as kernel:

        def run(cell, old="", new=""):
            return kernel.run(cell[1].replace(old, new), cell_id=cell[0])

        run(first), run(call), run(call, '"GET"', '"DELETE"')  # run, edit, and run again
        note = run(rest[1]).partition(HEADING)[2]
        assert "undo any change" in note and "GET https://api.weather.test/v1/stations/TOS" in note.split(OWN_OUTPUT)[1]

        assert HEADING not in "".join(map(run, [first, call, *rest[: rest.index(wire) + 1]]))  # as the note advises
        kernel.run(catalog.exercise("first-call").solution + '\nlab.check("first-call", city_of)')
        assert HEADING not in kernel.run("lab.wire()", cell_id="a cell of the learner's own")
        assert "ATLANTIS" in run(wire).partition(OWN_OUTPUT)[2]
        assert HEADING not in run(missing) + run(wire)


@pytest.mark.soak
@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.folder.name)
def test_solving_a_lesson_after_a_cell_of_your_own_brings_no_note(lesson, tmp_path, user_environment):
    first, *rest = (cell for cell in source.notebook(lesson, solved=True).cells if cell.cell_type == "code")
    with kernels.started(tmp_path, user_environment) as kernel:
        kernel.run(first.source), kernel.run("mine = 1")
        shown = {cell.source: kernel.run(cell.source, cell_id=cell.id, limit=300) for cell in rest}
    assert {code: text for code, text in shown.items() if HEADING in text} == {}


@pytest.fixture
def new_kernel(tmp_path, user_environment, monkeypatch):
    """A kernel as `hooklab start` has JupyterLab start it."""
    monkeypatch.setenv("JUPYTER_PATH", str(jupyter.OURS))
    with kernels.started(tmp_path, user_environment) as kernel:
        yield kernel


def test_an_exercise_that_runs_before_the_first_cell_needs_no_restart(new_kernel, tmp_path):
    answer = catalog.exercise("first-call").solution + '\nlab.check("first-call", city_of)'
    assert "Run the lesson's first cell" in new_kernel.run(answer)
    assert new_kernel.run("import os; 'AIRFLOW_CONN_WEATHER' in os.environ") == "False"
    assert new_kernel.run(code("00")[0]) == "" and "Oslo" in new_kernel.run(code("00")[1])
    for _ in range(2):
        assert "Not yet." in new_kernel.run(answer.replace('["city"]', ""))
    assert "Passed." in new_kernel.run(answer)
    assert progress.read(tmp_path / progress.FILENAME).exercises["first-call"].failures == 1


def test_watch_still_gets_the_connections_that_such_a_kernel_began_with(new_kernel):
    assert "watching 127.0.0.1:1" in new_kernel.run("import hooklab; hooklab.watch('weather')")
