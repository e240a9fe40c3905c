"""What the lab knows of the notebook round it: which cell is running, and how to show something in it."""

import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from hooklab.views.view import View
from hooklab_audit.harness import interrupts

LOOKS_ONLY = re.compile(r"\s*(#.*|(\w+\.(wire|timeline)|lab\.(log|hint|solution))\(.*)?")


class Cells:
    def __init__(self) -> None:
        self.step = 0  # counts the cells that do something, and not those that only look at the lab
        self.after_each: Callable[[bool], None] = lambda succeeded: None
        self._running: object = None
        self._shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if self._shell:
            self._shell.events.register("pre_run_cell", self._begin)
            self._shell.events.register(
                "post_run_cell", lambda result: self.after_each(bool(result and result.success))
            )

    def show(self, view: View) -> None:
        from IPython.display import display

        display(view)

    def sure_to_show(self, view: View) -> View:
        """A notebook shows only the value of a cell's last line. This view appears from any line."""
        cell = self._running

        def show(copy: View) -> None:
            if self._shell and self._running is cell and not sys.is_finalizing():
                self.show(copy)

        return view.if_unseen(show)

    def _begin(self, cell: Any) -> None:
        interrupts.guard()
        self._running = cell
        if not all(map(LOOKS_ONLY.fullmatch, (cell.raw_cell or "").splitlines())):
            self.step += 1


@cache
def cells() -> Cells:
    return Cells()
