"""Notion's objects, key for key."""

from datetime import datetime
from typing import Any

from hooklab.practice.notion.store import START, Row, Source
from hooklab.practice.notion.values import Column, Json, rich_text, uuid

BOT = {"object": "user", "id": uuid("bot")}
BOT_NAME = "Parcel sync"
HOME_PAGE = {"type": "page_id", "page_id": uuid("home")}


def bot() -> Json:
    workspace = {
        "owner": {"type": "workspace", "workspace": True},
        "workspace_name": "Parcel Co",
        "workspace_id": uuid("workspace"),
        "workspace_limits": {"max_file_upload_size_in_bytes": 5242880},
    }
    return BOT | {"name": BOT_NAME, "avatar_url": None, "type": "bot", "bot": workspace}


def page(row: Row, source: Source, only: list[str] | None) -> Json:
    """A row as a page object. `only` lists the ids or names of the properties to include; None is all of them."""
    columns = [c for c in source.columns.values() if only is None or c.name in only or c.id.replace("%3B", ";") in only]
    return {
        "object": "page",
        "id": row.id,
        **_stamps(row.created_time, row.last_edited_time),
        "parent": {"type": "data_source_id", "data_source_id": source.id, "database_id": source.database_id},
        "in_trash": row.in_trash,
        "is_archived": False,
        "is_locked": False,
        "properties": {c.name: c.shown(row.values[c.name]) for c in columns},
        **_looks(row.id),
    }


def data_source(source: Source) -> Json:
    return {
        "object": "data_source",
        "id": source.id,
        **_stamps(START, START),
        **_titled(source.title, source),
        "properties": {name: column.schema(source.id, source.database_id) for name, column in source.columns.items()},
        "parent": {"type": "database_id", "database_id": source.database_id},
        "database_parent": HOME_PAGE,
    }


def database(sources: list[Source]) -> Json:
    return {
        "object": "database",
        "id": sources[0].database_id,
        **_titled(sources[0].database_title, sources[0]),
        "parent": HOME_PAGE,
        "is_locked": False,
        **dict.fromkeys(("created_time", "last_edited_time"), START.isoformat(timespec="milliseconds")),
        "data_sources": [{"id": source.id, "name": source.title} for source in sources],
    }


def block(id: str, row: Row, kind: str, text: list[Json]) -> Json:
    extra: Json = {"icon": None} if kind == "paragraph" else {}
    if kind.startswith("heading"):
        extra = {"is_toggleable": False}
    return {
        "object": "block",
        "id": id,
        "parent": {"type": "page_id", "page_id": row.id},
        **_stamps(row.last_edited_time, row.last_edited_time),
        "has_children": False,
        "in_trash": False,
        "type": kind,
        kind: {"rich_text": text, "color": "default", **extra},
    }


def property_item(column: Column, value: Any) -> Json:
    return {"object": "property_item", "id": column.id, "type": column.type, column.type: value}


def property_items(column: Column, values: list[Json], next_cursor: str | None, url: str) -> Json:
    next_url = next_cursor and f"{url}?start_cursor={next_cursor}"
    about: Json = {"id": column.id, "next_url": next_url, "type": column.type, column.type: {}}
    results = [property_item(column, value) for value in values]
    return listing(results, next_cursor, "property_item") | {"property_item": about}


def listing(results: list[Json], next_cursor: str | None, kind: str) -> Json:
    paging = {"next_cursor": next_cursor, "has_more": next_cursor is not None}
    return {"object": "list", "results": results, **paging, "type": kind, kind: {}}


def _stamps(created: datetime, edited: datetime) -> Json:
    created_time, edited_time = (f"{when:%Y-%m-%dT%H:%M}:00.000Z" for when in (created, edited))
    return {"created_time": created_time, "last_edited_time": edited_time, "created_by": BOT, "last_edited_by": BOT}


def _looks(id: str) -> Json:
    return {"cover": None, "icon": None, "url": f"https://www.notion.test/{id.replace('-', '')}", "public_url": None}


def _titled(title: str, source: Source) -> Json:
    text = rich_text([{"text": {"content": title}}], "title")
    return {"title": text, "description": [], "is_inline": False, "in_trash": source.in_trash} | _looks(
        source.database_id
    )
