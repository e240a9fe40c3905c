"""`lab.drill`: call it to open a drill. It then has that API's credentials and controls, as `lab.weather` has."""

from collections.abc import Callable
from pathlib import Path

from hooklab.checking import own_drill
from hooklab.lab.cells import Cells
from hooklab.lab.remote import Remote
from hooklab.lab.traffic import Traffic
from hooklab.sandbox.environment import set_connection
from hooklab.workspace import place


class Drills:
    def __init__(self, traffic: Traffic, cells: Cells, course: Callable[[], Path]) -> None:
        """Begin with no drill open. `course` gives the folder whose progress file remembers the learner's own."""
        self.name = ""  # of the drill that is open
        self._traffic, self._cells, self._course = traffic, cells, course
        self._remote: Remote | None = None
        self._shown_in = -1

    def __call__(self, name: str | None = None, *, docs: bool = True) -> "Drills":
        """Show a drill's docs and task, and point the connection `drill` at its API. With no name, it is your own.

        With `docs=False`, nothing is shown.
        """
        from hooklab.drills.api import DrillApi
        from hooklab.drills.drill import Drill

        api = DrillApi(Drill(self.own() if name is None else name))
        self._traffic.tape.apis[api.name] = api
        set_connection(api.name, **api.connections_to(api.host)[api.name])
        self.name, self._remote = api.drill.name, Remote(api, self._traffic)
        self._shown_in = -1 if docs else self._cells.step
        self._ipython_display_()
        return self

    def own(self) -> str:
        """The learner's drill, picked when it is first needed. Outside a course it is the first."""
        course = self._course()
        if not place.is_top(course):
            return own_drill.name(None)
        own_drill.pick(course)
        return own_drill.name(course)

    def __getattr__(self, name: str) -> object:
        if self._remote is None and not name.startswith("_"):
            raise AttributeError(f"lab.drill has no {name} until a drill is open. Run lab.drill() first.")
        return getattr(self._remote, name)

    def __repr__(self) -> str:
        """The open drill's docs and task, as Markdown."""
        from hooklab.drills import texts
        from hooklab.drills.drill import Drill

        return texts.docs_and_task(Drill(self.name)) if self.name else "No drill is open. Run `lab.drill()`."

    def _ipython_display_(self) -> None:
        """Show the docs and the task once in a cell, whether or not the call is the cell's last line."""
        from IPython.display import display

        if self._shown_in != self._cells.step:
            self._shown_in = self._cells.step
            page = repr(self)
            display({"text/markdown": page, "text/plain": page}, raw=True)
