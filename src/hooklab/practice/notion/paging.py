"""Cursors, and the result that they walk through."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from hooklab.practice.notion.values import invalid

STILL_HERE = "~"  # added to a cursor by each empty page, so that no cursor is given out twice


class Result:
    """The items that match, in order. A cursor names the next item, which may since have stopped matching."""

    def __init__(self, ids: list[str], items: list[Any], matches: Callable[[Any], bool], prefix: str = "") -> None:
        self.ids, self.items, self.prefix = ids, items, prefix
        self.places = {id: place for place, id in enumerate(ids)}
        self.hits = [place for place, item in enumerate(items) if matches(item)]

    def start(self, cursor: Any) -> int:
        """How many hits come before the cursor."""
        if cursor is None:
            return 0
        if isinstance(cursor, str) and cursor.startswith(self.prefix):
            id = cursor.removeprefix(self.prefix).rstrip(STILL_HERE)
            if id in self.places:
                return bisect_left(self.hits, self.places[id])
        raise invalid(f"The start_cursor provided is invalid: {cursor}")

    def page(self, cursor: Any, size: int, cap: int) -> tuple[list[Any], str | None]:
        """The page at a cursor, and the next cursor. Only the first `cap` hits are ever given."""
        start, last = self.start(cursor), min(cap, len(self.hits))
        end = min(start + size, last)
        items = [self.items[place] for place in self.hits[start:end]]
        if end == last:
            return items, None
        following = self.prefix + self.ids[self.hits[end]]
        if cursor and cursor.rstrip(STILL_HERE) == following:
            following = cursor + STILL_HERE
        return items, following
