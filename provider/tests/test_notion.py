"""NotionHook against canned replies. The shapes are those that the official SDK's response types allow."""

import json
import random

import pytest

from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values, rich_text


@pytest.fixture
def notion(service):
    return NotionHook(service.connection())


def listing(*results, cursor=None, **more):
    return 200, {"object": "list", "results": results, "has_more": cursor is not None, "next_cursor": cursor, **more}


def typed(kind, value, **more):
    return {"type": kind, kind: value, **more}


def page(**cells):
    return {"object": "page", "id": "p1", "properties": {name: {"id": "a%3Fb", **cell} for name, cell in cells.items()}}


def text(content):
    return typed("text", {"content": content}, plain_text=content)


def mention(kind):
    return typed("mention", typed(kind, {"id": "m"}), plain_text="@")


def date(start, end=None, time_zone=None):
    return {"start": start, "end": end, "time_zone": time_zone}


def references(count):
    return [{"id": str(number)} for number in range(count)]


USER, OPTION = {"object": "user", "id": "u"}, {"id": "o", "name": "Red", "color": "red"}
PARTIAL_PAGE = {"object": "page", "id": "p2"}
PARTIAL_SOURCE = {"object": "data_source", "id": "d2", "properties": {"Name": typed("title", {}, id="title")}}
SOURCE = PARTIAL_SOURCE | {"id": "d1", "title": [text("Plan")], "in_trash": False}
CONVERTED = [
    (typed("title", []), ""),
    (typed("title", [text("a "), mention("user"), typed("equation", {"expression": "x"}, plain_text="x")]), "a @x"),
    (typed("rich_text", [text("a")] * 100), "a" * 100),
    (typed("rich_text", [mention("page")] * 24 + [mention("date")] * 5), "@" * 29),
    (typed("select", OPTION), "Red"),
    (typed("status", OPTION), "Red"),
    (typed("multi_select", [OPTION]), ["Red"]),
    (typed("multi_select", []), []),
    (typed("people", [USER, {"object": "group", "id": "g", "name": None}]), ["u", "g"]),
    (typed("relation", references(2)), ["0", "1"]),
    (typed("relation", references(25), has_more=False), [str(number) for number in range(25)]),
    (typed("date", date("2026-01-02")), "2026-01-02"),
    (typed("date", date("2026-01-02", "2026-01-03", "Europe/Oslo")), ("2026-01-02", "2026-01-03")),
    (typed("date", date("2026-07-02T09:00:00.000Z", None, "Europe/Oslo")), "2026-07-02T09:00:00.000Z"),
    (
        typed("date", date("2026-01-02T09:00:00.000", "2026-07-02T09:00:00.000", "Europe/Oslo")),
        ("2026-01-02T09:00:00.000+01:00", "2026-07-02T09:00:00.000+02:00"),
    ),
    (typed("formula", typed("string", "")), ""),
    (typed("formula", typed("number", 0)), 0),
    (typed("formula", typed("boolean", False)), False),
    (typed("formula", typed("date", date("2026-01-02"))), "2026-01-02"),
    *((typed("formula", typed(kind, None)), None) for kind in ("string", "number", "boolean", "date")),
    *((typed(kind, None), None) for kind in ("number", "url", "email", "phone_number", "select", "status", "date")),
    *((typed(kind, None), None) for kind in ("verification", "place")),
]
KEPT = [
    typed("number", 0),
    typed("checkbox", False),
    typed("url", "https://example.com"),
    typed("email", "a@example.com"),
    typed("phone_number", "1"),
    typed("created_time", "2026-01-02T09:00:00.000Z"),
    typed("last_edited_time", "2026-01-02T09:00:00.000Z"),
    typed("created_by", USER),
    typed("last_edited_by", USER),
    typed("files", [typed("external", {"url": "u"}, name="a"), typed("file", {"url": "u"}, name="b")]),
    typed("button", {}),
    typed("unique_id", {"prefix": None, "number": 7}),
    typed("verification", {"state": "unverified", "date": None, "verified_by": None}),
    typed("place", {"lat": 69.6, "lon": 18.9}),
    typed("rollup", typed("number", None, function="sum")),
    typed("rollup", typed("date", date("2026-01-02"), function="latest_date")),
    typed("rollup", typed("array", [typed("title", [text("a")]), typed("number", 1)], function="show_original")),
    typed("a_later_type", {"a": 1}),
]
REFUSED = [
    typed("relation", references(25), has_more=True),
    typed("relation", references(25)),
    typed("people", references(25)),
    typed("title", [mention("page")] * 25),
    typed("rich_text", [mention("user"), text(", "), mention("database")] * 13),
    typed("formula", typed("unsupported", {})),
    typed("rollup", typed("unsupported", {}, function="median")),
    typed("rollup", typed("incomplete", {}, function="sum")),
    typed("rollup", typed("array", [typed("number", 1)] * 25, function="show_original")),
    typed("rollup", typed("array", [typed("people", references(25))], function="show_original")),
]


@pytest.mark.parametrize("cell, value", CONVERTED + [(cell, cell[cell["type"]]) for cell in KEPT])
def test_each_shape_gives_its_value(cell, value):
    assert repr(plain_values(page(A=cell))) == repr({"A": value})


@pytest.mark.parametrize("cell", REFUSED)
def test_a_cell_that_may_not_be_whole_is_refused_by_name(cell):
    with pytest.raises(IncompleteResult, match="column 'A' of the row .*p1"):
        plain_values(page(A=cell))


def test_a_query_gives_only_pages(notion, service):
    service.replies = [listing(SOURCE, PARTIAL_SOURCE, cursor="a"), listing(page(), PARTIAL_PAGE)]
    assert list(notion.iter_rows("d")) == [page(), PARTIAL_PAGE]


def test_what_has_no_values_is_refused(notion, service):
    service.replies = [listing(PARTIAL_PAGE)]
    with pytest.raises(IncompleteResult, match="only the id of the row p2"):
        plain_values(PARTIAL_PAGE)
    with pytest.raises(IncompleteResult, match="only the id of the row p2"):
        list(notion.iter_rows("d", columns=["A"]))
    with pytest.raises(ValueError, match="d1 is a data_source"):
        plain_values(SOURCE)


def test_partial_data_sources_in_a_search(notion, service):
    service.replies = [listing(PARTIAL_SOURCE, SOURCE)]
    assert notion.find_data_source("Plan") == SOURCE
    with pytest.raises(LookupError, match="0 data sources.*no title for.*d2"):
        notion.find_data_source("Budget")


def test_a_partial_database(notion, service):
    service.replies = [(200, {"object": "database", "id": "b"})]
    with pytest.raises(IncompleteResult, match="only the id of the database b"):
        notion.get_data_source_id("b")


@pytest.mark.parametrize("body", [b"", []])
def test_a_success_with_no_object_is_not_an_empty_table(notion, service, body):
    service.replies = [(200, body)]
    with pytest.raises(ApiError, match="no JSON object"):
        list(notion.iter_rows("d"))


def test_one_name_is_not_a_list_of_columns(notion, service):
    service.replies = [listing(page())]
    with pytest.raises(TypeError, match="list of names"):
        list(notion.iter_rows("d", columns="Event"))


def items(about, *results, cursor=None):
    return listing(*results, cursor=cursor, type="property_item", property_item={"id": "a%3Fb", **about})


@pytest.fixture
def beside_a_cut_relation(notion, service):
    """Reads the column A of a row that also has a long relation, given the property endpoint's replies."""

    def read(cell, *replies):
        row = page(Name=typed("title", [text("Tromsø")]), A=cell, B=typed("relation", references(25), has_more=True))
        service.replies = [listing(row), *replies]
        return plain_values(next(notion.iter_rows("d", columns=["A"])))["A"]

    return read


def test_a_rollup_over_a_cut_relation_is_worked_out_in_full(beside_a_cut_relation, service):
    def rollup(kind, value):
        return typed("rollup", typed(kind, value, function="sum"))

    replies = items(rollup("incomplete", {}), cursor="c"), items(rollup("number", 40))
    assert beside_a_cut_relation(rollup("number", 25), *replies)["number"] == 40
    assert service.seen[-1].path == "/v1/pages/p1/properties/a%3Fb" and service.seen[-1].query["start_cursor"] == "c"


def test_a_rollup_of_original_values_is_fetched_item_by_item(beside_a_cut_relation):
    empty = typed("rollup", typed("array", [], function="show_original"))
    replies = items(empty, typed("title", text("a")), cursor="c"), items(empty, typed("title", text("b")))
    assert beside_a_cut_relation(empty, *replies)["array"] == [typed("title", [text("a")]), typed("title", [text("b")])]


@pytest.mark.parametrize(
    "result", [typed("unsupported", {}, function="median"), typed("array", [], function="show_unique")]
)
def test_a_rollup_that_notion_cannot_work_out_is_refused(beside_a_cut_relation, result):
    with pytest.raises(IncompleteResult, match=f"column 'A' of the row 'Tromsø'.*{result['function']}"):
        beside_a_cut_relation(typed("rollup", typed("number", 1)), items(typed("rollup", result), typed("number", 1)))


def test_a_formula_beside_a_cut_relation_is_fetched_again(beside_a_cut_relation):
    whole = typed("formula", typed("number", 40), object="property_item", id="a%3Fb")
    assert beside_a_cut_relation(typed("formula", typed("number", 25)), (200, whole)) == 40


@pytest.mark.parametrize("cursors", ["aa", "aba", "abcdb"])
@pytest.mark.parametrize("method", ["iter_rows", "iter_blocks", "search"])
def test_a_cursor_seen_before_ends_the_read(notion, service, method, cursors):
    service.replies = [*(listing(page(), cursor=cursor) for cursor in cursors), listing()]
    rows = []
    with pytest.raises(IncompleteResult, match="same cursor twice"):
        rows.extend(getattr(notion, method)("d"))
    assert (len(service.seen), len(rows)) == (len(cursors), len(cursors) - 1)


def test_a_cursor_seen_before_ends_a_cell(notion, service):
    service.replies = [*[items(typed("people", {}), typed("people", USER), cursor="a")] * 2, items(typed("people", {}))]
    with pytest.raises(IncompleteResult, match="same cursor twice"):
        notion.get_property("p1", "a")


def paragraph(content="", children=()):
    return {"paragraph": {"rich_text": [{"text": {"content": content}}], "children": list(children)}}


@pytest.mark.parametrize("seed", range(5))
def test_every_batch_is_within_every_limit_and_nothing_is_lost(notion, service, seed):
    dice = random.Random(seed)
    service.replies = [lambda request: listing(*request.json["children"])]
    letter, most = dice.choice('x"ж📦\ud83d'), dice.choice([0, 3, 40])
    blocks = [paragraph(str(n), [paragraph(letter * dice.randint(0, 900))] * dice.randint(0, most)) for n in range(230)]
    assert notion.append_blocks("p", blocks) == blocks
    for request in service.seen:
        batch = request.json["children"]
        assert len(request.body) <= 500_000 and len(batch) <= 100
        assert sum(1 + len(block["paragraph"]["children"]) for block in batch) <= 1000
        assert request.headers["Content-Type"] == "application/json"


def test_small_nested_blocks_go_a_thousand_to_a_request(notion, service):
    service.replies = [listing()]
    notion.append_blocks("p", [paragraph("a", [paragraph()] * 19)] * 60)
    assert [len(request.json["children"]) for request in service.seen] == [50, 10]


@pytest.mark.parametrize(
    "block, said",
    [
        (paragraph("x" * 200_001), "101 items in its rich_text"),
        (paragraph("語" * 170_000), "bytes"),
        (paragraph("", [paragraph()] * 101), "101 items in its children"),
        (paragraph("", [paragraph("", [paragraph()] * 10)] * 100), "1,101 blocks"),
        (paragraph("", [paragraph("", [paragraph("", [paragraph()])])]), "3 levels"),
        ({"bookmark": {"url": "u" * 2001}}, "2,001 characters in its url"),
        ({"paragraph": {"rich_text": [{"equation": {"expression": "x" * 1001}}]}}, "in an equation"),
    ],
)
def test_a_block_that_can_never_fit_stops_the_append_before_it_starts(notion, service, block, said):
    with pytest.raises(ValueError, match=f"block at index 150 has .*{said}"):
        notion.append_blocks("p", [paragraph()] * 150 + [block])
    assert service.seen == []


@pytest.mark.parametrize("method", ["create_page", "update_page"])
@pytest.mark.parametrize(
    "cell",
    [
        {"rich_text": rich_text("x" * 200_001)},
        {"title": rich_text("語" * 170_000)},
        {"relation": references(101)},
        {"email": "a" * 201},
    ],
)
def test_a_property_that_can_never_fit_is_named(notion, service, method, cell):
    with pytest.raises(ValueError, match="property (is )?'Notes'.*Nothing was sent"):
        getattr(notion, method)("p", {"Size": {"number": 1}, "Notes": cell})
    assert service.seen == []


def limited(additional_data):
    error = {"object": "error", "code": "rate_limited", "message": "No.", "additional_data": additional_data}
    return 429, error, {"Retry-After": 2}


def test_a_final_429_is_not_waited_out(notion, service, sleeps):
    service.replies = [limited({"rate_limit_reason": "public_api_request_blocked"})]
    with pytest.raises(ApiError, match="public_api_request_blocked") as raised:
        notion.whoami()
    assert raised.value.details == {"rate_limit_reason": "public_api_request_blocked"}
    assert (len(service.seen), sleeps, notion.may_repeat(raised.value, safe=True)) == (1, [], False)


@pytest.mark.parametrize("data", [{"rate_limit_reason": "public_api_request_rate_limit"}, {}, None, ["odd"]])
def test_any_other_429_is_retried(notion, service, data):
    service.replies = [limited(data), (200, {"name": "Bot"})]
    assert notion.whoami() == {"name": "Bot"}


def test_additional_data_holds_no_secret(notion, service):
    service.replies = [(400, {"object": "error", "additional_data": {"sent": [f"Bearer {service.token}"]}})]
    with pytest.raises(ApiError) as raised:
        notion.whoami()
    assert "Bearer" in json.dumps(raised.value.details) and service.token not in repr(vars(raised.value))
