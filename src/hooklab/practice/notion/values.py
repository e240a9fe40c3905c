"""Property values: how Notion checks them on the way in, and spells them on the way out."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from uuid import UUID

from hooklab.practice.faults import Refusal

Json = dict[str, Any]
PLAIN = dict.fromkeys(("bold", "italic", "strikethrough", "underline", "code"), False) | {"color": "default"}
MAX_TEXT, MAX_ITEMS, MAX_REFERENCES = 2000, 100, 25
PAGED_TYPES = ("title", "rich_text", "relation", "people")  # the page-property endpoint gives these as lists


def invalid(message: str) -> Refusal:
    return Refusal(400, message, "validation_error")


def bad_body(message: str) -> Refusal:
    return invalid(f"body failed validation: {message}")


def unimplemented(what: str) -> Refusal:
    return Refusal(400, f"The practice API does not implement {what}.", "invalid_request")


def fields(value: Any, where: str, allowed: str, unimplemented_ones: str = "") -> Json:
    """Check that `value` is an object with only the allowed keys (given as words)."""
    if not isinstance(value, dict):
        raise bad_body(f"{where} should be an object.")
    for key in value:
        if key in unimplemented_ones.split():
            raise unimplemented(f"{where}.{key}")
        if key not in allowed.split():
            raise bad_body(f"{where}.{key} should be not present.")
    return value


def items(value: Any, where: str) -> list[Any]:
    if not isinstance(value, list) or len(value) > MAX_ITEMS:
        raise bad_body(f"{where} should be an array of at most {MAX_ITEMS} items.")
    return value


def uuid(*parts: object) -> str:
    return str(UUID(bytes=sha256(repr(parts).encode()).digest()[:16], version=4))


PEOPLE = {uuid("person", number): f"Person {number}" for number in range(1, MAX_ITEMS + 1)}


def person(sent: Any, where: str) -> Json:
    id = fields(sent, where, "object id").get("id")
    if not isinstance(id, str) or id not in PEOPLE:
        raise bad_body(f"{where}.id should be the id of a person in the workspace.")
    return {"object": "user", "id": id}


def moment(text: Any, where: str) -> datetime:
    try:
        if re.match(r"\d{4}-\d\d-\d\d(T|$)", text):
            parsed = datetime.fromisoformat(text)
            return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, TypeError):
        pass
    raise bad_body(f"{where} should be a valid ISO 8601 date string.")


def rich_text(pieces: Any, where: str) -> list[Json]:
    written = []
    for piece in items(pieces, where):
        fields(piece, f"{where}[]", "type text mention annotations plain_text href", "equation")
        kind, read = ("mention", _mention) if "mention" in piece else ("text", _text)
        content, shown = read(piece.get(kind), f"{where}[].{kind}")
        look = PLAIN | fields(piece.get("annotations", {}), f"{where}[].annotations", " ".join(PLAIN))
        written.append({"type": kind, kind: content, "annotations": look, "plain_text": shown, "href": None})
    return written


def _text(sent: Any, where: str) -> tuple[Json, str]:
    if fields(sent, where, "content link").get("link"):
        raise unimplemented("links in text")
    content = sent.get("content")
    if not isinstance(content, str) or len(content.encode("utf-16-le", "surrogatepass")) > 2 * MAX_TEXT:
        raise bad_body(f"{where}.content should be a string of at most {MAX_TEXT} characters.")
    return {"content": content, "link": None}, content


def _mention(sent: Any, where: str) -> tuple[Json, str]:
    fields(sent, where, "type user", "page database date template_mention custom_emoji")
    user = person(sent.get("user"), f"{where}.user")
    return {"type": "user", "user": user}, f"@{PEOPLE[user['id']]}"


def plain(pieces: list[Json]) -> str:
    return "".join(piece["plain_text"] for piece in pieces)


@dataclass
class Column:
    name: str
    type: str
    options: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return "title" if self.type == "title" else sha256(self.name.encode()).hexdigest()[:3] + "%3B"

    @property
    def empty(self) -> Any:
        if self.type in (*PAGED_TYPES, "multi_select"):
            return []
        return False if self.type == "checkbox" else None

    def shown(self, value: Any) -> Json:
        """The cell in a page object. It stops at 25 references, and only a relation says so."""
        cell = {"id": self.id, "type": self.type, self.type: value}
        if self.type in ("relation", "people"):
            cell[self.type] = value[:MAX_REFERENCES]
        if self.type == "relation":
            cell["has_more"] = len(value) > MAX_REFERENCES
        if self.type in ("title", "rich_text") and len(value) > MAX_REFERENCES:
            unnamed = [place for place, piece in enumerate(value) if piece["type"] == "mention"][MAX_REFERENCES:]
            cell[self.type] = [p | {"plain_text": "@Anonymous"} if i in unnamed else p for i, p in enumerate(value)]
        return cell

    def schema(self, data_source_id: str, database_id: str) -> Json:
        """The column as a data source describes it. A relation leads to rows of the column's own data source."""
        options = [self._option(name) | {"description": None} for name in self.options]
        setup: Json = {"options": options} if self.type in ("select", "multi_select", "status") else {}
        if self.type == "number":
            setup = {"format": "number"}
        if self.type == "relation":
            setup = {"database_id": database_id, "data_source_id": data_source_id}
            setup |= {"type": "single_property", "single_property": {}}
        if self.type == "status":
            group = {"id": uuid(self.name), "name": "To-do", "color": "gray", "option_ids": [o["id"] for o in options]}
            setup["groups"] = [group]
        return {"id": self.id, "name": self.name, "description": None, "type": self.type, self.type: setup}

    def accept(self, sent: Any) -> Any:
        """The value as Notion will return it, from `{<type>: value}` as a client writes it."""
        where = f"body.properties.{self.name}.{self.type}"
        if not isinstance(sent, dict) or set(sent) - {"id", "type"} != {self.type}:
            raise invalid(f"{self.name} is expected to be {self.type}.")
        match self.type, sent[self.type]:
            case "title" | "rich_text", pieces:
                return rich_text(pieces, where)
            case "multi_select", options:
                return [self._chosen(option, where) for option in items(options, where)]
            case "people", people:
                return [person(one, f"{where}[]") for one in items(people, where)]
            case "relation", pages:
                return [{"id": str(fields(page, f"{where}[]", "id").get("id"))} for page in items(pages, where)]
            case "checkbox", bool(ticked):
                return ticked
            case "select" | "number" | "date", None:
                return None
            case "select" | "status", option:
                return self._chosen(option, where)
            case "number", int(number) | float(number) if not isinstance(number, bool):
                return number
            case "date", dates:
                if fields(dates, where, "start end time_zone").get("time_zone"):
                    raise unimplemented(f"{where}.time_zone")
                end = dates.get("end") and _date(dates["end"], f"{where}.end")
                return {"start": _date(dates.get("start"), f"{where}.start"), "end": end, "time_zone": None}
        raise bad_body(f"{where} should be a {'boolean' if self.type == 'checkbox' else self.type}.")

    def remember(self, value: Any) -> None:
        """Add any option that a written value names and the column lacks."""
        if value and self.type in ("select", "multi_select"):
            names = [option["name"] for option in (value if isinstance(value, list) else [value])]
            self.options = list(dict.fromkeys([*self.options, *names]))

    def comparable(self, value: Any) -> Any:
        """What filters and sorts look at. None stands for an empty cell."""
        match self.type:
            case "title" | "rich_text":
                return plain(value) or None
            case "multi_select":
                return [option["name"] for option in value] or None
            case "select" | "status":
                return value and value["name"]
            case "date":
                return value and moment(value["start"], self.name)
        return value

    def _option(self, name: str) -> Json:
        return {"id": uuid(self.name, name), "name": name, "color": "default"}

    def _chosen(self, option: Any, where: str) -> Json:
        name = fields(option, where, "name id color").get("name")
        if name is None and "id" in option:
            raise unimplemented("choosing an option by its id")
        if not isinstance(name, str) or not name or "," in name:
            raise bad_body(f"{where}.name should be a non-empty string with no comma.")
        if self.type == "status" and name not in self.options:
            raise invalid(f'Invalid status option. Status option "{name}" does not exist.')
        return self._option(name)


def _date(text: Any, where: str) -> str:
    parsed = moment(text, where).replace(second=0, microsecond=0)
    return str(text) if len(text) == 10 else parsed.isoformat(timespec="milliseconds")
