"""Finds the recorded interaction that a replayed request stands for."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from hooklab_audit.cassette import Interaction, origin
from hooklab_harness.messages import Request

TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::[\d.,]+)?(?:Z|[ +-]\d\d:?\d\d)?)?|\b[12]\d{9}(?:\d{3}|\.\d+)?\b")


def address(url: str, without: Collection[str] = ()) -> tuple[Any, str, tuple[tuple[str, str], ...]]:
    """A URL's origin, path and query, in a form that is equal for equal requests."""
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] not in without)
    return origin(url), unquote(parts.path) or "/", tuple(query)


def content(request: Request) -> str:
    """The body, in a form that is equal for equal JSON."""
    return repr(request.body if request.json is None else _ordered(request.json))


class Index:
    """The recording by method and URL. A time in a URL matches any other time, unless the same one was recorded."""

    def __init__(self, interactions: list[Interaction], ignored: set[str]) -> None:
        """Index the interactions. `ignored` are the query parameters whose values do not count."""
        self._ignored = ignored
        self._by_key: dict[Hashable, list[int]] = defaultdict(list)
        for index, interaction in enumerate(interactions):
            for key in self._keys(interaction.request):
                self._by_key[key].append(index)

    def candidates(self, request: Request) -> list[int]:
        """The indexes of the closest matches, in the recorded order. Those with the same body are preferred."""
        return next((self._by_key[key] for key in self._keys(request) if key in self._by_key), [])

    def _keys(self, request: Request) -> list[Hashable]:
        """The keys to look a request up by, from the closest match to the loosest."""
        host, path, query = address(request.url, self._ignored)
        exact = ("exact", request.method, host, path, query)
        timeless = ("timeless", request.method, host, TIME.sub("", path), TIME.sub("", str(query)))
        body = content(request)
        return [(exact, body), exact, (timeless, body), timeless]


def _ordered(data: Any) -> Any:
    if isinstance(data, dict):
        return sorted((name, _ordered(value)) for name, value in data.items())
    return [_ordered(item) for item in data] if isinstance(data, list) else data
