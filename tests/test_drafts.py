"""A lesson that an author has not finished costs nobody else anything."""

import shutil
from unittest.mock import Mock

import pytest

from hooklab import board, catalog, cli
from hooklab.workspace import home_page

START = '# 20 · New\n\n```{code-cell}\nimport hooklab\n\nlab = hooklab.lesson("new")\n```\n'


@pytest.fixture
def draft(tmp_path, monkeypatch):
    """Where lesson 20 would be, in a course of lesson 00 alone."""
    root = tmp_path / "checkout"
    shutil.copytree(catalog.lesson("00").folder, root / "lessons" / "00_start_here")
    shutil.copy(catalog.ROOT / "lessons" / "routes.toml", root / "lessons")
    (root / "notebooks").symlink_to(catalog.ROOT / "notebooks")
    (root / "lessons" / "20_new").mkdir()
    monkeypatch.setattr(catalog, "ROOT", root)
    catalog.look_again()
    yield root / "lessons" / "20_new"
    catalog.look_again()


@pytest.mark.parametrize(
    "text, why",
    [
        ("", "needs a title"),
        (START + "```{exercise} unwritten\n```\n", "unwritten has no"),
        (START + "```{exercise} coldest\n```\n", "00_start_here also has an exercise with the id coldest"),
        (START + "```{question}\nNo options?\n```\n", "A question needs"),
    ],
)
def test_a_draft_is_named_skipped_and_not_built(draft, tmp_path, capsys, text, why):
    (draft / "lesson.md").write_text(text)
    shutil.copytree(draft.with_name("00_start_here") / "exercises", draft / "exercises")
    assert cli.main(["start", str(tmp_path / "course"), "--no-lab"]) == 0
    said = capsys.readouterr().out
    assert "Skipped the draft 20_new" in said and why in said
    assert [path.name for path in tmp_path.glob("course/*.ipynb")] == ["00_start_here.ipynb"]
    assert "20_new" not in (tmp_path / "course" / home_page.PAGE).read_text()
    assert cli.main(["build", "20", "--solutions", str(tmp_path / "solved")]) == 2 and why in capsys.readouterr().err


def test_a_watched_board_takes_in_a_new_lesson(draft, tmp_path, monkeypatch, capsys):
    def add_it(seconds):
        shutil.copytree(draft.with_name("00_start_here") / "exercises" / "coldest", draft / "exercises" / "more")
        (draft / "lesson.md").write_text(START + "```{exercise} more\n```\n")
        monkeypatch.setattr(board.time, "sleep", Mock(side_effect=KeyboardInterrupt))

    cli.main(["start", str(tmp_path / "room" / "ada"), "--no-lab"])
    monkeypatch.setattr(board.time, "sleep", add_it)
    cli.main(["board", str(tmp_path / "room"), "--watch"])
    assert " 0/4 " in (said := capsys.readouterr().out) and " 0/5 " in said


def test_a_slip_in_the_routes_is_named_on_the_home_page(draft, tmp_path):
    draft.with_name("routes.toml").write_text("hours = 3h")
    assert cli.main(["start", str(tmp_path / "course"), "--no-lab"]) == 0
    assert "routes.toml cannot be read" in (tmp_path / "course" / home_page.PAGE).read_text()
