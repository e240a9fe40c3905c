"""Undoes the escapes of URLs, JSON and XML, and remembers where each character stood."""

import html
import json
import re
from bisect import bisect_right
from urllib.parse import unquote

_PERCENT = r"%[0-7][0-9a-fA-F]|%[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F]){1,3}"
_BACKSLASH = r"""\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["'\\/bfnrt]"""
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-z]{2,6});"

URL, FORM, JSON, XML = map(re.compile, (_PERCENT, rf"{_PERCENT}|\+", _BACKSLASH, _ENTITY))
ANY = re.compile(f"{_PERCENT}|{_BACKSLASH}|{_ENTITY}")
NONE = re.compile("(?!)")


class Unescaped:
    """A `text` with one layer of escapes undone, and the way back to positions in the original."""

    def __init__(self, original: str, escapes: re.Pattern[str]) -> None:
        self._ends, self._shifts = [0], [0]  # where each escape ends in `text`, and how much longer the original is
        self.text = escapes.sub(self._undo, original)

    def original_position(self, position: int) -> int:
        return position + self._shifts[bisect_right(self._ends, position) - 1]

    def _undo(self, escape: re.Match[str]) -> str:
        character = _meaning(escape[0])
        self._shifts.append(self._shifts[-1] + len(escape[0]) - len(character))
        self._ends.append(escape.end() - self._shifts[-1])
        return character


def _meaning(escape: str) -> str:
    if escape.startswith("\\"):
        return "'" if escape == "\\'" else str(json.loads(f'"{escape}"'))
    if escape.startswith("&"):
        return html.unescape(escape)
    return " " if escape == "+" else unquote(escape)
