"""Between Notion's property objects and plain Python values."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from hooklab_provider import Json
from hooklab_provider.exceptions import IncompleteResult
from hooklab_provider.notion_limits import text_parts

MAX_REFERENCES = 25  # to pages or people, in one cell of a page object
LIST_TYPES = ("title", "rich_text", "relation", "people")  # Notion pages through these, an item at a time
NO_VALUE = ("unsupported", "incomplete")  # the types of a formula or rollup that Notion did not work out


def plain_text(pieces: list[Json]) -> str:
    return "".join(piece["plain_text"] for piece in pieces)


def rich_text(text: str) -> list[Json]:
    """Text as the value of a title or rich_text property."""
    return [{"text": {"content": part}} for part in text_parts(text)]


def plain_values(page: Json) -> Json:
    """A page's properties by name, as plain values. An empty cell is "", [] or None."""
    values = {}
    for name, cell in cells_of(page).items():
        try:
            values[name] = plain_value(cell)
        except IncompleteResult as error:
            raise IncompleteResult(f"In the column {name!r} of {row_name(page)}: {error}") from None
    return values


def plain_value(cell: Json) -> Any:
    """One property. A date is its start, or (start, end) for a range. A type not named here keeps Notion's form."""
    if may_be_cut(cell):
        raise IncompleteResult(
            f"Notion stops a cell at {MAX_REFERENCES} references, so this one may be cut short. "
            "Pass `columns=` to the hook: the columns that you name are fetched whole, and the others left out."
        )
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
            start = _zoned(dates["start"], dates.get("time_zone"))
            return (start, _zoned(dates["end"], dates.get("time_zone"))) if dates.get("end") else start
        case "formula" | "rollup" as kind, result if result["type"] in NO_VALUE:
            raise IncompleteResult(f"Notion gave no value for this {kind}, and calls it {result['type']}.")
        case "formula", result:
            return plain_value(result)
    return cell[cell["type"]]


def may_be_cut(cell: Json) -> bool:
    """Whether Notion may have cut this cell short.

    A relation says whether it is whole, as does a cell that the hook fetched. Any other is judged by its size.
    """
    if "has_more" in cell:
        return bool(cell["has_more"])
    match cell["type"], cell[cell["type"]]:
        case "relation" | "people", list(references):
            return len(references) >= MAX_REFERENCES
        case "title" | "rich_text", list(pieces):
            return sum(map(_is_reference, pieces)) >= MAX_REFERENCES
        case "rollup", {"type": "array", "array": cells}:
            return len(cells) >= MAX_REFERENCES or any(map(may_be_cut, cells))
    return False


def cells_of(page: Json) -> Json:
    """A page's properties. Notion may answer with a data source in a page's place, or with a page's id alone."""
    if page.get("object", "page") != "page":
        raise ValueError(f"{page.get('id')} is a {page['object']}, not a page, so it has no values.")
    if "properties" not in page:
        raise IncompleteResult(f"Notion gave only the id of the row {page['id']}. May the integration read content?")
    return dict(page["properties"])


def row_name(page: Json) -> str:
    """A row as an error names it: by its id, and by its title if that is among its cells."""
    titles = [plain_text(cell["title"]) for cell in page["properties"].values() if cell["type"] == "title"]
    return f"the row {titles[0][:80]!r} ({page.get('id')})" if any(titles) else f"the row {page.get('id')}"


def _is_reference(piece: Json) -> bool:
    return "mention" in piece and piece["mention"]["type"] in ("page", "database", "user")


def _zoned(moment: str, time_zone: str | None) -> str:
    """A time with its offset, which comes from its cell's `time_zone` if it has none."""
    if not time_zone or "T" not in moment or datetime.fromisoformat(moment).tzinfo:
        return moment
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(time_zone)).isoformat(timespec="milliseconds")
