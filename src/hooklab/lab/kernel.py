"""An IPython extension for the kernels of `hooklab start`: a cell that runs before the first one does no harm."""

from typing import Any

from hooklab.errors import CourseError
from hooklab.sandbox import home


class NoLabYet:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise CourseError("This kernel is new, and has no `lab` yet. Run the lesson's first cell, then this one again.")


def load_ipython_extension(shell: Any) -> None:
    home.move_in()
    shell.push({"lab": NoLabYet()}, interactive=False)
