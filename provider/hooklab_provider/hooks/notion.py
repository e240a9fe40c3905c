"""A hook for the Notion API."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

import requests

from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.base import Complaint, Credentials, Json, JsonApiHook, segment
from hooklab_provider.notion_limits import block_bodies, page_body
from hooklab_provider.notion_values import LIST_TYPES, NO_VALUE, cells_of, may_be_cut, plain_text, row_name

NOTION_VERSION = "2026-03-11"  # pinned: from 2026-12-01, a query returns only each row's title by default
BLOCKED = "public_api_request_blocked"  # the reason in a 429 that no wait will fix
UNCOMPUTED = ("show_unique", "unique", "median")  # the rollups that Notion cannot work out past 25 references
JSON_BODY = {"Content-Type": "application/json"}


class NotionHook(JsonApiHook):
    """Reads and writes Notion's pages and data sources. The connection's password is the integration's token."""

    conn_type = "notion"
    default_conn_name = "notion_default"
    hook_name = "Notion"
    default_headers = {"Notion-Version": NOTION_VERSION}

    def whoami(self) -> Json:
        """The integration's bot user."""
        return self._object("GET", "v1/users/me")

    def test_connection(self) -> tuple[bool, str]:
        return self.try_connection(lambda: f"Connected as {self.whoami()['name']}")

    def get_database(self, database_id: str) -> Json:
        return self._object("GET", f"v1/databases/{segment(database_id)}")

    def get_data_source(self, data_source_id: str) -> Json:
        return self._object("GET", f"v1/data_sources/{segment(data_source_id)}")

    def get_data_source_id(self, database_id: str, name: str | None = None) -> str:
        """The id of a database's data source. Give its `name` if there are several."""
        sources = self.get_database(database_id).get("data_sources")
        if sources is None:
            raise IncompleteResult(
                f"Notion gave only the id of the database {database_id}. May the integration read content?"
            )
        chosen = [source["id"] for source in sources if name in (None, source["name"])]
        if len(chosen) != 1:
            names = [source["name"] for source in sources]
            raise LookupError(f"Name exactly one of the data sources of the database {database_id}: {names}")
        return str(chosen[0])

    def search(self, query: str = "", kind: str | None = None) -> Iterator[Json]:
        """Pages and data sources, or one `kind` of them. Matching is loose, and trashed items are included."""
        only = {"filter": {"property": "object", "value": kind}} if kind else {}
        return self._paged("POST", "v1/search", {"query": query, **only})

    def find_data_source(self, title: str) -> Json:
        """The one data source that has exactly this title and is not in the trash."""
        sources = list(self.search(title, "data_source"))
        found = [s for s in sources if "title" in s and plain_text(s["title"]) == title and not s["in_trash"]]
        if len(found) != 1:
            untitled = [source["id"] for source in sources if "title" not in source]
            note = f" Notion gave no title for these, so they were not compared: {untitled}" if untitled else ""
            raise LookupError(f"{len(found)} data sources shared with this integration have the title {title!r}.{note}")
        return found[0]

    def iter_rows(
        self,
        data_source_id: str,
        filter: Json | None = None,
        sorts: list[Json] | None = None,
        page_size: int = 100,
        *,
        columns: Sequence[str] | None = None,
    ) -> Iterator[Json]:
        """Every matching page object, fetched as needed. Raises IncompleteResult if Notion cuts the query short.

        :param columns: keep only these properties, and fetch each whole if Notion may have cut it.
        """
        question = {name: value for name, value in (("filter", filter), ("sorts", sorts)) if value}
        endpoint = f"v1/data_sources/{segment(data_source_id)}/query"
        rows = self._paged("POST", endpoint, question, page_size, without="data_source")  # a wiki lists those too
        return rows if columns is None else (self.whole_row(row, columns) for row in rows)

    def iter_rows_edited_since(
        self, data_source_id: str, since: datetime, *, columns: Sequence[str] | None = None
    ) -> Iterator[Json]:
        """The rows edited at or after `since`, once each. Notion keeps whole minutes, so all of that minute counts."""
        if since.tzinfo is None:
            raise ValueError("`since` needs a time zone.")
        mark = since.astimezone(UTC).replace(second=0, microsecond=0).isoformat()
        edited = {"timestamp": "last_edited_time", "last_edited_time": {"on_or_after": mark}}
        oldest_first = [{"timestamp": "created_time", "direction": "ascending"}]
        seen = set()
        for row in self.iter_rows(data_source_id, edited, oldest_first, columns=columns):
            if row["id"] not in seen:
                seen.add(row["id"])
                yield row

    def get_page(self, page_id: str, *, columns: Sequence[str] | None = None) -> Json:
        page = self._object("GET", f"v1/pages/{segment(page_id)}")
        return page if columns is None else self.whole_row(page, columns)

    def whole_row(self, page: Json, columns: Sequence[str] | None = None) -> Json:
        """A copy of a page object with only these columns (by default, all), none of them cut at 25 references."""
        if isinstance(columns, str):
            raise TypeError(f"`columns` must be a list of names, such as [{columns!r}].")
        cells, kept = cells_of(page), {}
        # A rollup or formula shows no sign of having been worked out from part of a relation.
        has_cut_list = any(cell["type"] in LIST_TYPES and may_be_cut(cell) for cell in cells.values())
        for name in cells if columns is None else columns:
            if name not in cells:
                raise LookupError(f"There is no column {name!r} in {row_name(page)}. It has: {list(cells)}")
            cell = kept[name] = cells[name]
            is_derived = cell["type"] in ("rollup", "formula")
            if may_be_cut(cell) or (is_derived and (has_cut_list or cell[cell["type"]]["type"] in NO_VALUE)):
                try:
                    kept[name] = self.get_property(page["id"], cell["id"])
                except (ApiError, IncompleteResult) as error:
                    error.args = (f"In the column {name!r} of {row_name(page)}: {error}",)
                    raise
        return page | {"properties": kept}

    def get_property(self, page_id: str, property_id: str) -> Json:
        """One cell, however long, as a page object would hold it. Give its id as Notion does, percent-encoded."""
        endpoint = f"v1/pages/{segment(page_id)}/properties/{segment(unquote(property_id))}"
        pages = list(self._pages("GET", endpoint, {}))
        about = pages[-1].get("property_item", pages[-1])  # a rollup's result is final only on the last page
        items = [item for page in pages for item in page.get("results", ())]
        kind = about["type"]
        value: Any = [item[kind] for item in items] if kind in LIST_TYPES else about[kind]
        if kind == "rollup" and (value["type"] in NO_VALUE or value["function"] in UNCOMPUTED):
            raise IncompleteResult(f"Notion cannot work out this rollup ({value['function']}) in full.")
        if kind == "rollup" and value["type"] == "array":
            value = value | {"array": [_as_cell(item) for item in items]}
        return {"id": about["id"], "type": kind, kind: value, "has_more": False}

    def create_page(self, data_source_id: str, properties: Json) -> Json:
        """Add a row. After a 5xx or a lost response this raises: the row may exist, so look before you try again."""
        body = page_body(properties, parent={"data_source_id": data_source_id})
        return self._object("POST", "v1/pages", data=body, headers=JSON_BODY)

    def update_page(self, page_id: str, properties: Json | None = None, *, in_trash: bool | None = None) -> Json:
        """Set some of a page's properties, or trash or restore it."""
        body = page_body(properties or {}, **({} if in_trash is None else {"in_trash": in_trash}))
        return self._object("PATCH", f"v1/pages/{segment(page_id)}", data=body, headers=JSON_BODY, safe=not in_trash)

    def iter_blocks(self, block_id: str, page_size: int = 100) -> Iterator[Json]:
        """The direct children of a page or block."""
        return self._paged("GET", f"v1/blocks/{segment(block_id)}/children", {}, page_size)

    def append_blocks(self, block_id: str, blocks: Sequence[Json]) -> list[Json]:
        """Append any number of blocks, in requests that fit. If a request fails, the earlier ones' blocks stay."""
        endpoint, appended = f"v1/blocks/{segment(block_id)}/children", []
        for body in block_bodies(blocks):
            appended += self._object("PATCH", endpoint, data=body, headers=JSON_BODY)["results"]
        return appended

    def _object(self, method: str, endpoint: str, **options: Any) -> Json:
        body = self.request(method, endpoint, **options)
        if not isinstance(body, dict):
            raise ApiError(f"Notion answered {method} {endpoint} with a success that holds no JSON object.", 200)
        return body

    def _paged(
        self, method: str, endpoint: str, question: Json, page_size: int = 100, without: str = ""
    ) -> Iterator[Json]:
        """The results of every page, but for objects of the kind `without`."""
        for page in self._pages(method, endpoint, question | {"page_size": page_size}):
            yield from [result for result in page["results"] if result.get("object") != without]
            del page  # so that only one page is in memory at a time

    def _pages(self, method: str, endpoint: str, question: Json) -> Iterator[Json]:
        place, followed = "params" if method == "GET" else "json", set()
        while True:
            page = self._object(method, endpoint, safe=True, **{place: question})
            cursor = page.get("next_cursor")
            has_more = page.get("object") != "property_item" and page["has_more"]  # a simple cell is not a list
            if has_more and cursor in followed:
                raise IncompleteResult(f"Notion gave the same cursor twice for {endpoint}, so its pages never end.")
            yield page
            if (status := page.get("request_status") or {}).get("type") == "incomplete":
                reason = status.get("incomplete_reason")
                raise IncompleteResult(f"Notion cut the result of {endpoint} short ({reason}). Narrow the filter.")
            if not has_more:
                return
            if not cursor:
                raise IncompleteResult(f"Notion has more results for {endpoint}, but gave no cursor.")
            followed.add(cursor)
            question = question | {"start_cursor": cursor}
            del page

    def default_url(self, extra: Json) -> str:
        return "https://api.notion.com"

    def sign_in(self, connection: Any) -> Credentials:
        return Credentials.bearer(self.required(connection.password, "the integration's token as its password"))

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        if body.get("object") != "error":
            return None
        details = body["additional_data"] if isinstance(body.get("additional_data"), dict) else {}
        advice = f"(request {body.get('request_id')})"
        if details.get("rate_limit_reason") == BLOCKED:
            advice = f"Waiting will not help ({BLOCKED}): ask Notion's support. {advice}"
        return Complaint(str(body.get("message")), str(body.get("code")), advice, details)

    def may_repeat(self, error: BaseException, safe: bool) -> bool:
        if isinstance(error, ApiError) and error.details.get("rate_limit_reason") == BLOCKED:
            return False
        collided = isinstance(error, ApiError) and error.code == "conflict_error"
        return (safe and collided) or super().may_repeat(error, safe)


def _as_cell(item: Json) -> Json:
    """An item from the property endpoint, as a rollup's array would hold it."""
    kind = item["type"]
    return {"type": kind, kind: [item[kind]] if kind in LIST_TYPES else item[kind]}
