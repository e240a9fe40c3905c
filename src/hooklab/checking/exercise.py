"""What an exercise is: its text, its help, its check, and the answers that prove the check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from hooklab.checking.trial import Trial


def _block(text: str) -> str:
    return dedent(text).strip("\n").rstrip()


@dataclass(frozen=True)
class Right:
    """An answer that must pass: its whole `code`, or the solution with each key of `change` replaced by its value."""

    code: str = field(default="", kw_only=True)
    change: dict[str, str] = field(default_factory=dict, kw_only=True)

    def source(self, solution: str) -> str:
        source = _block(self.code) or solution
        for old, new in self.change.items():
            if old not in source:
                raise ValueError(f"There is no {old!r} to change.")
            source = source.replace(old, new)
        return source


@dataclass(frozen=True)
class Wrong(Right):
    """An answer that people really write, and words that its verdict must contain."""

    says: str


@dataclass(kw_only=True)
class Exercise:
    id: str
    title: str
    name: str  # what the learner defines
    text: str  # Markdown; states every rule that the check enforces
    starter: str
    hints: tuple[str, str]
    solution: str
    why: str
    check: Callable[[Trial, Any], None]
    right: Sequence[Right]
    wrong: Sequence[Wrong]

    def __post_init__(self) -> None:
        self.text, self.starter, self.solution, self.why = map(
            _block, (self.text, self.starter, self.solution, self.why)
        )
        self.hints = _block(self.hints[0]), _block(self.hints[1])
