import json
import random
import re

import httpx
import pytest
from notion_client import APIResponseError, Client
from notion_client.helpers import collect_paginated_api

from hooklab.practice.notion import Notion
from hooklab.practice.notion.values import PEOPLE, Column, uuid
from hooklab_harness.messages import Request


@pytest.fixture
def notion():
    return Notion()


def call(notion, method, path, body=None, **headers):
    usual = {"authorization": f"Bearer {notion.token}", "content-type": "application/json"}
    headers = usual | {"notion-version": "2026-03-11"} | {n.replace("_", "-"): v for n, v in headers.items()}
    path = path.replace("PLAN", notion.plan.id).replace("ROW", next(iter(notion.rows)))
    content = body if isinstance(body, bytes) else json.dumps(body).encode() if body is not None else b""
    sent = {name: value for name, value in headers.items() if value}
    return notion.respond(Request(method, f"https://api.notion.test/v1/{path}", sent, content)).json


def titles(rows):
    return [row["properties"]["Event"]["title"][0]["plain_text"] for row in rows]


def test_notion_client_works_unmodified(served):
    api = served["notion"]
    client = Client(auth=api["token"], base_url=api["url"], client=httpx.Client(trust_env=False))
    assert client.users.me()["type"] == "bot"
    found = client.search(query="Tracking plan", filter={"property": "object", "value": "data_source"})["results"]
    assert [source["in_trash"] for source in found] == [False, True, False]
    database = client.databases.retrieve(found[2]["parent"]["database_id"])
    source = client.data_sources.retrieve(database["data_sources"][0]["id"])
    assert "properties" not in database and source["properties"]["Status"]["type"] == "status"
    question = {
        "filter": {"and": [{"property": "Priority", "number": {"less_than": 2}}]},
        "sorts": [{"property": "Event", "direction": "descending"}],
    }
    rows = collect_paginated_api(client.data_sources.query, data_source_id=source["id"], page_size=3, **question)
    assert titles(rows) == ["Scan #2 Missed", "Parcel Delivered", "Parcel Booked", "Delayed by Ice"]
    title = {"Event": {"title": [{"text": {"content": "New"}}]}}
    page = client.pages.create(parent={"data_source_id": source["id"]}, properties=title)
    page = client.pages.update(page["id"], properties={"Priority": {"number": 7}})
    assert (titles([page]), page["properties"]["Priority"]["number"], page["archived"]) == (["New"], 7, False)
    with pytest.raises(APIResponseError, match="shared with your integration"):
        client.pages.retrieve("0" * 32)


QUERY = "data_sources/PLAN/query"


def change(name, **value):
    return {"properties": {name: value}}


@pytest.mark.parametrize(
    "method, path, body, headers, code, said",
    [
        ("GET", "users/me", None, {"authorization": "Bearer x"}, "unauthorized", "API token is invalid."),
        ("GET", "users/me", None, {"notion_version": ""}, "missing_version", "should be defined"),
        ("GET", "users/me", None, {"notion_version": "2030-01-01"}, "invalid_request", "does not implement"),
        ("POST", QUERY, {}, {"notion_version": "2022-06-28"}, "invalid_request_url", "Invalid request URL."),
        ("POST", "databases/PLAN/query", {}, {}, "invalid_request_url", "Invalid request URL."),
        ("GET", QUERY, None, {}, "invalid_request_url", "Invalid request URL."),
        ("POST", "databases", {}, {}, "invalid_request", "does not implement POST /v1/databases"),
        ("GET", "databases/PLAN", None, {}, "object_not_found", "Could not find database"),
        ("GET", "pages/12345678-1234-1234-1234-123456789abc", None, {}, "validation_error", "a valid uuid"),
        ("POST", QUERY, b"page_size=1", {}, "invalid_json", "Error parsing JSON body."),
        ("POST", QUERY + "?start_cursor=a", {}, {}, "validation_error", "start_cursor"),
        ("POST", QUERY, {"start_cursor": "a"}, {}, "validation_error", "start_cursor provided is invalid: a"),
        ("POST", QUERY, {"page_size": 101}, {}, "validation_error", "body failed validation"),
        ("POST", QUERY, {"filter": None}, {}, "validation_error", "body failed validation"),
        ("POST", QUERY, {"filter": {"or": [{"and": [{"or": []}]}]}}, {}, "validation_error", "two deep"),
        ("POST", QUERY, {"filter": {"property": "Status", "select": {}}}, {}, "validation_error", "status"),
        ("POST", QUERY, {"filter": {"property": "Due", "date": {"past_week": {}}}}, {}, "invalid_request", "implement"),
        ("PATCH", "pages/ROW", change("X", number=1), {}, "validation_error", "X is not a property that exists."),
        ("PATCH", "pages/ROW", change("Due", number=1), {}, "validation_error", "Due is expected to be date."),
        ("PATCH", "pages/ROW", change("Status", status={"name": "New"}), {}, "validation_error", "does not exist"),
        ("PATCH", "pages/ROW", change("Properties", multi_select=[{"name": "a,b"}]), {}, "validation_error", "comma"),
        (
            "PATCH",
            "pages/ROW",
            change("Event", title=[{"text": {"content": "a" * 2001}}]),
            {},
            "validation_error",
            "2000",
        ),
        ("PATCH", "pages/ROW", {"archived": True}, {}, "validation_error", "archived"),
        ("PATCH", "blocks/ROW/children", {"children": [{}] * 101}, {}, "validation_error", "100"),
    ],
)
def test_refusals_change_nothing(notion, method, path, body, headers, code, said):
    before = notion.state_digest()
    error = call(notion, method, path, body, **headers)
    assert (error["object"], error["code"]) == ("error", code) and said in error["message"]
    assert notion.state_digest() == before


@pytest.mark.parametrize(
    "filter, count",
    [
        ({"property": "Category", "select": {"does_not_equal": "Booking"}}, 8),  # the empty cell matches
        ({"property": "Priority", "number": {"greater_than_or_equal_to": 0}}, 9),  # empty cells do not
        ({"property": "Properties", "multi_select": {"contains": "depot"}}, 3),
        ({"property": "Event", "rich_text": {"starts_with": "Parcel"}}, 2),
        ({"property": "Description", "rich_text": {"is_empty": True}}, 1),
        ({"property": "Synced", "checkbox": {"equals": False}}, 12),
        ({"property": "Due", "date": {"before": "2026-12-01"}}, 1),
        ({"timestamp": "created_time", "created_time": {"on_or_after": "2026-09-30T09:02:30Z"}}, 3),
    ],
)
def test_filters(notion, filter, count):
    assert len(call(notion, "POST", QUERY, {"filter": filter})["results"]) == count


def test_the_newest_version_returns_only_titles(notion):
    for query, names in (("", ["Event"]), ("?filter_properties=Due", ["Due"])):
        row = call(notion, "POST", QUERY + query, {}, notion_version="2026-12-01")["results"][0]
        assert list(row["properties"]) == names


def test_a_capped_query_ends_and_says_so(notion):
    notion.cap_results(5)
    page = call(notion, "POST", QUERY, {})
    assert (len(page["results"]), page["has_more"], page["request_status"]["type"]) == (5, False, "incomplete")


def walk(notion, path, question, between=lambda: None):
    """Every page of a query or search."""
    pages = [call(notion, "POST", path, question)]
    while pages[-1]["has_more"]:
        between()
        pages.append(call(notion, "POST", path, question | {"start_cursor": pages[-1]["next_cursor"]}))
    return pages


def test_an_empty_page_gives_a_new_cursor(notion):
    notion.page_caps = [0, 0, 5, 0, 0]
    pages = walk(notion, QUERY, {})
    assert [len(page["results"]) for page in pages] == [0, 0, 5, 0, 0, 7]
    assert len({page["next_cursor"] for page in pages}) == 6


def test_paging_does_not_read_every_row_again_for_each_page(notion, monkeypatch):
    reads, comparable = [], Column.comparable
    monkeypatch.setattr(Column, "comparable", lambda *arguments: reads.append(1) or comparable(*arguments))
    question = {
        "filter": {"property": "Status", "status": {"equals": "Approved"}},
        "sorts": [{"property": "Event", "direction": "ascending"}],
    }
    notion.add_rows(88)
    call(notion, "POST", QUERY, question)
    for_one_page, before = len(reads), notion.state_digest()
    reads.clear()
    assert len(walk(notion, QUERY, question | {"page_size": 5})) == 20
    assert len(reads) == for_one_page and notion.state_digest() == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda notion, row: setattr(row, "in_trash", True),
        lambda notion, row: row.values.update(Synced=True),
        lambda notion, row: row.values.__setitem__("Synced", True),
        lambda notion, row: notion.rows.pop(row.id, None),
        lambda notion, row: setattr(notion, "rows", {id: r for id, r in notion.rows.items() if r is not row}),
        lambda notion, row: call(notion, "PATCH", f"pages/{row.id}", change("Synced", checkbox=True)),
    ],
)
def test_an_edit_between_two_pages_shows_on_the_second(notion, edit):
    oldest = next(iter(notion.rows.values()))
    question = {"filter": {"property": "Synced", "checkbox": {"equals": False}}, "page_size": 7}
    _, second = walk(notion, QUERY, question, lambda: edit(notion, oldest))
    assert len(second["results"]) == 4 and "Parcel Booked" not in titles(second["results"])


def test_a_page_object_stops_at_25_references_and_the_property_endpoint_does_not(notion):
    source = notion.add_source("Teams", [Column("Name", "title"), Column("Who", "people"), Column("See", "relation")])
    people, others = list(PEOPLE)[:30], [notion.add_row(source, {}).id for _ in range(30)]
    row = notion.add_row(source, {"Who": people, "See": others})
    mentions = [{"mention": {"user": {"id": id}}} for id in people]
    cells = call(notion, "PATCH", f"pages/{row.id}", change("Name", title=mentions))["properties"]
    assert (len(cells["See"]["relation"]), cells["See"]["has_more"]) == (25, True)
    assert len(cells["Who"]["people"]) == 25 and "has_more" not in cells["Who"]
    assert [piece["plain_text"] for piece in cells["Name"]["title"][24:26]] == ["@Person 25", "@Anonymous"]
    path = f"pages/{row.id}/properties/{cells['Who']['id']}?page_size=20"
    first = call(notion, "GET", path)
    second = call(notion, "GET", f"{path}&start_cursor={first['next_cursor']}")
    assert [item["people"]["id"] for item in first["results"] + second["results"]] == people
    assert call(notion, "PATCH", f"pages/{row.id}", change("See", relation=[{"id": uuid()}]))["status"] == 400
    assert call(notion, "PATCH", f"pages/{row.id}", change("Who", people=[{"id": uuid()}]))["status"] == 400


def test_a_wiki_lists_its_data_sources_beside_its_pages(notion):
    inner = notion.add_to_wiki(notion.plan, "Glossary")
    results = call(notion, "POST", QUERY, {})["results"]
    assert [item["id"] for item in results if item["object"] == "data_source"] == [inner.id] and len(results) == 13


def test_no_malformed_body_crashes_it(notion):
    dice, junk = random.Random(1), [None, 1, True, "", "a", [], {}, [1], [{}], {"a": []}, 1.5, "\ud800"]
    text = [{"text": {"content": "a"}, "annotations": {"bold": True}}, {"mention": {"user": {"id": min(PEOPLE)}}}]
    values = {"Event": {"title": text}, "Due": {"date": {"start": "2026-01-01", "end": "2026-01-02"}}}
    values |= {"Category": {"select": {"name": "a"}}, "Properties": {"multi_select": [{"name": "a"}]}}
    filter = {"or": [{"property": "Due", "date": {"equals": "2026-01-01"}}]}
    search = {"filter": {"property": "object", "value": "page"}, "sort": {"timestamp": "x", "direction": "y"}}
    good = [
        (QUERY, {"filter": filter, "sorts": [{"property": "Status", "direction": "ascending"}], "start_cursor": None}),
        (QUERY, {"filter": {"timestamp": "created_time", "created_time": {"after": "2026-01-01"}}, "page_size": 1}),
        ("search", {"query": "a", **search}),
        (
            "pages",
            {"parent": {"data_source_id": notion.plan.id}, "properties": values, "children": [{"paragraph": {}}]},
        ),
        ("pages", {"parent": {"data_source_id": notion.plan.id}, "properties": values}),
    ]

    def spoiled(value):
        if not value or not isinstance(value, dict | list) or dice.random() < 0.2:
            return dice.choice(junk)
        copy, key = value.copy(), dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[key] = spoiled(value[key])
        return copy

    for _ in range(1500):
        path, body = dice.choice(good)
        assert call(notion, "POST", path, spoiled(body))["object"] in ("error", "list", "page")


def shapes(value, found=None, label=""):
    """The keys of every kind of object in a response, and the JSON types seen under each key."""
    found = {} if found is None else found
    if isinstance(value, list):
        for item in value:
            shapes(item, found, label)
    elif isinstance(value, dict):
        if label.endswith("properties"):
            for cell in value.values():
                shapes(cell, found, f"{label.partition('.')[0]}.property")
            return found
        name = value.get("object", label) + ("" if "name" in value or value.get("object") != "user" else " reference")
        name += "".join(f":{value[key]}" for key in ("type", "code") if isinstance(value.get(key), str))
        present = {key: inner for key, inner in value.items() if key != "request_id"}
        shape = found.setdefault(name, {"keys": set(), "types": {}})
        shape["keys"].add(frozenset(present))
        for key, inner in present.items():
            shape["types"].setdefault(key, set()).add(type(inner).__name__.replace("float", "int"))
            shapes(inner, found, f"{name}.{key}")
    return found


@pytest.mark.parametrize("version, at_least", [("2025-09-03", 15), ("2026-03-11", 35)])
def test_response_shapes_match_real_recordings(notion, recordings, version, at_least):
    blocks = [{kind: {"rich_text": [{"text": {"content": "a"}}]}} for kind in ("paragraph", "heading_1")]
    asked = [
        ("GET", "users/me"),
        ("GET", "nowhere"),
        ("GET", "pages/x"),
        ("GET", f"pages/{uuid()}"),
        ("GET", f"databases/{notion.plan.database_id}"),
        ("GET", "data_sources/PLAN"),
        ("POST", QUERY, {"page_size": 11}),
        ("POST", "search", {}),
        ("PATCH", "blocks/ROW/children", {"children": blocks}),
    ]
    ours = shapes([call(notion, *request, notion_version=version) for request in asked])
    real = shapes([body for request, _, body in recordings if request.headers["notion-version"] == version])
    assert len(ours.keys() & real.keys()) >= at_least
    for name in ours.keys() & real.keys():
        assert ours[name]["keys"] <= real[name]["keys"], name
        for key, types in ours[name]["types"].items():
            seen = real[name]["types"][key] - {"NoneType"}
            assert not seen or types - {"NoneType"} <= seen, (name, key)


def test_real_error_messages_are_ours(notion, recordings):
    errors = [(request, body) for request, status, body in recordings if status != 200]
    assert len(errors) >= 4
    for request, real in errors:
        wrong_token = {"authorization": "Bearer x"} if real["status"] == 401 else {}
        ours = call(notion, request.method, request.path.removeprefix("/v1/"), **wrong_token)
        ours, real = ((e["status"], e["code"], re.sub(r'integration ".*', "", e["message"])) for e in (ours, real))
        assert ours == real


def test_a_date_loses_its_seconds():
    written = Column("Due", "date").accept({"date": {"start": "2024-01-08T12:00:59Z"}})
    assert written == {"start": "2024-01-08T12:00:00.000+00:00", "end": None, "time_zone": None}
