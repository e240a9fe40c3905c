"""The pair of renderings that every view returns, and the templates behind the HTML."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

GREEN, AMBER, RED, GREY, BLUE = "#2e9e5b", "#d98a00", "#e0524d", "#8a8f98", "#3d8bd9"
WORKED = "What has worked so far:"
MARKS = {"passed": "✓", "not yet": "✗", "not attempted": "○"}


class View:
    def __init__(self, text: str, html: str) -> None:
        self._text, self._html = text, html
        self._if_unseen: Callable[[View], None] | None = None

    def if_unseen(self, show: Callable[["View"], None]) -> "View":
        """Have `show` called if this view is thrown away unread, as it is on any line but a cell's last."""
        self._if_unseen = show
        return self

    @property
    def text(self) -> str:
        self._if_unseen = None
        return self._text

    @property
    def html(self) -> str:
        self._if_unseen = None
        return self._html

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html

    def __del__(self) -> None:
        if self._if_unseen:
            self._if_unseen(View(self._text, self._html))


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values).strip()


def card(
    heading: str,
    colour: str,
    message: str = "",
    *,
    code: str = "",
    worked: Sequence[str] = (),
    after: str = "",
    folded: tuple[str, str] = ("", ""),
) -> View:
    """A boxed message. In `message` and `after`, only `backticks` have meaning. `folded` is a title and a text."""
    title, hidden = folded
    ticks = "\n".join([WORKED, *(f"  ✓ {point}" for point in worked)]) if worked else ""
    text = [f"{heading} {message}".strip(), code, ticks, after, hidden and f"{title}:\n{hidden}"]
    parts = {"message": message, "code": code, "worked": worked, "after": after, "title": title, "hidden": hidden}
    return View("\n".join(filter(None, text)), render("card.html", heading=heading, colour=colour, **parts))


def lines(entries: list[str], empty: str, limit: int = 40) -> View:
    """Log lines, with the middle left out when there are many."""
    if len(entries) > limit:
        left_out = sum(getattr(entry, "size", 1) for entry in entries[limit // 2 : -limit // 2])
        entries = [*entries[: limit // 2], f"… {left_out} more lines …", *entries[-limit // 2 :]]
    text = "\n".join(entries) or empty
    return View(text, render("lines.html", text=text))


def one_line(text: str, limit: int = 400) -> str:
    """A user's text, without the characters that end a line, turn it round or steer a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text[:limit])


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
    environment.filters.update(with_code=_with_code, one_line=one_line)
    environment.tests["starts_with"] = str.startswith
    environment.globals.update(MARKS=MARKS, WORKED=WORKED)
    return environment
