"""What an audit found, as data, as text and as HTML."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Literal

Result = Literal["holds", "fails", "not tried"]
MARKS: dict[Result, tuple[str, str]] = {
    "holds": ("✓", "#2e9e5b"),
    "fails": ("✗", "#e0524d"),
    "not tried": ("○", "#8a8f98"),
}
MOST_LISTED = 12  # kinds of request


class CannotAudit(Exception):
    """No point could be tried. The message says why, and is for a person to read."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@dataclass(frozen=True)
class Point:
    id: str
    result: Result
    why: str  # for a failure, its later lines show the exchange and name a lesson
    tried: list[str] = field(default_factory=list)  # the faults under which it holds
    is_open: bool = False  # it applies to the job, and the audit could not judge it


@dataclass(frozen=True)
class Requests:
    """Like requests, and what the audit took them for."""

    line: str
    taken_for: str
    count: int
    tried: int

    def __str__(self) -> str:
        sampled = f" (sampled: faults were played at {self.tried})" if self.tried < self.count else ""
        return f"{self.count} × {self.line}: {self.taken_for}{sampled}"


@dataclass(frozen=True, repr=False)
class Report:
    points: list[Point]
    requests: list[Requests] = field(default_factory=list)

    @property
    def failed(self) -> list[str]:
        """The ids of the points that fail, or that the audit could not judge."""
        return [point.id for point in self.points if point.result == "fails" or point.is_open]

    def __getitem__(self, id: str) -> Point:
        return {point.id: point for point in self.points}[id]

    def __repr__(self) -> str:
        lines = self._request_lines()
        for point, first, rest in self._explained():
            lines.append(f"{MARKS[point.result][0]} {point.id:<13} {point.result:<9}  {first}")
            lines.append(textwrap.indent(rest, " " * 4))
        return "\n".join(filter(None, [*lines, self._summary()]))

    def _repr_html_(self) -> str:
        rows, cell = [], '<td style="text-align:left;vertical-align:baseline;{}">{}</td>'.format
        for point, first, rest in self._explained():
            mark, colour = MARKS[point.result]
            result = cell(f"white-space:nowrap;color:{colour}", f"<b>{mark} {point.result}</b>")
            name = cell("white-space:nowrap", f"<code>{escape(point.id)}</code>")
            more = f"<br><small>{escape(rest)}</small>" if point.result == "holds" else _preformatted(rest)
            rows.append(f"<tr>{name}{result}{cell('', escape(first) + more)}</tr>")
        table = f'<table style="table-layout:auto;margin-left:0">{"".join(rows)}</table>'
        requests = _preformatted("\n".join(self._request_lines()))
        return f'<div class="tex2jax_ignore mathjax_ignore"><b>{self._summary()}</b>{requests}{table}</div>'

    def _explained(self) -> Iterator[tuple[Point, str, str]]:
        """Each point, with the first line of its reason, and the rest."""
        first_with: dict[str, str] = {}
        for point in self.points:
            first, _, rest = point.why.partition("\n")
            if tried := ", ".join(point.tried):
                earlier = first_with.setdefault(tried, point.id)
                is_repeat = earlier != point.id and len(point.tried) > 4
                rest = f"Tried with the same faults as {earlier}." if is_repeat else f"Tried with: {tried}."
            yield point, first, rest

    def _request_lines(self) -> list[str]:
        lines, rest = list(map(str, self.requests[:MOST_LISTED])), self.requests[MOST_LISTED:]
        if rest:
            count, tried = sum(each.count for each in rest), sum(each.tried for each in rest)
            lines.append(f"… and {count} more requests, which --json lists. Faults were played at {tried} of them.")
        return lines

    def _summary(self) -> str:
        results = [point.result for point in self.points]
        counts = " ".join(f"{result.capitalize()}: {results.count(result)}." for result in MARKS)
        still_open = ", ".join(point.id for point in self.points if point.is_open)
        return f"{counts} Could not be judged, which counts as a failure: {still_open}." if still_open else counts


def _preformatted(text: str) -> str:
    style = "white-space:pre-wrap;word-break:normal;margin:4px 0;background:none"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
