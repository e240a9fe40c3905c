"""Run a lesson twice: once to record its cassette, and once from that cassette to store its outputs."""

import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from hooklab import catalog, notebooks
from hooklab.authoring import source
from hooklab.errors import CourseError
from hooklab.files import write_whole
from hooklab.views.timeline import MEASURED

ALL_REPLAYED = (
    "assert (lab._tape.replays or not lab._tape.cassette.requests) and not lab._tape.misses, "
    "f'{lab._tape.misses} requests missed the cassette, and {lab._tape.replays} were replayed'"
)


def build(lesson: catalog.Lesson, *, force: bool = False) -> bool:
    """Write the lesson's notebook and cassette. Returns whether either changed."""
    if not force and notebooks.is_edited(lesson.notebook):
        raise CourseError(
            f"{lesson.notebook.name} was edited by hand. Move the edits to lessons/{lesson.folder.name}/, "
            "then build with --force."
        )
    before = [path.read_bytes() if path.exists() else b"" for path in (lesson.notebook, lesson.cassette)]
    with tempfile.TemporaryDirectory() as scratch:
        execute(source.notebook(lesson), record_to=Path(scratch, "cassette.yaml"))
        shutil.copyfile(Path(scratch, "cassette.yaml"), lesson.cassette)
    built = source.notebook(lesson)
    built.cells.append(v4.new_code_cell(ALL_REPLAYED))
    execute(built).cells.pop()
    if re.sub(MEASURED, "", text := notebooks.dumps(built)) != re.sub(MEASURED, "", before[0].decode()):
        write_whole(lesson.notebook, text)
    return before != [path.read_bytes() for path in (lesson.notebook, lesson.cassette)]


def write_solved(lesson: catalog.Lesson, folder: Path) -> Path:
    """For an instructor: the lesson, run with its solutions filled in. Overwrites only what an earlier call wrote."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / lesson.notebook.name
    if notebooks.is_edited(path) or (path.exists() and not notebooks.load(path)["metadata"]["hooklab"].get("solved")):
        raise CourseError(f"{path} exists already, and is someone's work. Choose another folder for the solutions.")
    solved = execute(source.notebook(lesson, solved=True))
    for cell in solved.cells:
        if "exercise" in cell.metadata.get("tags", []):
            verdict = cell.outputs[-1].data["text/plain"]
            if not verdict.startswith("✓"):
                raise CourseError(f"A solution in lesson {lesson.number} does not pass. {verdict}")
    solved.metadata["hooklab"]["solved"] = True
    write_whole(path, notebooks.dumps(solved))
    for page in (*catalog.pages(), catalog.HOME_PAGE):
        if not (folder / page.name).exists():
            shutil.copyfile(page, folder / page.name)
    catalog.copy_pictures(folder)
    return path


def execute(notebook: Any, *, record_to: Path | None = None, env: dict[str, str] | None = None) -> Any:
    """Run a notebook in place, in a new kernel and an empty folder."""
    environment = {**(env or os.environ), catalog.RECORD_TO: str(record_to or "")}
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=300, startup_timeout=180, record_timing=False, coalesce_streams=True)
        client.extra_arguments = ["--log-level=ERROR"]
        try:
            client.execute(cwd=folder, env=environment)
        except CellExecutionError as error:
            raise CourseError(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None
    notebook.metadata = metadata  # the kernel adds its Python version
    return notebook
