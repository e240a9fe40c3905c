"""A DAG run: its graph with task states, and its XComs, logs and rendered fields on request."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hooklab.errors import CourseError
from hooklab.views.view import AMBER, BLUE, GREEN, GREY, RED, View, lines, render

if TYPE_CHECKING:
    from hooklab.sandbox.results import RunResult, TaskResult

STATES = {"success": ("✓", GREEN), "failed": ("✗", RED), "upstream_failed": ("↯", AMBER)}
OTHER_STATE = ("○", GREY)
MAX_VALUE = 300
WIDEST_ROW = 4  # tasks; more are drawn from the top down, to keep their labels readable


class RunView:
    """What `lab.run` returns. As the last line of a cell it draws the run."""

    def __init__(self, run: RunResult, tidy: Callable[[str], str]) -> None:
        self.data, self._tidy = run, tidy

    @property
    def state(self) -> str:
        return self.data.state

    def xcom(self, task_id: str, key: str = "return_value") -> Any:
        """A task's XCom, as a later task would receive it."""
        return self._task(task_id).xcoms.get(key)

    def log(self, task_id: str) -> View:
        """What a task's operator, hooks and code logged or printed, over all its tries."""
        return lines(self._task(task_id).log, "The task logged nothing.")

    def rendered(self, task_id: str) -> View:
        """Each template field of a task, beside the value that Airflow rendered for it."""
        task = self._task(task_id)
        rows = [
            [name, self._show(template), self._show(task.rendered[name]) if name in task.rendered else "not rendered"]
            for name, template in task.templates.items()
            if template or task.rendered.get(name)
        ]
        columns, notes = ["Field", "Template", "Rendered"], [task.error] if task.error else []
        return _table(f"Template fields of {task_id}", BLUE, columns, rows, notes, verbatim=2)

    def _task(self, task_id: str) -> TaskResult:
        if task_id not in self.data.tasks:
            raise CourseError(f"This run has no task {task_id!r}. It has: {', '.join(self.data.tasks)}.")
        return self.data.tasks[task_id]

    def _show(self, value: Any) -> str:
        text = self._tidy(repr(value))
        return text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]} …"

    def _summary(self) -> View:
        run = self.data
        rows = [
            [key, _state(task), task.error or ("" if task.value is None else self._show(task.value))]
            for key, task in run.tasks.items()
        ]
        colour = STATES.get(run.state, OTHER_STATE)[1]
        return _table(
            f"Run of {run.dag_id}: {run.state}", colour, ["Task", "State", "Result or error"], rows, run.notes
        )

    def _graph(self) -> str:
        nodes = {key: f"t{number}" for number, key in enumerate(self.data.tasks)}
        is_a_row = len(nodes) <= WIDEST_ROW  # tasks with no edge between them lie across the chart's direction
        graph = ["flowchart LR" if bool(self.data.edges) == is_a_row else "flowchart TD"]
        for key, task in self.data.tasks.items():
            label = re.sub(r"[^A-Za-z0-9 ]", lambda found: f"#{ord(found[0])};", key)
            graph.append(f'  {nodes[key]}("{label}<br>{_state(task)}")')
            graph.append(f"  style {nodes[key]} stroke:{STATES.get(task.state, OTHER_STATE)[1]},stroke-width:3px")
        for first, second in self.data.edges:
            starts, ends = ([nodes[k] for k, t in self.data.tasks.items() if t.task_id == id] for id in (first, second))
            graph += [f"  {start} --> {end}" for start in starts for end in ends]
        return "\n".join(graph)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        edges = "\n".join(f"{first} → {second}" for first, second in self.data.edges) or ", ".join(self.data.tasks)
        display({"text/vnd.mermaid": self._graph(), "text/plain": edges}, raw=True)
        display(self._summary())

    def __repr__(self) -> str:
        return self._summary().text


def _state(task: TaskResult) -> str:
    tries = f", {task.tries} tries" if task.tries > 1 else ""
    return f"{STATES.get(task.state, OTHER_STATE)[0]} {task.state}{tries}"


def _table(
    heading: str, colour: str, columns: list[str], rows: list[list[str]], notes: list[str], verbatim: int = 1
) -> View:
    """A table whose last `verbatim` columns keep their spacing."""
    notes = list(dict.fromkeys(notes))
    text = "\n".join([heading, *("  " + " | ".join(filter(None, row)) for row in rows), *notes])
    values = {"heading": heading, "colour": colour, "columns": columns, "rows": rows, "notes": notes}
    return View(text, render("table.html", verbatim=verbatim, **values))
