"""An exercise's folder: its text, its starter, its solution, its check, and the answers that prove the check."""

import ast
import importlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from hooklab.errors import CourseError

Level = Literal["warm-up", "core", "stretch"]
FILES = ("text.md", "starter.py", "solution.py", "check.py", "proof.py")
TEXT = re.compile(r"# ([^\n]+)\n(.+)^## Hint 1\n(.+)^## Hint 2\n(.+)^## Why\n(.+)", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class Variant:
    """The solution, the starter or `answers/<file>.py`, with each key of `change` replaced by its value.

    A key must match exactly once, and any whitespace in it matches any other. The later lines of a value are
    indented like the line on which the match begins.
    """

    file: str = "solution"
    change: dict[str, str] = field(default_factory=dict)

    def source(self, exercise: "Exercise") -> str:
        place = "" if self.file in ("solution", "starter") else "answers/"
        return self.applied_to(exercise.read(f"{place}{self.file}.py"))

    def applied_to(self, source: str) -> str:
        for old, new in self.change.items():
            matches = list(re.finditer(r"\s+".join(map(re.escape, re.split(r"\s+", old))), source))
            if len(matches) != 1:
                raise ValueError(f"{old!r} must match once, and it matches {len(matches)} times.")
            start, end = matches[0].span()
            line = source[source.rfind("\n", 0, start) + 1 :]
            indent = line[: len(line) - len(line.lstrip(" "))]
            source = source[:start] + new.replace("\n", "\n" + indent) + source[end:]
        return source


class Right(Variant):
    """An answer that must pass."""


@dataclass(frozen=True)
class Wrong(Variant):
    """An answer that people really write, the point at which it must fail, and words that its verdict must contain."""

    point: str
    says: str


class Exercise:
    def __init__(self, id: str, folder: Path, package: str) -> None:
        self.id, self.folder, self._package = id, folder, package
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            raise CourseError(f"The exercise {id} has no {folder / missing[0]}. docs/authoring.md lists its files.")
        parts = TEXT.fullmatch(self.read("text.md"))
        if not parts:
            raise CourseError(f"{folder / 'text.md'} needs a title, its text, and the headings Hint 1, Hint 2 and Why.")
        self.title, self.text, first_hint, second_hint, self.why = map(str.strip, parts.groups())
        self.hints = first_hint, second_hint
        self.starter, self.solution = self.read("starter.py"), self.read("solution.py")
        # Read, not imported: a check may import Airflow, which has to wait for the private one.
        named = re.search(r'^NAME = "(\w+)"', self.read("check.py"), re.MULTILINE)
        if not named:
            raise CourseError(f'{folder / "check.py"} needs the line NAME = "...", for what the learner defines.')
        self.name = named[1]

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8-sig").rstrip()

    @property
    def lines_to_write(self) -> list[str]:
        """The lines of the solution that the starter does not have."""
        given = set(self.starter.splitlines())
        return [line for line in self.solution.splitlines() if line.strip() and line not in given]

    def is_starter(self, source: str) -> bool:
        """Whether this code is the starter, apart from comments, layout and lines that call `lab`."""
        try:
            return _statements(source) == _statements(self.starter)
        except (SyntaxError, ValueError, RecursionError):
            return False

    @cached_property
    def check(self) -> Any:
        return self._module("check").check

    @property
    def right(self) -> list[Right]:
        return list(self._module("proof").RIGHT)

    @property
    def wrong(self) -> list[Wrong]:
        return list(self._module("proof").WRONG)

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self._package}.{self.folder.name}.{name}")


def _statements(source: str) -> list[str]:
    statements = map(ast.unparse, ast.parse(source).body)
    return [statement for statement in statements if not statement.startswith("lab.")]
