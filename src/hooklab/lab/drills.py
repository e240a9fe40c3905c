"""`lab.drill`: call it to open a drill. It then has that API's credentials and controls, as `lab.weather` has."""

import secrets
from collections.abc import Callable
from pathlib import Path

from hooklab import drill_names
from hooklab.checking import progress
from hooklab.errors import CourseError
from hooklab.lab.cells import Cells
from hooklab.lab.remote import Remote
from hooklab.lab.traffic import Traffic
from hooklab.sandbox.environment import set_connection
from hooklab.workspace import place


class Drills:
    def __init__(self, traffic: Traffic, cells: Cells, course: Callable[[], Path]) -> None:
        """`course` gives the folder whose progress file remembers the learner's own drill."""
        self.name = ""  # of the drill that is open
        self._traffic, self._cells, self._course = traffic, cells, course
        self._remote: Remote | None = None
        self._page = "No drill is open. Run `lab.drill()`."
        self._shown_in = -1

    def __call__(self, name: str | None = None, *, docs: bool = True) -> "Drills":
        """Show a drill's docs and task, and point the connection `drill` at its API. With no name, it is your own.

        With `docs=False`, nothing is shown.
        """
        from hooklab.drills import texts
        from hooklab.drills.api import DrillApi
        from hooklab.drills.drill import Drill

        api = DrillApi(Drill(self.own() if name is None else name))
        self._traffic.tape.apis[api.name] = api
        set_connection(api.name, **api.connections_to(api.host)[api.name])
        self.name, self._remote, self._page = api.drill.name, Remote(api, self._traffic), texts.docs_and_task(api.drill)
        self._shown_in = -1 if docs else self._cells.step
        self._ipython_display_()
        return self

    def own(self) -> str:
        """The learner's drill, picked when it is first needed. Outside a course it is the first."""

        def pick(mine: progress.Progress) -> None:
            if not drill_names.is_drill(mine.drill):
                mine.drill = f"core-{100 + secrets.randbelow(9900)}"

        course = self._course()
        if not place.is_top(course):
            return drill_names.FIRST
        if notice := progress.change(course, pick):
            raise CourseError(f'{notice} Run this again, or name a drill yourself: lab.drill("core-7").')
        return progress.read(course / progress.FILENAME).drill

    def __getattr__(self, name: str) -> object:
        if self._remote is None and not name.startswith("_"):
            raise AttributeError(f"lab.drill has no {name} until a drill is open. Run lab.drill() first.")
        return getattr(self._remote, name)

    def __repr__(self) -> str:
        return self._page

    def _ipython_display_(self) -> None:
        """Once in a cell, whether or not the call is the cell's last line."""
        from IPython.display import display

        if self._shown_in != self._cells.step:
            self._shown_in = self._cells.step
            display({"text/markdown": self._page, "text/plain": self._page}, raw=True)
