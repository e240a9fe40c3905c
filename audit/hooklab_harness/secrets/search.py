"""Finds known secrets in a text, however they are escaped or encoded, in time that grows only with the text."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from hooklab_harness.secrets import escapes
from hooklab_harness.secrets.names import SHORTEST

LAYERS = 3  # of escapes, as in a URL that is a parameter of a URL in JSON
FEW = 100  # up to so many beginnings, looking for each is quicker than looking at every position
Encoding = Callable[[str], str]


class Match(NamedTuple):
    start: int
    end: int
    secret: str
    encoding: Encoding  # how it was written there


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def in_base64(text: str, alphabet: bytes = b"+/") -> str:
    return base64.b64encode(_bytes(text), alphabet).decode()


def _within_base64(text: str, alphabet: bytes, offset: int) -> str:
    """Returns the characters that come from this text alone, when `offset` other bytes are encoded before it."""
    content = bytes(offset) + _bytes(text)
    return base64.b64encode(content, alphabet).decode()[(offset * 4 + 2) // 3 : len(content) * 4 // 3]


ENCODINGS: list[Encoding] = [
    str,
    lambda text: _bytes(text).decode("latin-1"),  # as a header's UTF-8 is read
    lambda text: text.encode("latin-1", "replace").decode(errors="surrogateescape"),
    lambda text: _bytes(text).hex(),
    lambda text: _bytes(text).hex().upper(),
    in_base64,
    partial(in_base64, alphabet=b"-_"),
    lambda text: in_base64(text).rstrip("="),
    lambda text: in_base64(text, b"-_").rstrip("="),
    *(partial(_within_base64, alphabet=each, offset=offset) for each in (b"+/", b"-_") for offset in range(3)),
]


class Search:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._spellings: dict[str, tuple[str, Encoding]] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the spellings that begin with each key
        self._sizes: set[int] = set()  # of those keys
        for secret in secrets:
            self.add(secret)

    def add(self, secret: str) -> None:
        for encoding in ENCODINGS if secret else ():
            for spelling, _ in _layers(encoding(secret)):  # the secret itself may hold what looks like an escape
                if len(spelling) >= SHORTEST or (encoding is str and len(spelling) == len(secret)):
                    self._spellings.setdefault(spelling, (secret, encoding))
                    self._lengths[spelling[:SHORTEST]].add(len(spelling))
                    self._sizes.add(min(len(spelling), SHORTEST))

    def matches(self, text: str) -> Iterator[Match]:
        """Yields every place where a secret stands. The places may overlap."""
        for layer, undone in _layers(text) if self._spellings else ():
            for start, beginning in self._beginnings(layer):
                for length in self._lengths[beginning]:
                    if found := self._spellings.get(spelling := layer[start : start + length]):
                        yield Match(_original(start, undone), _original(start + len(spelling), undone), *found)

    def _beginnings(self, text: str) -> Iterator[tuple[int, str]]:
        if len(self._lengths) > min(FEW, len(text)):
            for size in list(self._sizes):
                for start in range(len(text) - size + 1):
                    if text[start : start + size] in self._lengths:
                        yield start, text[start : start + size]
            return
        for beginning in list(self._lengths):
            start = -1
            while (start := text.find(beginning, start + 1)) >= 0:
                yield start, beginning


def _layers(text: str) -> Iterator[tuple[str, list[escapes.Unescaped]]]:
    """Yields a text, and then the same with each further layer of escapes undone. A plus counts as a space."""
    undone: list[escapes.Unescaped] = []
    yield text.replace("+", " "), []
    while len(undone) < LAYERS and escapes.ANY.search(text):
        undone = [escapes.Unescaped(text, escapes.ANY), *undone]
        text = undone[0].text
        yield text.replace("+", " "), undone


def _original(position: int, undone: list[escapes.Unescaped]) -> int:
    for layer in undone:
        position = layer.original_position(position)
    return position
