import json
import shutil

import pytest

from hooklab import catalog, notebooks
from hooklab.authoring.build import build
from hooklab.errors import CourseError
from hooklab.workspace import folder

FIRST = "00_start_here.ipynb"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Work on a copy of the built notebooks. Calling the result changes lesson 00 there, as a course update would."""
    shutil.copytree(catalog.ROOT / "notebooks", tmp_path / "release" / "notebooks")
    catalog.lessons()
    monkeypatch.setattr(catalog, "ROOT", tmp_path / "release")

    def update(text):
        path = tmp_path / "release" / "notebooks" / FIRST
        notebook = notebooks.load(path)
        notebook["cells"][0]["source"] = [text]
        notebook["metadata"]["hooklab"]["edition"] = notebooks.edition(notebook)
        path.write_text(json.dumps(notebook))

    return update


@pytest.fixture
def course(tmp_path, release):
    folder.update(tmp_path / "mín mappe [1]")
    return tmp_path / "mín mappe [1]"


def contents(course):
    return {path.name: path.read_bytes() for path in course.glob("*.ipynb")}


def touch(path, change=lambda notebook: notebook["cells"][-1].update(source=["my notes"])):
    notebook = notebooks.load(path)
    change(notebook)
    path.write_text(json.dumps(notebook))


def test_start_gives_every_notebook_without_outputs(course):
    assert sorted(contents(course)) == [lesson.notebook.name for lesson in catalog.lessons()]
    assert not any(cell.get("outputs") for cell in notebooks.load(course / FIRST)["cells"])
    assert folder.update(course) == []


def test_an_untouched_notebook_is_updated(course, release):
    release("second edition")
    assert folder.update(course) == [f"Updated {FIRST}"]
    assert b"second edition" in contents(course)[FIRST]


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook["cells"][0].update(source=["mine"]),
        lambda notebook: notebook["cells"][2].update(execution_count=1),
        lambda notebook: notebook["cells"][0]["metadata"].update(tags=["mine"]),
        lambda notebook: notebook["cells"].pop(),
    ],
)
def test_a_touched_notebook_is_never_changed(course, release, change):
    touch(course / FIRST, change)
    before = contents(course)
    assert folder.update(course) == [] and contents(course) == before
    release("second edition")
    assert "00_start_here.new.ipynb" in folder.update(course)[0]
    assert b"second edition" in contents(course)["00_start_here.new.ipynb"]
    assert before.items() <= contents(course).items() and folder.update(course) == []


def test_work_in_the_copy_beside_is_kept_too(course, release):
    touch(course / FIRST)
    for edition in ("second", "third"):
        release(edition)
        folder.update(course)
    assert len(contents(course)) == len(catalog.lessons()) + 1
    touch(course / "00_start_here.new.ipynb")
    before = contents(course)
    release("fourth")
    assert "00_start_here.new-2.ipynb" in folder.update(course)[0]
    assert before.items() <= contents(course).items()


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"\xff\xfe\x00", b"[]", b'{"metadata": {"hooklab": 1}}'])
def test_a_damaged_notebook_is_kept(course, damage):
    (course / FIRST).write_bytes(damage)
    assert "cannot be read" in folder.update(course)[0]
    assert contents(course)[FIRST] == damage and "00_start_here.new.ipynb" in contents(course)


def test_build_refuses_a_notebook_edited_by_hand(release):
    lesson = catalog.lesson("00")
    touch(lesson.notebook)
    with pytest.raises(CourseError, match="edited by hand"):
        build(lesson)
    assert b"my notes" in lesson.notebook.read_bytes()


def test_build_gives_the_same_bytes(release, sandbox):
    lesson = catalog.lesson("00")
    lesson.cassette.parent.mkdir(parents=True)
    committed = lesson.notebook.read_bytes()
    build(lesson)
    assert lesson.notebook.read_bytes() == committed
