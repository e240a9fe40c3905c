"""The styles of pagination, and how each refuses to lose records or to go on for ever."""

import pytest

from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.base import JsonApiHook
from hooklab_provider.hooks.pagination import Cursor, LastId, NextUrl, Offset, PageNumber

A, B, C = ({"id": name} for name in "abc")


def read(service, style, *pages, **options):
    service.replies = [(200, page) for page in pages]
    return JsonApiHook(service.connection()).paginate("rows", style, "rows", **options)


def rows(*records, **more):
    return {"rows": list(records), **more}


@pytest.mark.parametrize(
    "style, pages, sent",
    [
        (Cursor("at", "m.c"), [rows(A, m={"c": 0}), rows(m={"c": "y"}), rows(B, C, m={"c": ""})], [None, "0", "y"]),
        (Cursor("at", "m.c", optional=True), [rows(A, m={"c": "x"}), rows(B, C)], [None, "x"]),
        (Cursor("at", "c", "more"), [rows(A, c="x", more=True), rows(B, C, c="y", more=False)], [None, "x"]),
        (PageNumber("at"), [rows(A), rows(B, C), rows()], ["1", "2", "3"]),
        (PageNumber("at", "n", first=0), [rows(A, n=3), rows(n=3), rows(B, C, n=3)], ["0", "1", "2"]),
        (Offset("at"), [rows(A, B), rows(C), rows()], ["0", "2", "3"]),
        (Offset("at", "n", first=1), [rows(A, B, n=3), rows(C, n=3)], ["1", "3"]),
        (LastId("at"), [rows(A, B, has_more=True), rows(C, has_more=False)], [None, "b"]),
        (LastId("at", has_more=None), [rows(A, B), rows(C), rows()], [None, "b", "c"]),
        (NextUrl("next"), [rows(A, next="?f=1&at=x"), rows(B, C, next=None)], [None, "x"]),
    ],
)
def test_each_style_reads_every_record_and_keeps_the_filter(service, style, pages, sent):
    params = {"f": "1"}
    assert list(read(service, style, *pages, params=params)) == [A, B, C]
    assert [seen.query.get("at") for seen in service.seen] == sent
    assert all(seen.target.count("f=1") == 1 for seen in service.seen) and params == {"f": "1"}


def test_a_page_is_fetched_only_when_it_is_needed(service):
    records = read(service, Offset(), rows(A, B), rows(C))
    assert service.seen == [] and [next(records), next(records)] == [A, B] and len(service.seen) == 1


def test_a_position_goes_into_a_json_body(service):
    body, pages = {"query": "q", "variables": {"size": 2}}, [rows(A, c="x"), rows(B, c=None)]
    assert list(read(service, Cursor("variables.after", "c"), *pages, method="POST", json=body)) == [A, B]
    assert [seen.json["variables"] for seen in service.seen] == [{"size": 2}, {"size": 2, "after": "x"}]
    assert body["variables"] == {"size": 2}


@pytest.mark.parametrize(
    "style, pages, error, says",
    [
        (Cursor("at", "c"), [rows(A, c="x"), rows(B, c="y"), rows(C, c="x")], IncompleteResult, "same cursor"),
        (Cursor("at", "nxt"), [rows(A, next="x")], ApiError, "nothing at 'nxt'"),
        (Cursor("at", "c", "more"), [rows(A, c=None, more=True)], IncompleteResult, "no cursor"),
        (PageNumber("pg"), [rows(A)], IncompleteResult, "Does it know 'pg'"),
        (Offset(total="n"), [rows(A, n=5), rows(n=5)], IncompleteResult, "before its own total"),
        (LastId(), [rows(A, has_more=True)], IncompleteResult, "same cursor"),
        (LastId(), [rows(has_more=True)], IncompleteResult, "no last record"),
        (NextUrl("next"), [rows(A, next="rows")], IncompleteResult, "same next link"),
        (NextUrl("next"), [rows(A, next="//127.0.0.1:1/rows")], ValueError, "will not follow"),
        (Offset(), [{"rows": {"id": "a"}}], ApiError, "no list at 'rows'"),
        (Offset(), [b"<html>"], ApiError, "nothing at 'rows'"),
    ],
)
def test_a_list_that_cannot_be_read_whole_raises(service, style, pages, error, says):
    with pytest.raises(error, match=says):
        list(read(service, style, *pages))
