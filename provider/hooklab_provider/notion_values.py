"""Between Notion's property objects and plain Python values."""

from typing import Any

from hooklab_provider import Json
from hooklab_provider.exceptions import IncompleteResult

MAX_TEXT = 2000


def plain_text(pieces: list[Json]) -> str:
    return "".join(piece["plain_text"] for piece in pieces)


def plain_values(page: Json) -> Json:
    """A page's properties by name, as plain values. An empty cell is "", [] or None."""
    return {name: plain_value(cell) for name, cell in page["properties"].items()}


def plain_value(cell: Json) -> Any:
    """One property. A date is its start, or (start, end) for a range. A type not named here keeps Notion's form."""
    if cell.get("has_more"):
        raise IncompleteResult(f"Notion lists only the first references of the property with the id {cell['id']}.")
    match cell["type"], cell[cell["type"]]:
        case _, None:
            return None
        case "title" | "rich_text", pieces:
            return plain_text(pieces)
        case "select" | "status", option:
            return option["name"]
        case "multi_select", options:
            return [option["name"] for option in options]
        case "relation" | "people", references:
            return [reference["id"] for reference in references]
        case "date", dates:
            return (dates["start"], dates["end"]) if dates["end"] else dates["start"]
        case "formula", result:
            return plain_value(result)
    return cell[cell["type"]]


def rich_text(text: str) -> list[Json]:
    """Text as the value of a title or rich_text property."""
    return [{"text": {"content": part}} for part in _parts(text)]


def fitted(value: Any) -> Any:
    """A copy of properties or blocks in which no piece of text is longer than Notion allows."""
    if isinstance(value, dict):
        return {key: fitted(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [piece for item in value for piece in _pieces(item)]
    return value


def _pieces(item: Any) -> list[Any]:
    match item:
        case {"text": {"content": str(content)} as text} if content:
            return [item | {"text": text | {"content": part}} for part in _parts(content)]
    return [fitted(item)]


def _parts(text: str) -> list[str]:
    size = MAX_TEXT if max(text, default="") <= "\uffff" else MAX_TEXT // 2  # an emoji may count as two characters
    return [text[start : start + size] for start in range(0, len(text), size)]
