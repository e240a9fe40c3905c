"""What an audit found, as data, as text and as HTML."""

import textwrap
from dataclasses import dataclass
from html import escape
from typing import Literal

Result = Literal["holds", "fails", "not tried"]
MARKS: dict[Result, tuple[str, str]] = {
    "holds": ("✓", "#2e9e5b"),
    "fails": ("✗", "#e0524d"),
    "not tried": ("○", "#8a8f98"),
}
LESSONS = {  # each point, and the lesson that teaches its fix
    "timeout": "08, Timeouts and retries",
    "retry-after": "08, Timeouts and retries",
    "recovers": "08, Timeouts and retries",
    "gives-up": "08, Timeouts and retries",
    "whole-result": "08, Timeouts and retries",
    "write-once": "08, Timeouts and retries",
    "secrets": "04, Connections and secrets",
    "other-host": "17, Long lists and large files",
    "token-renewal": "16, Tokens that expire",
}


class CannotAudit(Exception):
    """No point could be tried. The message says why, and is for a person to read."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@dataclass(frozen=True)
class Point:
    id: str
    result: Result
    why: str  # for a failure, its later lines show the exchange and name a lesson


@dataclass(frozen=True, repr=False)
class Report:
    points: list[Point]

    @property
    def failed(self) -> list[str]:
        """The ids of the points that fail."""
        return [point.id for point in self.points if point.result == "fails"]

    def __getitem__(self, id: str) -> Point:
        return {point.id: point for point in self.points}[id]

    def __repr__(self) -> str:
        lines = []
        for point in self.points:
            first, _, rest = point.why.partition("\n")
            lines += [
                f"{MARKS[point.result][0]} {point.id:<13} {point.result:<9}  {first}",
                textwrap.indent(rest, " " * 4),
            ]
        return "\n".join(filter(None, [*lines, self._summary()]))

    def _repr_html_(self) -> str:
        rows, cell = [], '<td style="text-align:left;vertical-align:baseline;{}">{}</td>'.format
        for point in self.points:
            first, _, rest = point.why.partition("\n")
            mark, colour = MARKS[point.result]
            more = (
                f'<pre style="white-space:pre-wrap;word-break:normal;margin:4px 0;background:none">{escape(rest)}</pre>'
                if rest
                else ""
            )
            result = cell(f"white-space:nowrap;color:{colour}", f"<b>{mark} {point.result}</b>")
            name = cell("white-space:nowrap", f"<code>{escape(point.id)}</code>")
            rows.append(f"<tr>{name}{result}{cell('', escape(first) + more)}</tr>")
        table = f'<table style="table-layout:auto;margin-left:0">{"".join(rows)}</table>'
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{self._summary()}</b>{table}</div>'

    def _summary(self) -> str:
        results = [point.result for point in self.points]
        return " ".join(f"{result.capitalize()}: {results.count(result)}." for result in MARKS)
