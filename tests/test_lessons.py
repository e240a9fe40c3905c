"""Each lesson as a whole. nbval, which runs notebooks/ itself, compares the stored outputs."""

import re
from statistics import median

import pytest

from hooklab import catalog, notebooks
from hooklab.authoring import source
from hooklab.authoring.build import execute

NOISE = re.compile(r"/tmp/|/home/|/root/|/Users/|/usr/|/var/|site-packages|\.venv|127\.0\.0\.1:\d|\x1b\[|\bat 0x")


@pytest.fixture(params=catalog.lessons(), ids=lambda lesson: lesson.folder.name)
def lesson(request):
    return request.param


def test_no_lesson_is_a_draft():
    assert catalog.drafts() == []


def cells(lesson, kind):
    return [cell for cell in notebooks.load(lesson.notebook)["cells"] if cell["cell_type"] == kind]


def shown(output):
    return "".join(output.get("text") or output["data"]["text/plain"])


def solved_in_ci_or_soak(lesson):
    """CI runs every lesson through nbval, and checks every solution by itself. So it runs only a few lessons solved."""
    marker = pytest.mark.e2e if lesson.name in ("start-here", "capstone", "long-lists") else pytest.mark.soak
    return pytest.param(lesson, marks=marker, id=lesson.folder.name)


def test_the_notebook_is_up_to_date(lesson):
    assert notebooks.edition(notebooks.load(lesson.notebook)) == notebooks.edition(source.notebook(lesson)), (
        f"Run: hooklab build {lesson.number}"
    )


@pytest.mark.parametrize("lesson", list(map(solved_in_ci_or_soak, catalog.lessons())))
def test_solved_it_passes_every_check_and_records_the_same_cassette(lesson, tmp_path, user_environment):
    solved = execute(source.notebook(lesson, solved=True), record_to=tmp_path / "tape.yaml", env=user_environment)
    verdicts = [shown(cell.outputs[-1]) for cell in solved.cells if "exercise" in cell.metadata.get("tags", [])]
    assert len(verdicts) == len(lesson.exercise_ids)
    assert [verdict for verdict in verdicts if not verdict.startswith("✓ Passed.")] == []
    assert (tmp_path / "tape.yaml").read_bytes() == lesson.cassette.read_bytes(), f"Run: hooklab build {lesson.number}"


def test_outputs_are_quiet_and_short(lesson):
    for cell in cells(lesson, "code"):
        text = "\n".join(map(shown, cell["outputs"]))
        assert not NOISE.search(text), text
        assert not any(output.get("name") == "stderr" for output in cell["outputs"]), text
        assert sum(1 + len(line) // 110 for line in text.splitlines()) <= 32, f"More than a screen:\n{text}"


def test_cells_are_short(lesson):
    assert median(len(cell["source"]) for cell in cells(lesson, "code")) <= 8
    assert median(len("".join(cell["source"]).split()) for cell in cells(lesson, "markdown")) <= 60


def test_the_lesson_has_all_its_parts(lesson):
    assert lesson.source.startswith(f"# {lesson.number} · ")
    assert f'hooklab.lesson("{lesson.name}")' in "".join(cells(lesson, "code")[0]["source"])
    assert 3 <= len(lesson.exercise_ids) <= 5
    assert 2 <= lesson.source.count("```{question}") <= 3
    assert "\n## Recap\n" in lesson.source and "\n## Common errors\n" in lesson.source
    assert "{time}" in lesson.source and "{shortcut " in lesson.source
    headings = re.findall("^## (.*)", (lesson.folder / "teaching.md").read_text(), re.MULTILINE)
    assert headings == ["Timing", "Demonstrate", "Misconceptions to expect", "Questions for the room"]
