"""How a long list is handed out."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlencode

from hooklab.drills.styles import Style
from hooklab.practice.faults import Refusal

if TYPE_CHECKING:
    from hooklab.drills.api import DrillApi

DEFAULT_SIZE = 5
Json = dict[str, Any]


@dataclass
class Page:
    records: list[Json]
    cursor: str | None  # of the next page


class Pagination(Style, ABC):
    size_names: ClassVar[tuple[str, ...]] = ("limit", "page_size", "per_page")
    has_short_pages: ClassVar[bool] = True
    needs_headers: ClassVar[bool] = False  # whether the model answer's `_request` returns the whole response
    lesson = ("07", "Four styles of pagination")
    loop: ClassVar[str]  # the body of the model answer's `list_records`

    @abstractmethod
    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        """One page's body and headers, given the list's URL and the query parameters or GraphQL arguments."""

    @property
    def size(self) -> str:
        """The name of the parameter that sets the size of a page."""
        return self.drill.pick("size", self.size_names)

    def size_in(self, asked: Json) -> int:
        return min(_number(asked, self.size, DEFAULT_SIZE, least=1), self.drill.max_page)

    def page(self, api: DrillApi, start: int, size: int) -> Page:
        """The records from `start` on. Where the docs allow it, the second page is short."""
        is_short = self.has_short_pages and start == size and size > 2
        end = start + (size - 2 if is_short else size)
        return Page(api.records[start:end], api.cursor(end) if end < len(api.records) else None)

    def page_at_cursor(self, api: DrillApi, asked: Json, name: str) -> Page:
        starts = {api.cursor(start): start for start in range(len(api.records))}
        if asked.get(name) is not None and asked[name] not in starts:
            raise Refusal(400, f"{name} is not a cursor that we gave you. Leave it out for the first page.")
        return self.page(api, starts.get(asked.get(name, ""), 0), self.size_in(asked))


def _number(asked: Json, name: str, default: int, least: int) -> int:
    value = str(asked.get(name, default))
    if not (value.isdecimal() and len(value) < 10 and int(value) >= least):
        raise Refusal(400, f"{name} must be a whole number, {least} or more.")
    return int(value)


class Cursor(Pagination):
    docs = """The response's `{{ s.given }}` marks the next page. To get that page, send it back as the query parameter
        `{{ s.sent }}`. It is `null` on the last page."""
    hint = "Yield a page's records. Stop if `{{ s.given }}` is `None`, and otherwise send it as `{{ s.sent }}`."
    lesson = ("07", "Pagination with a generator")
    loop = """
        params = {"{{ s.size }}": {{ d.max_page }}}
        while True:
            page = self._request("GET", "{{ d.path }}", params=params)
            yield from page["{{ d.list_key }}"]
            if page["{{ s.given }}"] is None:
                return
            params["{{ s.sent }}"] = page["{{ s.given }}"]"""

    @property
    def sent(self) -> str:
        return self.drill.pick("cursor", ("cursor", "page_token", "marker"))

    @property
    def given(self) -> str:
        return f"next_{self.sent}"

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        page = self.page_at_cursor(api, asked, self.sent)
        return {self.drill.list_key: page.records, self.given: page.cursor}, {}


class PageNumbers(Pagination):
    has_short_pages = False
    docs = """Choose a page with the query parameter `page`. The first page is number {{ s.first }}. The response's
        `meta.total_pages` says how many pages there are, and a page after the last is empty."""
    hint = "Start at page {{ s.first }}, and add one each time. Stop when you have read `total_pages` pages."
    loop = """
        params = {"{{ s.size }}": {{ d.max_page }}, "page": {{ s.first }}}
        while True:
            page = self._request("GET", "{{ d.path }}", params=params)
            yield from page["{{ d.list_key }}"]
            if params["page"]{{ " + 1" if s.first == 0 }} >= page["meta"]["total_pages"]:
                return
            params["page"] += 1"""

    @property
    def first(self) -> int:
        return self.drill.pick("first page", (0, 1))

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        number, size = _number(asked, "page", self.first, least=self.first), self.size_in(asked)
        meta = {"page": number, "total_pages": math.ceil(len(api.records) / size)}
        return {self.drill.list_key: self.page(api, (number - self.first) * size, size).records, "meta": meta}, {}


class Offset(Pagination):
    docs = """The query parameter `{{ s.skip }}` is the number of {{ d.plural }} to skip, and is 0 by default. The
        response's `total` is the number of {{ d.plural }} in the whole list."""
    hint = "Add the number of records that you received to `{{ s.skip }}`, and stop when that reaches `total`."
    loop = """
        params = {"{{ s.size }}": {{ d.max_page }}, "{{ s.skip }}": 0}
        while True:
            page = self._request("GET", "{{ d.path }}", params=params)
            params["{{ s.skip }}"] += len(page["{{ d.list_key }}"])
            yield from page["{{ d.list_key }}"]
            if params["{{ s.skip }}"] >= page["total"]:
                return"""

    @property
    def skip(self) -> str:
        return self.drill.pick("offset", ("offset", "skip", "start"))

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        page = self.page(api, _number(asked, self.skip, 0, least=0), self.size_in(asked))
        return {self.drill.list_key: page.records, "total": len(api.records)}, {}


class LastId(Pagination):
    docs = """While the response's `has_more` is `true`, there is another page. To get it, send the `{{ d.id_field }}`
        of the last {{ d.noun }} that you received, as the query parameter `{{ s.after }}`."""
    hint = "Stop if `has_more` is false. Otherwise send the last record's `{{ d.id_field }}` as `{{ s.after }}`."
    loop = """
        params = {"{{ s.size }}": {{ d.max_page }}}
        while True:
            page = self._request("GET", "{{ d.path }}", params=params)
            yield from page["{{ d.list_key }}"]
            if not page["has_more"]:
                return
            params["{{ s.after }}"] = page["{{ d.list_key }}"][-1]["{{ d.id_field }}"]"""

    @property
    def after(self) -> str:
        return self.drill.pick("last id", ("starting_after", "after_id", "since_id"))

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        ids, last = [record[self.drill.id_field] for record in api.records], asked.get(self.after)
        if last is not None and last not in ids:
            raise Refusal(400, f"{self.after} is not the id of one of your {self.drill.plural}.")
        page = self.page(api, 0 if last is None else ids.index(last) + 1, self.size_in(asked))
        return {self.drill.list_key: page.records, "has_more": page.cursor is not None}, {}


class NextUrl(Pagination):
    is_hard = True
    docs = "The response's `links.next` is the whole URL of the next page. It is `null` on the last page."
    hint = "`links.next` is a whole URL, with its own query. Remove `self.base_url` from its start, to get an endpoint."
    lesson = ("17", "A hook that follows links safely")
    loop = """
        endpoint = "{{ d.path }}?{{ s.size }}={{ d.max_page }}"
        while True:
            page = self._request("GET", endpoint)
            yield from page["{{ d.list_key }}"]
            if page["links"]["next"] is None:
                return
            # Only a path is kept, so the credentials never go to another host.
            endpoint = page["links"]["next"].removeprefix(self.base_url)"""

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        records, next_url = self.linked_page(api, url, asked)
        return {self.drill.list_key: records, "links": {"next": next_url}}, {}

    def linked_page(self, api: DrillApi, url: str, asked: Json) -> tuple[list[Json], str | None]:
        page = self.page_at_cursor(api, asked, "from")
        query = urlencode({self.size: self.size_in(asked), "from": page.cursor})
        return page.records, page.cursor and f"{url}?{query}"


class LinkHeader(NextUrl):
    needs_headers = True
    docs = """The response's `Link` header holds whole URLs. The one with `rel="next"` is the next page, and the last
        page has none."""
    hint = "The next URL is in a header, so the loop needs the whole response. Lesson 17's `next_link` reads it."
    lesson = ("17", "Pagination with the Link header")
    loop = """
        endpoint = "{{ d.path }}?{{ s.size }}={{ d.max_page }}"
        while True:
            response = self._request("GET", endpoint)
            yield from response.json()["{{ d.list_key }}"]
            if next_link(response) is None:
                return
            # Only a path is kept, so the credentials never go to another host.
            endpoint = next_link(response).removeprefix(self.base_url)"""

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        records, next_url = self.linked_page(api, url, asked)
        links = {"first": url, "next": next_url}
        header = ", ".join(f'<{link}>; rel="{relation}"' for relation, link in links.items() if link)
        return {self.drill.list_key: records}, {"Link": header}


class GraphQLConnection(Pagination):
    """Pagination by `pageInfo`, which makes the whole API a GraphQL one."""

    is_hard = True
    size_names = ("first",)
    docs = """While `pageInfo.hasNextPage` is `true`, there is another page. To get it, send `pageInfo.endCursor` as the
        argument `after`."""
    hint = "Send the same query each time, with the variable `after`: `None` at first, and then the last `endCursor`."
    lesson = ("20", "Pagination with a GraphQL connection")
    helpers = '''
        FIELDS = "{{ d.record_fields | join(" ") }}"
        LIST = """query ($after: String) {
          {{ d.plural }}(first: {{ d.max_page }}, after: $after) {
            nodes { FIELDS }
            pageInfo { hasNextPage endCursor }
          }
        }""".replace("FIELDS", FIELDS)
        GET = "query ($id: ID!) { {{ d.noun }}(id: $id) { FIELDS } }".replace("FIELDS", FIELDS)
        CREATE = """mutation ($input: {{ d.noun.title() }}Input!) {
          create{{ d.noun.title() }}(input: $input) { FIELDS }
        }""".replace("FIELDS", FIELDS)'''
    loop = """
        variables = {"after": None}
        while True:
            page = self._graphql(LIST, variables, safe=True)["{{ d.plural }}"]
            yield from page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return
            variables["after"] = page["pageInfo"]["endCursor"]"""

    def serve(self, api: DrillApi, url: str, asked: Json) -> tuple[Json, dict[str, str]]:
        page = self.page_at_cursor(api, asked, "after")
        page_info = {"hasNextPage": page.cursor is not None, "endCursor": page.cursor}
        return {"nodes": page.records, "pageInfo": page_info}, {}
