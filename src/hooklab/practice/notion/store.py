"""What the Notion practice API holds, and what it starts with."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from hooklab.practice.notion.edits import CountedDict, CountedObject
from hooklab.practice.notion.values import Column, Json, plain

START = datetime(2026, 9, 30, 9, 0, tzinfo=UTC)


@dataclass
class Source:
    id: str
    database_id: str
    database_title: str
    title: str
    columns: dict[str, Column]
    shared: bool = True
    in_trash: bool = False


@dataclass
class WikiSource(Source):
    """The data source of a database that sits in a wiki, whose query lists it beside the wiki's pages."""

    wiki_id: str = ""


@dataclass
class Row(CountedObject):
    id: str
    source_id: str
    created_time: datetime
    last_edited_time: datetime
    values: Json
    title_column: str
    in_trash: bool = False
    blocks: list[Json] = field(default_factory=list)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, CountedDict(value) if name == "values" else value)

    @property
    def title(self) -> str:
        return plain(self.values[self.title_column])


def plan_columns() -> list[Column]:
    return [
        Column("Event", "title"),
        Column("Description", "rich_text"),
        Column("Category", "select"),
        Column("Properties", "multi_select"),
        Column("Status", "status", ["Draft", "Approved", "Retired"]),
        Column("Priority", "number"),
        Column("Synced", "checkbox"),
        Column("Due", "date"),
    ]


def written(column: Column, value: Any) -> Json:
    """A plain value as a client would write it. In text, *stars* mark a bold piece."""
    match column.type:
        case "title" | "rich_text":
            pieces = enumerate((value or "").split("*"))
            value = [{"text": {"content": text}, "annotations": {"bold": i % 2 == 1}} for i, text in pieces if text]
        case "select" | "status":
            value = value and {"name": value}
        case "multi_select":
            value = [{"name": name} for name in value]
        case "relation" | "people":
            value = [{"id": id} for id in value]
        case "date":
            value = value and {"start": value}
    return {column.type: value}


PLAN = [  # in the order of plan_columns
    ("Parcel Booked", "A customer booked a parcel.", "Booking", ["weight_kg", "service"], "Approved", 1),
    ("Price Quoted", "We showed a price, *before tax*, for a parcel.", "Booking", ["weight_kg"], "Approved", 2),
    ("Label Printed", "A shipping label was printed.", "Booking", [], "Approved", 3),
    ("Pick & Pack Done", "The depot packed the parcel.", "Depot", ["depot"], "Approved", 2),
    ("Scan #2 Missed", "The second depot scan did not happen.", "Depot", ["depot"], "Approved", 1),
    ("Van 90% Full", "A van is nearly full.", "Depot", [], "Draft", None),
    ("Parcel Delivered", "The parcel reached its recipient.", "Delivery", ["attempt"], "Approved", 1),
    ("Delayed by Ice", "Ice held up a van.", "Delivery", ["temp_c", "depot"], "Approved", 1, False, "2026-11-01"),
    ("Where Is My Parcel?", "A customer opened the tracking page.", "Support", [], "Approved", 3),
    ("Fax Received", "A booking came by fax.", "Booking", [], "Retired", None),
    ("Locker Opened", "", None, [], "Draft", None),
    ("Return Started", "A customer asked to return a parcel.", "Support", ["reason"], "Draft", 2, False, "2026-12-01"),
]
