"""The pair of renderings that every view returns, and the templates behind the HTML."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

GREEN, AMBER, RED, GREY, BLUE = "#2e9e5b", "#d98a00", "#e0524d", "#8a8f98", "#3d8bd9"


@dataclass(frozen=True, repr=False)
class View:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values).strip()


def card(heading: str, colour: str, message: str = "", *, code: str = "", after: str = "", printed: str = "") -> View:
    """A boxed message. In `message` and `after`, only `backticks` have meaning."""
    text = [f"{heading} {message}".strip(), code, after, printed and f"Your code printed:\n{printed}"]
    html = render("card.html", heading=heading, colour=colour, message=message, code=code, after=after, printed=printed)
    return View("\n".join(filter(None, text)), html)


def lines(entries: list[str], empty: str, limit: int = 40) -> View:
    """Log lines, with the middle left out when there are many."""
    if len(entries) > limit:
        entries = [*entries[: limit // 2], f"… {len(entries) - limit} more lines …", *entries[-limit // 2 :]]
    text = "\n".join(entries) or empty
    return View(text, render("lines.html", text=text))


def _with_code(text: str) -> Markup:
    pieces = text.split("`")
    if len(pieces) % 2 == 0:  # a stray backtick, from the learner's own data
        pieces = [text]
    return Markup().join(Markup("<code>{}</code>").format(p) if i % 2 else p for i, p in enumerate(pieces))


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("hooklab.views")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["with_code"] = _with_code
    return environment
