import errno
import itertools
import json
import shutil
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest

import kernels
from hooklab import catalog, notebooks
from hooklab.authoring.build import build
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.workspace import folder

FIRST = "00_start_here.ipynb"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Work on a copy of the built notebooks. Calling the result changes lesson 00 there, as a course update would."""
    shutil.copytree(catalog.ROOT / "notebooks", tmp_path / "release" / "notebooks")
    (tmp_path / "release" / "lessons").symlink_to(catalog.ROOT / "lessons")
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


def test_a_notebook_that_was_only_opened_and_saved_is_updated(course, release):
    def saved_by_an_editor(notebook):
        notebook["metadata"]["language_info"] |= {"version": "3.12.1"}
        for cell in notebook["cells"]:
            cell.update(source="".join(cell["source"]), metadata=cell["metadata"] | {"trusted": True})

    touch(course / FIRST, saved_by_an_editor)
    release("second edition")
    assert folder.update(course) == [f"Updated {FIRST}"]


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


def test_a_page_is_updated_unless_it_has_notes_in_it(course):
    notes = (course / "glossary.md").read_text() + "My note\n"
    (course / "glossary.md").write_text(notes)
    assert folder.update(course) == []
    for page in catalog.pages():
        page.write_text("second edition")
    kept, updated, _ = folder.update(course)
    assert kept.endswith("glossary.new.md") and updated == "Updated reference.md" and folder.update(course) == []
    assert (course / "glossary.md").read_text() == notes
    assert (course / "reference.md").read_text().startswith("second edition")


def test_work_done_in_the_built_notebooks_is_not_handed_out_as_the_lesson(course):
    fresh = contents(course)[FIRST]
    touch(built := catalog.lesson("00").notebook)
    assert folder.update(course) == []
    folder.reset(built.parent, catalog.lesson("00"))
    assert built.read_bytes() == fresh and b"my notes" in built.with_suffix(".old.ipynb").read_bytes()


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


def test_an_update_names_new_exercises_and_keeps_progress(course, release):
    progress.record(course, "first-call", True, "")
    saved = (course / progress.FILENAME).read_bytes()
    (course / FIRST).write_text((course / FIRST).read_text().replace("coldest", "an-older-exercise"))
    (course / "01_rest_basics.ipynb").unlink()
    release("second edition")
    kept, added = folder.update(course)
    assert kept.endswith("(new exercises: coldest)") and added == "Added 01_rest_basics.ipynb"
    assert (course / progress.FILENAME).read_bytes() == saved


def test_reset_keeps_every_old_notebook_even_a_damaged_one(course, command):
    fresh = contents(course)[FIRST]
    for work, name in ((b"first try", "00_start_here.old.ipynb"), (b"\xff{", "00_start_here.old-2.ipynb")):
        (course / FIRST).write_bytes(work)
        assert name in command("reset", "00", cwd=course).stdout
        assert (contents(course)[name], contents(course)[FIRST]) == (work, fresh)
    assert contents(course)["00_start_here.old.ipynb"] == b"first try"


def test_reset_on_a_full_disk_leaves_the_notebook_in_its_place(course, monkeypatch):
    touch(course / FIRST)
    before = contents(course)
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(OSError, match="No space"):
        folder.reset(course, catalog.lesson("00"))
    assert contents(course) == before and not list(course.glob(".*.part"))


def test_a_notebook_that_may_be_open_is_left_as_it_is(course, release, user_environment):
    (course / "mine").mkdir()
    before = (course / FIRST).stat().st_mtime_ns
    with kernels.started(course / "mine", user_environment) as kernel:
        assert "Open 00_start_here.fresh.ipynb" in kernel.run(f"!{sys.executable} -m hooklab reset 00")
        fresh = contents(course)[FIRST]
        release("second edition")
        assert "may be open" in folder.update(course)[0]
    assert (course / FIRST).stat().st_mtime_ns == before
    assert contents(course)["00_start_here.fresh.ipynb"] == fresh


KILLED = """if True:
    import os, signal, sys
    from pathlib import Path
    from hooklab import catalog, cli
    catalog.lessons()[2:] = []
    catalog.ROOT, course, left = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])

    def die(frame, event, function):
        global left
        if event == "c_call" and function.__name__ in ("write", "fsync", "replace", "rename", "unlink"):
            if frame.f_code.co_filename.endswith(("files.py", "pathlib.py", "_local.py", "pathlib/__init__.py")):
                if function.__self__.__class__ is not str and (left := left - 1) < 0:
                    os.kill(os.getpid(), signal.SIGKILL)

    import nbformat
    sys.setprofile(die)
    cli.main([*sys.argv[4:], course])
"""


@pytest.mark.e2e
@pytest.mark.parametrize("words", [["start", "--no-lab"], ["reset", "00"]])
def test_a_kill_before_any_file_operation_loses_nothing(course, release, tmp_path, user_environment, words):
    touch(course / FIRST)
    work = contents(course)[FIRST]
    release("second edition")
    for step in itertools.count():
        copy = shutil.copytree(course, tmp_path / f"prøve {step}")
        line = [sys.executable, "-c", KILLED, catalog.ROOT, copy, str(step), *words]
        status = subprocess.run(line, env=user_environment, capture_output=True).returncode
        assert work in contents(copy).values()
        assert all(json.loads(content)["cells"] for content in contents(copy).values())
        folder.update(copy)
        assert work in contents(copy).values() and any(b"second edition" in text for text in contents(copy).values())
        assert not list(copy.glob(".*.part"))
        if status != -signal.SIGKILL:
            break
    assert status == 0 and step >= 3


@pytest.mark.e2e
def test_solved_notebooks_for_an_instructor(command, tmp_path):
    assert command("build", "00", "--solutions", "løst").returncode == 0
    text = (tmp_path / "løst" / FIRST).read_text()
    assert "Passed." in text and "NotImplementedError" not in text
    assert (tmp_path / "løst" / "glossary.md").exists()
    assert command("build", "00", "--solutions", "løst").returncode == 0
    touch(tmp_path / "løst" / FIRST)
    assert "exists already" in command("build", "00", "--solutions", "løst").stderr
