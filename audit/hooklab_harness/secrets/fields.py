"""Walks through a header, a URL or a body, down to the values inside values, and marks those that are secrets."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hooklab_harness.secrets import formats
from hooklab_harness.secrets.escapes import Unescaped
from hooklab_harness.secrets.formats import Slot
from hooklab_harness.secrets.names import KEY_LENGTH, is_secret, kind_of, words

MAX_DEPTH = 6  # such as a URL in a URL, in JSON, in a form
IS_URL = re.compile(r"[a-z][a-z0-9+]*://")
IS_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
MAY_HOLD_FIELDS = re.compile(r'=|</|/>|@|:\s*["\d\[{]')


class Field(NamedTuple):
    name: str
    value: str  # without its escapes
    start: int  # in the text that was read
    end: int
    is_secret: bool


def in_value(name: str, value: str) -> Iterator[Field]:
    """Reads a header, a setting of a connection or, with no name, a URL."""
    return _walk(value, [Slot(name, (0, len(value)), is_parameter=True)])


def in_body(text: str, content_type: str = "") -> Iterator[Field]:
    is_form = "x-www-form-urlencoded" in content_type.lower()
    return _walk(text, formats.form(text) if is_form else formats.slots(text))


def _walk(text: str, slots: Iterable[Slot], inside: str = "", depth: int = 0) -> Iterator[Field]:
    for slot in slots:
        start, end = slot.span
        value = Unescaped(text[start:end], slot.escapes)
        for field in _read(slot._replace(inside=slot.inside or inside), value.text, depth):
            start_in_slot, end_in_slot = value.original_position(field.start), value.original_position(field.end)
            yield Field(field.name, field.value, start + start_in_slot, start + end_in_slot, field.is_secret)


def _read(slot: Slot, value: str, depth: int) -> Iterator[Field]:
    """Yields one value, and then those inside it. A URL or an object keeps its shape: only its parts are secrets."""
    name, inside = slot.name, ""
    secret = is_secret(name, value, inside_a_secret=bool(slot.inside), is_parameter=slot.is_parameter)
    is_webhook = "webhook" in words(name) and "/" in value
    if words(name).endswith("cookie"):
        yield from _cookies(name, value)
    elif IS_URL.match(value) or is_webhook:
        inside = name if kind_of(name) == "always" or is_webhook else ""
        yield from _path(value, inside)
    elif IS_OBJECT.match(value):
        inside = name if secret else slot.inside
    else:
        start = _scheme_length(name, value) if secret else 0
        full_name = f"{slot.inside}.{name}" if slot.inside and kind_of(name) != "always" else name
        yield Field(full_name, value[start:], start, len(value), secret)
    if depth < MAX_DEPTH and MAY_HOLD_FIELDS.search(value):
        yield from _walk(value, formats.slots(value), inside, depth + 1)


def _cookies(header: str, value: str) -> Iterator[Field]:
    only_the_first = 1 if words(header) == "set_cookie" else None  # the rest are its attributes
    for cookie in _walk(value, islice(formats.cookies(value), only_the_first), depth=MAX_DEPTH):
        yield cookie._replace(name=header, is_secret=is_secret(header, cookie.value))


def _path(url: str, secret_name: str) -> Iterator[Field]:
    for segment in _walk(url, formats.path_segments(url), depth=MAX_DEPTH):
        secret = bool(secret_name) and len(segment.value) >= KEY_LENGTH and not segment.value.isdigit()
        yield segment._replace(name=secret_name or "path", is_secret=secret)


def _scheme_length(name: str, value: str) -> int:
    """Returns the length of a word such as `Bearer `, which is no part of the secret."""
    scheme = r"[A-Za-z][\w-]*" if words(name).endswith("authorization") else r"(?i:bearer|basic|token)"
    found = re.match(rf"{scheme} +(?=\S)", value)
    return found.end() if found else 0
