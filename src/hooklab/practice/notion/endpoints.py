"""The Notion practice API's endpoints. docs/practice-apis.md says which behaviours are verified."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from uuid import UUID

from hooklab.practice.api import route
from hooklab.practice.faults import Refusal
from hooklab.practice.notion import edits, objects, queries
from hooklab.practice.notion.paging import Result
from hooklab.practice.notion.state import NotionState
from hooklab.practice.notion.store import Row, Source, WikiSource
from hooklab.practice.notion.values import (
    PAGED_TYPES,
    Json,
    bad_body,
    fields,
    invalid,
    items,
    rich_text,
    unimplemented,
    uuid,
)
from hooklab_harness.messages import Reply, Request, json_reply

VERSIONS = ("2025-09-03", "2026-03-11", "2026-12-01")
BLOCKS = ("paragraph", "heading_1", "heading_2", "heading_3", "bulleted_list_item")
MAX_BYTES = 500_000
KEPT_RESULTS = 8
REAL_BUT_ABSENT = re.compile(
    r"(GET /v1/users(/[^/]+)?|(POST|PATCH) /v1/(databases|data_sources)(/[^/]+)?|(GET|PATCH|DELETE) /v1/blocks/[^/]+"
    r"|\w+ /v1/(comments|file_uploads|oauth|views|pages/[^/]+/\w+|data_sources/[^/]+/templates)(/.*)?)"
)
CODES = {
    400: ("validation_error", "body failed validation."),
    401: ("unauthorized", "API token is invalid."),
    403: ("restricted_resource", "The token may not do this."),
    404: ("object_not_found", "Could not find the object."),
    409: ("conflict_error", "The write collided with another one."),
    429: ("rate_limited", "You have been rate limited. Please try again in a few minutes."),
    502: ("bad_gateway", "Bad gateway."),
    503: ("service_unavailable", "The service is unavailable."),
    504: ("gateway_timeout", "The request timed out."),
    529: ("service_overload", "The service is overloaded."),
}


class Notion(NotionState):
    def authenticate(self, request: Request) -> None:
        version = request.headers.get("notion-version")
        if self.revoked or request.headers.get("authorization") != f"Bearer {self.token}":
            raise Refusal(401, "")
        if version is None:
            message = "Notion-Version header should be defined, instead was undefined."
            raise Refusal(400, f"Notion-Version header failed validation: {message}", "missing_version")
        if version == "2022-06-28" and request.path.startswith("/v1/data_sources/"):
            raise self.unrouted(replace(request, method=""), [])
        if version not in VERSIONS:
            raise unimplemented(f"Notion-Version {version}. It has: {', '.join(VERSIONS)}")

    def refuse(self, refusal: Refusal) -> Reply:
        code, message = CODES.get(refusal.status, ("internal_server_error", "An unexpected error occurred."))
        body = {"object": "error", "status": refusal.status, "code": refusal.code or code}
        body["message"] = refusal.message or message
        if refusal.status == 404:
            body["additional_data"] = {"integration_id": objects.BOT["id"]}
        if refusal.status == 429:
            body["additional_data"] = {"rate_limit_reason": "public_api_request_rate_limit"}
        return self._identified(body, refusal.status, refusal.headers)

    def unrouted(self, request: Request, allowed: list[str]) -> Refusal:
        if REAL_BUT_ABSENT.fullmatch(asked := f"{request.method} {request.path}"):
            return unimplemented(asked)
        return Refusal(400, "Invalid request URL.", "invalid_request_url")

    def accept(self, request: Request, result: Any) -> Reply:
        if request.headers["notion-version"] == "2025-09-03":
            older = [o | {"archived": o["in_trash"]} if "in_trash" in o else o for o in result.get("results", [result])]
            result = result | {"results": older} if "results" in result else older[0]
        return self._identified(result, 200, {}, request.url, request.body)

    def _identified(self, body: Json, status: int, headers: dict[str, str], *asked: object) -> Reply:
        request_id = uuid(self.seconds, body.get("message"), asked)  # no counter: a read must not change the state
        return json_reply(body | {"request_id": request_id}, status, headers | {"X-Notion-Request-Id": request_id})

    @route("GET", "/v1/users/me")
    def me(self, request: Request) -> Json:
        return objects.bot()

    @route("POST", "/v1/search")
    def search(self, request: Request) -> Json:
        body = _body(request, "query filter sort page_size start_cursor")
        words, kind = body.get("query", ""), fields(body.get("filter", {}), "body.filter", "property value")
        if not isinstance(words, str):
            raise bad_body("body.query should be a string.")
        if "filter" in body and (kind.get("property") != "object" or kind.get("value") not in ("page", "data_source")):
            raise bad_body('body.filter should have property "object", and value "page" or "data_source".')
        sort = fields(body.get("sort", {}), "body.sort", "timestamp direction")
        if sort and (sort.get("timestamp"), sort.get("direction")) not in (
            ("last_edited_time", "ascending"),
            ("last_edited_time", "descending"),
        ):
            raise bad_body('body.sort should have timestamp "last_edited_time", and a direction.')

        def everything() -> list[Source | Row]:
            sources = [source for source in self.sources.values() if source.shared and kind.get("value") != "page"]
            rows = [
                r for r in self.rows.values() if self.sources[r.source_id].shared and kind.get("value") != "data_source"
            ]
            rows.sort(key=lambda row: row.last_edited_time)
            listed: list[Source | Row] = [*sources, *rows]
            return listed[::-1] if sort.get("direction") == "descending" else listed

        def found(item: Source | Row) -> bool:
            return not words.split() or any(word in item.title.lower() for word in words.lower().split())

        return self._paged(request, body, everything, found)

    @route("GET", "/v1/databases/{id}")
    def get_database(self, request: Request, id: str) -> Json:
        id = _id(id, "path", "database_id")
        sources = [source for source in self.sources.values() if source.database_id == id and source.shared]
        if not sources:
            raise _not_found("database", id)
        return objects.database(sources)

    @route("GET", "/v1/data_sources/{id}")
    def get_data_source(self, request: Request, id: str) -> Json:
        return objects.data_source(self._source(id))

    @route("POST", "/v1/data_sources/{id}/query")
    def query(self, request: Request, id: str) -> Json:
        source = self._source(id)
        body = _body(request, "filter sorts page_size start_cursor", "archived in_trash result_type")
        matches = queries.matcher(source, body["filter"]) if "filter" in body else lambda row: True

        def everything() -> list[Source | Row]:
            rows = [row for row in reversed(self.rows.values()) if row.source_id == source.id]
            queries.sort(source, rows, body.get("sorts", []))
            inside = [s for s in self.sources.values() if isinstance(s, WikiSource) and s.wiki_id == source.id]
            return [*inside, *rows]

        def found(item: Source | Row) -> bool:
            return not item.in_trash and (isinstance(item, Source) or matches(item))

        return self._paged(request, body, everything, found)

    @route("POST", "/v1/pages")
    def create_page(self, request: Request) -> Json:
        body = _body(request, "parent properties children", "icon cover template markdown position")
        parent = fields(body.get("parent"), "body.parent", "type data_source_id", "page_id database_id workspace")
        source, blocks = self._source(parent.get("data_source_id"), "body.parent"), _blocks(body.get("children", []))
        if source.in_trash:
            raise invalid("Can't add a page to a data source that is in the trash.")
        row = self.write(source, body.get("properties", {}))
        self._append(row, blocks)
        return objects.page(row, source, _only(request))

    @route("GET", "/v1/pages/{id}")
    def get_page(self, request: Request, id: str) -> Json:
        row = self._row(id, "page")
        return objects.page(row, self.sources[row.source_id], _only(request))

    @route("GET", "/v1/pages/{id}/properties/{property_id}")
    def get_property(self, request: Request, id: str, property_id: str) -> Json:
        row = self._row(id, "page")
        by_id = {unquote(column.id): column for column in self.sources[row.source_id].columns.values()}
        if property_id not in by_id:
            raise Refusal(404, f"Could not find property with ID: {property_id}.")
        column = by_id[property_id]
        value = row.values[column.name]
        if column.type not in PAGED_TYPES:
            return objects.property_item(column, value)
        ids = [uuid(row.id, column.id, place) for place in range(len(value))]
        values, cursor = self._listed(request, ids, value)
        return objects.property_items(column, values, cursor, f"https://{self.host}{request.path}")

    @route("PATCH", "/v1/pages/{id}")
    def update_page(self, request: Request, id: str) -> Json:
        row, old = self._row(id, "page"), " archived" if request.headers["notion-version"] == "2025-09-03" else ""
        body = _body(request, "properties in_trash" + old, "icon cover is_locked is_archived template erase_content")
        in_trash = body.get("in_trash", body.get("archived", row.in_trash))
        if not isinstance(in_trash, bool):
            raise bad_body("body.in_trash should be a boolean.")
        if row.in_trash and in_trash:
            raise invalid("Can't edit a page that is in the trash. Restore it first.")
        self.write(self.sources[row.source_id], body.get("properties", {}), row).in_trash = in_trash
        return self.get_page(request, id)

    @route("GET", "/v1/blocks/{id}/children")
    def list_blocks(self, request: Request, id: str) -> Json:
        blocks = self._row(id, "block").blocks
        blocks, cursor = self._listed(request, [block["id"] for block in blocks], blocks)
        return objects.listing(blocks, cursor, "block")

    @route("PATCH", "/v1/blocks/{id}/children")
    def append_blocks(self, request: Request, id: str) -> Json:
        row, blocks = self._row(id, "block"), _blocks(_body(request, "children", "after position").get("children"))
        if row.in_trash:
            raise invalid("Can't edit a page that is in the trash. Restore it first.")
        return objects.listing(self._append(self.write(self.sources[row.source_id], {}, row), blocks), None, "block")

    def _append(self, row: Row, blocks: list[tuple[str, list[Json]]]) -> list[Json]:
        added = [objects.block(uuid(row.id, n), row, *block) for n, block in enumerate(blocks, len(row.blocks))]
        row.blocks += added
        return added

    def _source(self, id: Any, where: str = "path") -> Source:
        source = self.sources.get(id := _id(id, where, "data_source_id"))
        if source is None or not source.shared:
            raise _not_found("data_source", id)
        return source

    def _row(self, id: str, kind: str) -> Row:
        row = self.rows.get(id := _id(id, "path", f"{kind}_id"))
        if row is None or not self.sources[row.source_id].shared:
            raise _not_found(kind, id)
        return row

    def _size(self, asked: Any) -> int:
        if type(asked) is not int or not 1 <= asked <= 100:
            raise bad_body("page_size should be a whole number from 1 to 100.")
        return min([asked, self.page_limit, *([self.page_caps.pop(0)] if self.page_caps else [])])

    def _listed(self, request: Request, ids: list[str], listed: list[Json]) -> tuple[list[Json], str | None]:
        """One page of a GET, and the next cursor."""
        asked = request.query.get("page_size", "100")
        size = self._size(int(asked) if asked.isdecimal() and len(asked) < 9 else asked)
        return Result(ids, listed, lambda item: True).page(request.query.get("start_cursor"), size, len(listed))

    def _result(
        self, path: str, body: Json, everything: Callable[[], list[Any]], matches: Callable[[Any], bool]
    ) -> Result:
        """The result of a query or search.

        A first page works the result out. Later ones use it again, unless something has been edited since.
        """
        question = {key: value for key, value in body.items() if key not in ("start_cursor", "page_size")}
        prefix = f"s:{uuid(self.cursor_epoch, json.dumps(question, sort_keys=True))}:"
        key = (path, prefix, edits.count, repr(self.sources))
        if body.get("start_cursor") is None or key not in self._results:
            ordered = everything()
            self._results[key] = Result([item.id for item in ordered], ordered, matches, prefix)
            self._results = dict(list(self._results.items())[-KEPT_RESULTS:])
        return self._results[key]

    def _paged(
        self, request: Request, body: Json, everything: Callable[[], list[Any]], matches: Callable[[Any], bool]
    ) -> Json:
        """One page of a query or search. A cursor suits only the question that gave it out."""
        result, cursor = self._result(request.path, body, everything, matches), body.get("start_cursor")
        if strays := [key for key in request.query if not key.startswith("filter_properties")]:
            raise invalid(f"query failed validation: query.{strays[0]} should be not present.")
        result.start(cursor)  # a bad cursor is refused before `_size` uses up a short page
        found, next_cursor = result.page(cursor, self._size(body.get("page_size", 100)), self.result_cap)
        only = _only(request)
        if only is None and request.headers["notion-version"] == "2026-12-01":
            only = ["title"]
        results = [
            objects.page(item, self.sources[item.source_id], only)
            if isinstance(item, Row)
            else objects.data_source(item)
            for item in found
        ]
        listing = objects.listing(results, next_cursor, "page_or_data_source")
        if len(result.hits) > self.result_cap and not (cursor if self.cap_shown_early else next_cursor):
            listing["request_status"] = {"type": "incomplete", "incomplete_reason": "query_result_limit_reached"}
        return listing


def _body(request: Request, allowed: str, unimplemented_ones: str = "") -> Json:
    if len(request.body) > MAX_BYTES:
        raise invalid(f"The request body is over {MAX_BYTES // 1000} KB.")
    body = request.json if request.body else {}
    if body is None or (request.body and request.media_type != "application/json"):
        raise Refusal(400, "Error parsing JSON body.", "invalid_json")
    return fields(body, "body", allowed, unimplemented_ones)


def _only(request: Request) -> list[str] | None:
    query = parse_qs(urlsplit(request.url).query)
    names = query.get("filter_properties") or query.get("filter_properties[]")
    return names and [name.replace("%3B", ";") for name in names]


def _blocks(children: Any) -> list[tuple[str, list[Json]]]:
    blocks = []
    for child in items(children, "body.children"):
        kinds = [key for key in child if key not in ("object", "type")] if isinstance(child, dict) else []
        if len(kinds) != 1:
            raise bad_body("body.children[] should be an object with one block type.")
        if kinds[0] not in BLOCKS:
            raise unimplemented(f"{kinds[0]} blocks")
        where = f"body.children[].{kinds[0]}"
        content = fields(child[kinds[0]], where, "rich_text", "children color is_toggleable icon")
        blocks.append((kinds[0], rich_text(content.get("rich_text"), f"{where}.rich_text")))
    return blocks


def _id(text: Any, where: str, name: str) -> str:
    if isinstance(text, str) and re.fullmatch(r"(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", text):
        parsed = UUID(text)
        if parsed.version or not parsed.int:  # a version needs the standard variant bits too
            return str(parsed)
    part = where.partition(".")[0]
    raise invalid(f'{part} failed validation: {where}.{name} should be a valid uuid, instead was `"{text}"`.')


def _not_found(kind: str, id: str) -> Refusal:
    advice = f'Make sure the relevant pages and databases are shared with your integration "{objects.BOT_NAME}".'
    return Refusal(404, f"Could not find {kind} with ID: {id}. {advice}")
