"""What the lab knows of the notebook around it: which cell is running, and how to show something in it."""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from hooklab.lab.order import Order, only_looks
from hooklab.views.view import View
from hooklab_harness import interrupts


class Cells:
    def __init__(self) -> None:
        self.step = 0  # counts the cells that do something, and not those that only look at the lab
        self.before_each: Callable[[], None] = lambda: None
        self.after_each: Callable[[bool], None] = lambda succeeded: None
        self._running: object = None
        self._sources: list[str] = []  # of the cells that have run
        self._order: Order | None = None
        self._shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self.first_folder = Path.cwd() if self._shell else None  # the notebook's, whatever `%cd` does later
        if self._shell:
            self._shell.events.register("pre_run_cell", self._begin)
            self._shell.events.register("post_run_cell", self._end)

    def follow(self, stored: list[Any]) -> None:
        """Follow a lesson that has just begun, whose built notebook has these cells."""
        if self._order:
            self._order.stop()
        teaching = [cell for cell in stored if cell.get("execution_count") and not cell["metadata"].get("tags")]
        self._order = Order(self._shell, teaching) if self._shell else None

    def source_of(self, name: str, value: object) -> str:
        """The latest cell that defined this name, if the name still has this value."""
        if self._shell and self._shell.user_ns.get(name) is value:
            return next((source for source in reversed(self._sources) if _defines(source, name)), "")
        return ""

    def show(self, view: View) -> None:
        from IPython.display import display

        display(view)

    def sure_to_show(self, view: View) -> View:
        """Make a view appear from any line. A notebook shows only the value of a cell's last line."""
        cell = self._running

        def show(copy: View) -> None:
            if self._shell and self._running is cell and not sys.is_finalizing():
                self.show(copy)

        return view.if_unseen(show)

    def _begin(self, cell: Any) -> None:
        interrupts.guard()
        self._running = cell
        self._sources.append(cell.raw_cell or "")
        self.step += not only_looks(cell.raw_cell or "")
        self.before_each()
        if self._order:
            self._order.begin(cell.raw_cell or "", cell.cell_id)

    def _end(self, result: Any) -> None:
        note = self._order.end(result) if self._order else None
        self.after_each(bool(result and result.success))
        if note:
            self.show(note)


def _defines(source: str, name: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(ast.parse(source)):
            is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name
            if is_assigned or getattr(node, "name", None) == name:
                return True
    return False


@cache
def cells() -> Cells:
    return Cells()
