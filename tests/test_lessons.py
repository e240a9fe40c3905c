"""Each lesson as a whole. nbval, which runs notebooks/ itself, compares the stored outputs."""

import re
from statistics import median
from unittest.mock import ANY

import pytest

from hooklab import catalog, notebooks, routes
from hooklab.authoring import source
from hooklab.authoring.build import execute

NOISE = re.compile(r"/tmp/|/home/|/root/|/Users/|/usr/|/var/|site-packages|\.venv|127\.0\.0\.1:\d|\x1b\[|\bat 0x")
OUR_OWN_WORDS = re.compile(
    r"(?<![\w-])(mend(s|ed|ing)?|cure[sd]?|afresh|pagers?|paging|sign(s|ed|ing)?[ -]in|stand-ins?)(?![\w-])", re.I
)
CORE = [lesson for lesson in routes.parts()[0].lessons if lesson.number <= "10"]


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
        is_drill_docs = any("text/markdown" in output.get("data", {}) for output in cell["outputs"])
        assert is_drill_docs or sum(1 + len(line) // 110 for line in text.splitlines()) <= 32, f"Too long:\n{text}"


def test_cells_are_short(lesson):
    assert median(len(cell["source"]) for cell in cells(lesson, "code")) <= 8
    assert median(len("".join(cell["source"]).split()) for cell in cells(lesson, "markdown")) <= 60


def test_code_fits_88_columns(lesson):
    code = [cell.source for cell in source.notebook(lesson).cells if cell.cell_type == "code"]
    code += [lesson.exercise(id).solution for id in lesson.exercise_ids]
    code += re.findall(r"^```python\n(.*?)^```", lesson.source, re.MULTILINE | re.DOTALL)
    assert [line for text in code for line in text.splitlines() if len(line) > 88] == []


def test_it_uses_the_fields_words(lesson):
    """Released names, such as the id `mend-constructor`, are not prose."""
    files = [*lesson.folder.glob("*.md"), *lesson.folder.glob("exercises/*/text.md")]
    files += [*lesson.folder.glob("exercises/*/check.py"), *lesson.folder.glob("exercises/_*.py")]
    assert [(path.parent.name, found[0]) for path in files for found in OUR_OWN_WORDS.finditer(path.read_text())] == []


def prose_words(cells):
    """The words of Markdown cells, with those of exercises and questions, and without fenced code."""
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return len(re.sub(r"```.*?```|<[^<>]+>", " ", text, flags=re.DOTALL).split())


@pytest.mark.parametrize("lesson", CORE, ids=lambda lesson: lesson.folder.name)
def test_a_core_is_short(lesson):
    core = source.core(source.notebook(lesson).cells)
    print(f"The core of {lesson.number} has {len(core)} cells and {prose_words(core)} words.")
    assert len(core) <= (70 if lesson.number in ("01", "10") else 60)


def test_the_cores_are_short_together():
    assert sum(prose_words(source.core(source.notebook(lesson).cells)) for lesson in CORE) <= 18_000


def test_there_are_enough_warm_ups_and_tracebacks():
    warm_ups = [lesson.exercise(id) for lesson in CORE for id, level in lesson.levels.items() if level == "warm-up"]
    assert len(warm_ups) >= 16
    assert sum((exercise.folder / "failure.py").exists() for exercise in warm_ups) >= 6


def test_going_deeper_is_folded_and_nothing_after_it_needs_it(lesson):
    """The core comes first, so it runs without the folded cells. Only the last cell comes after them."""
    built = source.notebook(lesson).cells
    core, deeper = source.core(built), source.going_deeper(built)
    assert [cell for cell in built if cell.metadata.get("jp-MarkdownHeadingCollapsed")] == deeper[:1]
    assert [cell for cell in built if cell.cell_type == "code" and cell not in core + deeper] == built[-1:]


def test_the_lesson_has_all_its_parts(lesson):
    assert lesson.source.startswith(f"# {lesson.number} · ")
    assert f'hooklab.lesson("{lesson.name}")' in "".join(cells(lesson, "code")[0]["source"])
    assert len(lesson.exercise_ids) >= 3 and "core" in lesson.levels.values()
    assert 2 <= lesson.source.count("```{question}") <= 4
    assert re.findall("^## .*", lesson.source, re.MULTILINE)[-3:] in (
        ["## Recap", "## Going deeper", "## Common errors"],
        [ANY, "## Recap", "## Common errors"],
    )
    assert re.search(r"\nYou will be able to:\n\n(- .+\n){3}\n", "".join(cells(lesson, "markdown")[0]["source"]))
    assert "{time}" in lesson.source and "{shortcut " in lesson.source
    headings = re.findall("^## (.*)", (lesson.folder / "teaching.md").read_text(), re.MULTILINE)
    assert headings == ["Timing", "Demonstrate", "Misconceptions to expect", "Questions for the room"]
