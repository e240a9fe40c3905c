"""Pictures of time, drawn from what really happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hooklab.views.view import GREY, View, card, render

if TYPE_CHECKING:
    from hooklab.sandbox.results import RunResult
    from hooklab_harness.wire import Exchange

# The only parts of any output that differ from run to run. Builds and tests look past them.
MEASURED = r"(?<=width:)\d+\.\d\d%|(?<=<small>)measured [^<]*"
Stretch = tuple[float, str]  # seconds, and "busy", "waiting" or "blank"


def requests(exchanges: list[Exchange]) -> View:
    """A row for each request: the wait before it, then its arrival."""
    shown, rows = exchanges[-12:], []
    for number, (before, sent) in enumerate(zip([*shown[:1], *shown], shown, strict=False), 1):
        gap = sent.at - before.at
        stretches = [(before.at - shown[0].at, "blank"), (gap, "waiting"), (0, "busy")]
        note = f"measured {gap:.1f} s after the last" if number > 1 else ""
        rows.append((f"{number}. {sent.request.method} → {sent.outcome}", stretches, note))
    return _picture("Requests over time", rows, "A solid mark is a request. A dashed line is the time between two.")


def tasks(runs: list[RunResult]) -> View:
    """A row for each task: when its own code was running."""
    rows = []
    for run in runs:
        for key, task in run.tasks.items():
            stretches, now = [], 0.0
            for turn in task.turns:
                stretches += [(turn.start - now, "waiting" if now else "blank"), (turn.end - turn.start, "busy")]
                now = turn.end
            busy = sum(turn.end - turn.start for turn in task.turns)
            label = f"{key}: ran 1 time" if len(task.turns) == 1 else f"{key}: ran {len(task.turns)} times"
            rows.append((label, stretches, f"measured {busy:.1f} s of {now:.1f} s"))
    key = "A solid bar: the task's own code is running, so it holds a worker slot. A dashed line: it waits without one."
    return _picture("Tasks over time", rows, key)


def _picture(heading: str, rows: list[tuple[str, list[Stretch], str]], key: str) -> View:
    if not rows:
        return card("Nothing to draw.", GREY, "No request has reached a practice API.")
    longest = max(sum(seconds for seconds, _ in stretches) for _, stretches, _ in rows) or 1

    def bar(seconds: float, kind: str) -> tuple[float, str]:
        narrowest = 1.0 if kind == "busy" else 0.0  # percent, so that the briefest work shows
        return max(88 * seconds / longest, narrowest), kind

    drawn = [(label, [bar(*stretch) for stretch in stretches], note) for label, stretches, note in rows]
    text = "\n".join([heading, *(f"  {label}" for label, _, _ in rows)])
    return View(text, render("timeline.html", heading=heading, rows=drawn, key=key))
