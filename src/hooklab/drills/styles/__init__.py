"""The ways in which APIs differ. A style is one class that serves itself, describes itself and solves itself.

Each module holds one kind of style, and its subclasses are the choices. To add a style, add a subclass.
"""

from __future__ import annotations

from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar, Self

from jinja2 import StrictUndefined, Template

if TYPE_CHECKING:
    from hooklab.drills.drill import Drill


class Style:
    """One way in which APIs differ. Its strings are Jinja templates, in which `d` is the drill and `s` is the style."""

    is_hard: ClassVar[bool] = False
    docs: ClassVar[str]  # what the vendor says about it
    lesson: ClassVar[tuple[str, str]]  # the number of the lesson that teaches it, and the section
    hint: ClassVar[str]  # the second hint
    helpers: ClassVar[str] = ""  # classes and functions that the model answer needs

    def __init__(self, drill: Drill) -> None:
        self.drill = drill

    @classmethod
    def choices(cls) -> list[type[Self]]:
        """Every style of this kind."""
        return [choice for subclass in cls.__subclasses__() for choice in (subclass, *subclass.choices())]

    @classmethod
    def fits(cls, drill: Drill) -> bool:
        """Whether it can be combined with the styles that the drill has so far."""
        return True

    def text(self, name: str) -> str:
        """One of its strings, filled in and without its indentation."""
        template: Template = Template(cleandoc(getattr(self, name)), undefined=StrictUndefined)
        return template.render(d=self.drill, s=self)
