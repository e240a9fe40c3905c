"""A hook for the Notion API."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import requests

from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.base import Complaint, Credentials, Json, JsonApiHook, segment
from hooklab_provider.notion_values import fitted, plain_text

NOTION_VERSION = "2026-03-11"  # pinned: from 2026-12-01, a query returns only each row's title by default
MAX_BLOCKS = 100


class NotionHook(JsonApiHook):
    """The connection's password is the integration's token."""

    conn_type = "notion"
    default_conn_name = "notion_default"
    hook_name = "Notion"
    default_headers = {"Notion-Version": NOTION_VERSION}

    def whoami(self) -> Json:
        """The integration's bot user."""
        return self.request("GET", "v1/users/me")

    def test_connection(self) -> tuple[bool, str]:
        return self.try_connection(lambda: f"Connected as {self.whoami()['name']}")

    def get_database(self, database_id: str) -> Json:
        return self.request("GET", f"v1/databases/{segment(database_id)}")

    def get_data_source(self, data_source_id: str) -> Json:
        return self.request("GET", f"v1/data_sources/{segment(data_source_id)}")

    def get_data_source_id(self, database_id: str, name: str | None = None) -> str:
        """The id of a database's data source. Give its `name` if there are several."""
        sources = self.get_database(database_id)["data_sources"]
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
        found = [s for s in self.search(title, "data_source") if plain_text(s["title"]) == title and not s["in_trash"]]
        if len(found) != 1:
            raise LookupError(f"{len(found)} data sources shared with this integration have the title {title!r}.")
        return found[0]

    def iter_rows(
        self, data_source_id: str, filter: Json | None = None, sorts: list[Json] | None = None, page_size: int = 100
    ) -> Iterator[Json]:
        """Every matching page object, fetched as needed. Raises IncompleteResult if Notion cuts the query short."""
        question = {name: value for name, value in (("filter", filter), ("sorts", sorts)) if value}
        return self._paged("POST", f"v1/data_sources/{segment(data_source_id)}/query", question, page_size)

    def iter_rows_edited_since(self, data_source_id: str, since: datetime) -> Iterator[Json]:
        """The rows edited at or after `since`, once each. Notion keeps whole minutes, so all of that minute counts."""
        if since.tzinfo is None:
            raise ValueError("`since` needs a time zone.")
        mark = since.astimezone(UTC).replace(second=0, microsecond=0).isoformat()
        edited = {"timestamp": "last_edited_time", "last_edited_time": {"on_or_after": mark}}
        seen = set()
        for row in self.iter_rows(data_source_id, edited, [{"timestamp": "created_time", "direction": "ascending"}]):
            if row["id"] not in seen:
                seen.add(row["id"])
                yield row

    def get_page(self, page_id: str) -> Json:
        return self.request("GET", f"v1/pages/{segment(page_id)}")

    def create_page(self, data_source_id: str, properties: Json) -> Json:
        """Add a row. After a 5xx or a lost response this raises: the row may exist, so look before you try again."""
        body = {"parent": {"data_source_id": data_source_id}, "properties": fitted(properties)}
        return self.request("POST", "v1/pages", json=body)

    def update_page(self, page_id: str, properties: Json | None = None, *, in_trash: bool | None = None) -> Json:
        """Set some of a page's properties, or trash or restore it."""
        body = {"properties": fitted(properties or {})} | ({} if in_trash is None else {"in_trash": in_trash})
        return self.request("PATCH", f"v1/pages/{segment(page_id)}", json=body, safe=not in_trash)

    def iter_blocks(self, block_id: str, page_size: int = 100) -> Iterator[Json]:
        """The direct children of a page or block."""
        return self._paged("GET", f"v1/blocks/{segment(block_id)}/children", {}, page_size)

    def append_blocks(self, block_id: str, blocks: Sequence[Json]) -> list[Json]:
        """Append any number of blocks, 100 a request. If a request fails, the earlier ones' blocks stay."""
        endpoint, appended = f"v1/blocks/{segment(block_id)}/children", []
        for start in range(0, len(blocks), MAX_BLOCKS):
            children = fitted(list(blocks[start : start + MAX_BLOCKS]))
            appended += self.request("PATCH", endpoint, json={"children": children})["results"]
        return appended

    def _paged(self, method: str, endpoint: str, question: Json, page_size: int = 100) -> Iterator[Json]:
        question, place = question | {"page_size": page_size}, "params" if method == "GET" else "json"
        while True:
            page = self.request(method, endpoint, safe=True, **{place: question})
            yield from page["results"]
            if (status := page.get("request_status") or {}).get("type") == "incomplete":
                reason = status.get("incomplete_reason")
                raise IncompleteResult(f"Notion cut the result of {endpoint} short ({reason}). Narrow the filter.")
            if not page["has_more"]:
                return
            if not page["next_cursor"]:
                raise IncompleteResult(f"Notion has more results for {endpoint}, but gave no cursor.")
            question = question | {"start_cursor": page["next_cursor"]}
            del page  # so that only one page is in memory at a time

    def default_url(self, extra: Json) -> str:
        return "https://api.notion.com"

    def sign_in(self, connection: Any) -> Credentials:
        return Credentials.bearer(self.required(connection.password, "the integration's token as its password"))

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        if body.get("object") != "error":
            return None
        advice = f"(request {body.get('request_id')})"
        return Complaint(str(body.get("message")), str(body.get("code")), advice, body.get("additional_data") or {})

    def may_repeat(self, error: BaseException, safe: bool) -> bool:
        collided = isinstance(error, ApiError) and error.code == "conflict_error"
        return (safe and collided) or super().may_repeat(error, safe)
