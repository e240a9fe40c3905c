"""Fits writes to Notion's limits on one request. What can never fit is a ValueError, before anything is sent."""

import json
import math
from collections.abc import Iterable
from typing import Any

from hooklab_provider import Json

MAX_TEXT = 2000  # in one piece of text, where an emoji counts as two
MAX_ITEMS = 100  # in any list
MAX_BLOCKS = 1000  # in a request, nested ones included
MAX_BYTES = 500_000
MAX_DEPTH = 2  # levels of children under a block
LONGEST = {"url": 2000, "email": 200, "phone_number": 200}
LONGEST_EQUATION = 1000  # inside text


def encoded(body: Any) -> bytes:
    """JSON as UTF-8. requests' own `json=` escapes every other alphabet, at up to three times the size."""
    return json.dumps(body, ensure_ascii=False, allow_nan=False).encode(errors="backslashreplace")


def text_parts(text: str) -> list[str]:
    parts, start = [], 0
    while start < len(text):
        part = text[start : start + MAX_TEXT]
        while _length(part) > MAX_TEXT:
            part = part[: -math.ceil((_length(part) - MAX_TEXT) / 2)]
        parts.append(part)
        start += len(part)
    return parts


def page_body(properties: Json, **others: Any) -> bytes:
    """The body of a request that creates or updates a page."""
    if not isinstance(properties, dict):
        raise TypeError(f"The properties must be a dict by column name, not {type(properties).__name__}.")
    cells = {name: _fitted(cell, f"The property {name!r}") for name, cell in properties.items()}
    body = encoded(others | {"properties": cells})
    if len(body) > MAX_BYTES:
        largest = max(cells, key=lambda name: len(encoded(cells[name])))
        raise _too_big(f"The request, whose largest property is {largest!r},", len(body), "bytes", MAX_BYTES)
    return body


def block_bodies(blocks: Iterable[Json]) -> list[bytes]:
    """The bodies of the requests that append these blocks in order."""
    room = MAX_BYTES - len(encoded({"children": []}))
    batches: list[list[Json]] = []
    batch_size = batch_count = 0
    for index, given in enumerate(blocks):
        what = f"The block at index {index}"
        block = _fitted(given, what)
        size, depths = len(encoded(block)) + len(", "), _depths(block)
        deepest = MAX_DEPTH + ("column_list" in block or "tab" in block)  # a column or a tab is a level for free
        if size > room:
            raise _too_big(what, size, "bytes", room)
        if len(depths) > MAX_BLOCKS:
            raise _too_big(what, len(depths), "blocks", MAX_BLOCKS)
        if max(depths) > deepest:
            raise _too_big(what, max(depths), "levels of children", deepest)
        is_full = batch_size + size > room or batch_count + len(depths) > MAX_BLOCKS
        if not batches or is_full or len(batches[-1]) == MAX_ITEMS:
            batches.append([])
            batch_size = batch_count = 0
        batches[-1].append(block)
        batch_size += size
        batch_count += len(depths)
    return [encoded({"children": batch}) for batch in batches]


def _depths(block: Json, depth: int = 0) -> list[int]:
    """How deep a block and each block inside it lie."""
    contents = [content for content in block.values() if isinstance(content, dict)]
    children = [child for content in contents for child in content.get("children") or ()]
    return [depth, *(inner for child in children for inner in _depths(child, depth + 1))]


def _fitted(value: Any, what: str, key: str = "") -> Any:
    """A copy of the value under `key`, with its long pieces of text split."""
    if isinstance(value, dict):
        return {name: _fitted(inner, what, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        items = [_fitted(piece, what, key) for item in value for piece in _pieces(item, what, key)]
        if len(items) > MAX_ITEMS:
            raise _too_big(what, len(items), f"items in its {key}, with long text split", MAX_ITEMS)
        return items
    if isinstance(value, str) and key in LONGEST and len(value) > LONGEST[key]:
        raise _too_big(what, len(value), f"characters in its {key}", LONGEST[key])
    return value


def _pieces(item: Any, what: str, key: str) -> list[Any]:
    match item:
        case {"text": {"content": str(content)} as text} if content:
            return [item | {"text": text | {"content": part}} for part in text_parts(content)]
        case {"equation": {"expression": str(expression)}} if key != "children" and len(expression) > LONGEST_EQUATION:
            raise _too_big(what, len(expression), "characters in an equation", LONGEST_EQUATION)
    return [item]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _too_big(what: str, amount: int, unit: str, limit: int) -> ValueError:
    return ValueError(f"{what} has {amount:,} {unit}, and Notion takes {limit:,} at most. Nothing was sent.")
