"""What a DAG run left behind, as plain data."""

from dataclasses import dataclass, field
from typing import Any


class Gap(str):
    """Stands in a long log for the lines that were dropped from its middle."""

    size: int

    def __new__(cls, size: int) -> "Gap":
        gap = super().__new__(cls, f"… {size} more lines …")
        gap.size = size
        return gap


@dataclass(frozen=True)
class Turn:
    """One stretch in which a task's own code ran, in seconds since the run began, and the state it ended in."""

    start: float
    end: float
    state: str


@dataclass
class TaskResult:
    task_id: str
    state: str = "none"
    tries: int = 0
    turns: list[Turn] = field(default_factory=list)
    xcoms: dict[str, Any] = field(default_factory=dict)
    templates: dict[str, Any] = field(default_factory=dict)
    rendered: dict[str, Any] = field(default_factory=dict)
    log: list[str] = field(default_factory=list)
    error: str = ""  # of the last try, in one line, masked
    exception: BaseException | None = None
    trigger_exception: BaseException | None = None  # until the task resumes and fails of it

    @property
    def value(self) -> Any:
        """What the task returned, as a downstream task would receive it."""
        return self.xcoms.get("return_value")


@dataclass
class RunResult:
    dag_id: str
    edges: list[tuple[str, str]]
    state: str = "running"
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # a mapped task's keys look like "name[0]"
    notes: list[str] = field(default_factory=list)  # where this run differed from one under a scheduler
