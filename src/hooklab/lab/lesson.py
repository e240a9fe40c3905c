"""The object that a lesson's notebook holds. It only joins the other parts."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from hooklab import catalog, notebooks
from hooklab.checking import Exercise, fingerprint, progress
from hooklab.drill_names import FINAL_PROJECT
from hooklab.errors import CourseError
from hooklab.lab.base import BaseLab
from hooklab.lab.cells import cells
from hooklab.lab.drills import Drills
from hooklab.lab.remote import Remote
from hooklab.lab.traffic import Traffic
from hooklab.network.gateway import network
from hooklab.network.tape import Tape
from hooklab.practice import APIS
from hooklab.sandbox import home
from hooklab.sandbox.environment import set_connection
from hooklab.views import exercises, view
from hooklab.views.progress import still_open
from hooklab.workspace import home_page, place, position
from hooklab_harness.secrets import Secrets
from hooklab_harness.wire import Exchange, masked

ASTRAY = "This notebook is outside your course folder, so the result is saved beside it, and not on your home page."
STEP_DONE = f"Your route needs no more exercises here. Finish reading this step, then go back to `{home_page.PAGE}`."


class Lab(BaseLab):
    _where = "a practice API"

    def __init__(self, name: str) -> None:
        self._lesson = lesson = catalog.lesson(name)
        self._began_in, self._is_building = Path.cwd(), catalog.RECORD_TO in os.environ
        sandbox = home.take_over()
        from hooklab.sandbox.internals import database, inside, lookups

        self.inside = inside
        database.empty()

        apis = {name: api() for name, api in APIS.items()}
        recording = os.environ.get(catalog.RECORD_TO)
        self._tape = Tape(apis, Path(recording) if recording else lesson.cassette, record=bool(recording))
        self._traffic = Traffic(self._tape, cells())
        super().__init__(sandbox, self._traffic)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        network(sandbox).gateway.respond = self._traffic.respond
        lookups.forget_connections()
        for api in apis.values():
            for conn_id, fields in api.connections_to(api.host).items():
                set_connection(conn_id, **fields)
            setattr(self, api.name, Remote(api, self._traffic))
        self.drill = Drills(self._traffic, self._cells, self._course)
        self._unmet: dict[str, str] = {}  # the point at which each exercise failed last
        self._note_start()

    def check(self, id: str, answer: Any = None, *, save: bool = True, seed: int | None = None) -> view.View:
        """Check your answer to an exercise. With `save=False` the attempt stays out of your progress."""
        from hooklab.checking.judge import judge
        from hooklab.checking.verdict import interrupted, unchanged

        seen = fingerprint.of_answer(answer)  # before the check can change anything
        try:
            exercise = self._exercise(id)
            is_unchanged = exercise.is_starter(self._cells.source_of(exercise.name, answer))
            verdict = unchanged(exercise) if is_unchanged else judge(exercise, answer, seed)
        except CourseError as error:
            return self._cells.sure_to_show(view.card("Nothing was checked.", view.GREY, str(error)))
        except KeyboardInterrupt as interrupt:
            raise interrupted("check", interrupt) from None
        self._traffic.add_check(verdict.wire)
        self._unmet[exercise.id] = verdict.point
        after = f'For a hint, run `lab.hint("{id}")`.'
        if verdict.status == "passed":
            after = f'Compare with `lab.solution("{id}")`.'
        elif verdict.wire and verdict.status == "not yet":
            after += " `lab.wire()` shows what the check saw."
        if save and verdict.status in ("passed", "not yet"):
            after += " " + self._save(exercise.id, verdict.status == "passed", verdict.point, seen)
        return self._cells.sure_to_show(exercises.verdict(verdict, after.strip()))

    def hint(self, id: str, number: int = 1) -> view.View:
        """Show an exercise's first or second hint."""
        if number not in (1, 2):
            raise CourseError("Each exercise has hints 1 and 2.")
        return self._cells.sure_to_show(exercises.hint(self._exercise(id), number))

    def solution(self, id: str) -> view.View:
        """Show a solution and the reasoning behind it."""
        return self._cells.sure_to_show(exercises.solution(self._exercise(id)))

    def progress(self) -> view.View:
        """Show which of this lesson's exercises are still open."""
        mine = progress.read(self._course() / progress.FILENAME)
        return self._cells.sure_to_show(still_open(self._lesson, mine))

    def _exercise(self, id: str) -> Exercise:
        """Find an exercise. The final project is the drill that is open, or else the learner's own."""
        if id == FINAL_PROJECT:
            id = self.drill.name or self.drill.own()
        return catalog.exercise(id, self._unmet)

    def _note_start(self) -> None:
        lesson, course = self._lesson, self._course()
        is_as_built = not self._is_building and lesson.notebook.exists() and not notebooks.is_edited(lesson.notebook)
        self._cells.follow(notebooks.load(lesson.notebook)["cells"] if is_as_built else [])
        self._cells.before_each = self._note_return
        if place.is_top(course) and (notice := progress.record_lesson(course, lesson.name)):
            self._cells.show(view.card(notice, view.AMBER))

    def _note_return(self) -> None:
        """Note that the learner is back in this lesson. A fault in the progress file is left for a check to report."""
        with suppress(OSError, CourseError):
            course = self._course()
            if place.is_top(course) and progress.read(course / progress.FILENAME).lesson != self._lesson.name:
                progress.record_lesson(course, self._lesson.name)

    def _save(self, id: str, passed: bool, point: str, answer: str) -> str:
        """Save a result. Returns a notice for the learner, usually empty."""
        course = self._course()
        notice = progress.record(course, id, passed, point, answer)
        home_page.refresh(course)
        if not (notice or place.is_top(course) or self._is_building):
            return ASTRAY
        return notice or (STEP_DONE if passed and position.ends_short_step(course, id) else "")

    def _course(self) -> Path:
        """The course folder, found anew: a cell may change directory, and a folder may be renamed under a kernel."""
        if not self._began_in.is_dir():
            with suppress(FileNotFoundError):
                self._began_in = Path.cwd()
        return (
            place.around(self._began_in)
            or (self._cells.first_folder and place.around(self._cells.first_folder))
            or self._began_in
        )

    def _latest(self, last: int | None = None) -> list[Exchange]:
        return self._traffic.latest(last)

    def _masked(self, exchanges: list[Exchange]) -> list[Exchange]:
        owners: list[Any] = [*self._tape.apis.values(), *exchanges]
        return masked(exchanges, Secrets({secret for owner in owners for secret in owner.secrets}))

    def __repr__(self) -> str:
        return "<lab: wire, run, timeline, log, fails, check, hint, solution, progress, drill, " + ", ".join(APIS) + ">"
