"""The styles of pagination, for `JsonApiHook.paginate`. A path such as "meta.next" names a value in a page's JSON."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urljoin

import requests

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.links import next_link
from hooklab_provider.hooks.sessions import origin


@dataclass(frozen=True)
class Page:
    response: requests.Response
    body: Any
    records_path: str

    @property
    def records(self) -> list[Any]:
        records = self.value_at(self.records_path)
        if not isinstance(records, list):
            raise ApiError(
                f"The page has no list at {self.records_path!r}. Say where its records are, with `records=`."
            )
        return records

    def value_at(self, path: str, optional: bool = False) -> Any:
        """The value at a path. A missing one raises unless it is `optional`, or a typo would end the list early."""
        value = self.body
        for name in filter(None, path.split(".")):
            if not isinstance(value, dict) or name not in value:
                if optional:
                    return None
                raise ApiError(f"The page has nothing at {path!r}. Check that path against a real response.")
            value = value[name]
        return value


class Pagination(ABC):
    """A style. To add one, subclass this, with a `param` unless its positions are URLs."""

    param: str  # where a request carries its position: a query parameter, or a path in a `json=` body
    first: Any = None  # the first page's position, if it is sent
    counts: ClassVar[bool] = False  # whether positions go on changing even if the API ignores them

    @abstractmethod
    def after(self, page: Page, position: Any) -> Any:
        """The position of the next page, or None if this one, at `position`, is the last."""


@dataclass
class Cursor(Pagination):
    """A value that the API gives is sent back. It is `optional` if the last page leaves it out."""

    param: str
    cursor: str
    has_more: str | None = None
    optional: bool = False

    def after(self, page: Page, position: Any) -> Any:
        if self.has_more and not page.value_at(self.has_more):
            return None
        cursor = page.value_at(self.cursor, self.optional)
        if self.has_more and cursor in (None, ""):
            raise IncompleteResult("The API says that there are more pages, but gave no cursor.")
        return None if cursor == "" else cursor


@dataclass
class PageNumber(Pagination):
    """Pages have numbers. Without `total_pages`, an empty page ends the list."""

    param: str = "page"
    total_pages: str | None = None
    first: int = 1
    counts = True

    def after(self, page: Page, position: int) -> int | None:
        has_more = (
            position - self.first + 1 < int(page.value_at(self.total_pages)) if self.total_pages else page.records
        )
        return position + 1 if has_more else None


@dataclass
class Offset(Pagination):
    """The records so far are skipped. Without `total`, an empty page ends the list."""

    param: str = "offset"
    total: str | None = None
    first: int = 0
    counts = True

    def after(self, page: Page, position: int) -> int | None:
        end = position + len(page.records)
        if self.total and end - self.first >= int(page.value_at(self.total)):
            return None
        if self.total and not page.records:
            raise IncompleteResult("The API sent an empty page before its own total was reached.")
        return end if page.records else None


@dataclass
class LastId(Pagination):
    """The last record's `id` is sent back. With `has_more=None`, an empty page ends the list."""

    param: str = "starting_after"
    id: str = "id"
    has_more: str | None = "has_more"

    def after(self, page: Page, position: Any) -> Any:
        if not (page.value_at(self.has_more) if self.has_more else page.records):
            return None
        if not page.records:
            raise IncompleteResult("The API says that there are more pages, but this one has no last record.")
        return page.records[-1][self.id]


@dataclass
class NextUrl(Pagination):
    """The body holds the next page's URL. It is `optional` if the last page leaves it out."""

    url: str
    optional: bool = False
    param = ""

    def after(self, page: Page, position: Any) -> str | None:
        url = page.value_at(self.url, self.optional)
        return urljoin(page.response.url, url) if url else None


class LinkHeader(Pagination):
    """The Link header holds the next page's URL."""

    param = ""

    def after(self, page: Page, position: Any) -> str | None:
        return next_link(page.response)


def walk(fetch: Callable[[str, Json], Page], url: str, style: Pagination, options: Json) -> Iterator[Page]:
    """Fetch each page when it is needed. Raises if the pages go in a circle, or lead to another origin."""
    first_origin, position = origin(url), style.first
    seen: set[int] = set()  # hashes, so that a long list takes little memory
    before: list[Any] = []
    while True:
        page = fetch(
            url, options if position is None or not style.param else _with_position(position, style.param, options)
        )
        if style.counts:
            if before and page.records == before:
                raise IncompleteResult(f"The API sent the same page twice. Does it know {style.param!r}?")
            before = page.records
        yield page
        seen.add(hash(page.response.url if position is None else str(position)))
        position = style.after(page, position)
        if position is None:
            return
        if not style.param:
            url, options = position, options | {"params": None}  # a link has its own query
            if origin(url) != first_origin:
                raise ValueError(
                    f"A next link leads from {first_origin} to {origin(url)}, so the hook will not follow it."
                )
        if hash(str(position)) in seen:
            what = "cursor" if style.param else "next link"
            raise IncompleteResult(f"The API gave the same {what} twice, so its pages never end.")


def _with_position(position: Any, param: str, options: Json) -> Json:
    """A copy of the request's options, with the position in its JSON body if it has one, and otherwise in its query."""
    if options.get("json") is None:
        return options | {"params": {**(options.get("params") or {}), param: position}}
    return _with(options, ["json", *param.split(".")], position)


def _with(data: Json, path: list[str], value: Any) -> Json:
    name, *rest = path
    return data | {name: _with(data.get(name) or {}, rest, value) if rest else value}
