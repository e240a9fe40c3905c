from datetime import timedelta

import pytest

from hooklab.practice.notion.values import PEOPLE, Column
from hooklab_harness.messages import json_reply


@pytest.fixture
def values(t):
    from hooklab_provider import notion_values

    return notion_values


def test_paging_is_lazy_and_survives_short_and_empty_pages(notion, t):
    t.notion.page_caps = [3, 0, 0, 4]
    rows = notion.iter_rows(t.notion.plan.id)
    assert t.wire == []
    first = [next(rows) for _ in range(3)]
    assert len(t.wire) == 1
    assert sorted(row["id"] for row in [*first, *rows]) == sorted(t.notion.rows)


@pytest.mark.parametrize("early", [True, False])
def test_a_result_cut_short_raises(notion, t, errors, early):
    t.notion.result_cap, t.notion.cap_shown_early = 7, early
    with pytest.raises(errors.IncompleteResult):
        list(notion.iter_rows(t.notion.plan.id, page_size=5))


def test_finding_the_data_source(notion, t, errors):
    assert notion.find_data_source("Tracking plan")["id"] == t.notion.plan.id
    assert notion.get_data_source_id(t.notion.plan.database_id) == t.notion.plan.id
    assert notion.get_data_source_id(t.notion.depots.database_id, "Norway") == t.notion.depots.id
    with pytest.raises(LookupError, match="'Norway', 'Sweden'"):
        notion.get_data_source_id(t.notion.depots.database_id)
    with pytest.raises(errors.ApiError, match=r"404 object_not_found.*shared with.*\(request [0-9a-f-]{36}\)"):
        notion.get_data_source_id(t.notion.unshared.database_id)


def test_an_edit_in_the_same_minute_is_not_missed(notion, t):
    page = notion.update_page(next(iter(t.notion.rows)), {"Synced": {"checkbox": True}})
    since = t.notion.rows[page["id"]].last_edited_time + timedelta(seconds=30)
    assert [row["id"] for row in notion.iter_rows_edited_since(t.notion.plan.id, since)] == [page["id"]]


@pytest.mark.parametrize("text", ["", "ø" * 4001, "📦" * 2001])
def test_long_text_is_split(notion, t, values, text):
    properties = {
        "Event": {"title": values.rich_text(text)},
        "Description": {"rich_text": [{"text": {"content": text}}]},
    }
    row = values.plain_values(notion.create_page(t.notion.plan.id, properties))
    empty = {"Category": None, "Properties": [], "Status": None, "Priority": None, "Synced": False, "Due": None}
    assert row == {"Event": text, "Description": text, **empty}


def test_many_blocks_are_split_and_read_back(notion, t, values):
    page = next(iter(t.notion.rows))
    notion.append_blocks(page, [{"paragraph": {"rich_text": values.rich_text(str(n))}} for n in range(230)])
    texts = [values.plain_text(block["paragraph"]["rich_text"]) for block in notion.iter_blocks(page)]
    assert texts == [str(n) for n in range(230)]


@pytest.mark.parametrize("text", ["ж" * 900, "x" * 5200, "📦" * 1900], ids=["cyrillic", "ascii", "emoji"])
def test_blocks_are_batched_by_size_too(notion, t, values, text):
    page, texts = next(iter(t.notion.rows)), [f"{n}{text}" for n in range(100)]
    appended = notion.append_blocks(page, [{"paragraph": {"rich_text": values.rich_text(one)}} for one in texts])
    assert [values.plain_text(block["paragraph"]["rich_text"]) for block in appended] == texts
    assert appended == t.notion.rows[page].blocks


def test_the_longest_text_that_fits_a_property_is_written(notion, t, values):
    text = "📦" + "ж" * 199_998
    page = notion.create_page(t.notion.plan.id, {"Description": {"rich_text": values.rich_text(text)}})
    assert values.plain_values(page)["Description"] == text


@pytest.fixture
def long_row(t):
    """Makes a row whose one column has this many references. Returns it, and the cell's whole plain value."""
    columns = {"Name": "title", "Size": "number", "relation": "relation", "people": "people", "rich_text": "rich_text"}
    source = t.notion.add_source("Teams", [Column(*column) for column in columns.items()])

    def make(kind, count):
        ids = [t.notion.add_row(source, {}).id for _ in range(count)] if kind == "relation" else list(PEOPLE)[:count]
        row = t.notion.add_row(source, {"Name": "Night shift", "Size": 3})
        if kind == "rich_text":
            t.notion.write(source, {kind: {kind: [{"mention": {"user": {"id": id}}} for id in ids]}}, row)
            return row, "".join(f"@{PEOPLE[id]}" for id in ids)
        return t.notion.write(source, {kind: {kind: [{"id": id} for id in ids]}}, row), ids

    return make


@pytest.mark.parametrize("kind", ["relation", "people", "rich_text"])
def test_a_cut_cell_raises_and_names_its_row_and_column(notion, values, errors, long_row, kind):
    row, _ = long_row(kind, 26)
    with pytest.raises(errors.IncompleteResult, match=f"column '{kind}' of the row 'Night shift' .{row.id}.*columns="):
        values.plain_values(next(notion.iter_rows(row.source_id)))


@pytest.mark.parametrize("kind", ["relation", "people", "rich_text"])
@pytest.mark.parametrize("count", [24, 25, 26, 100])
def test_a_named_column_is_whole(notion, t, values, long_row, kind, count):
    row, whole = long_row(kind, count)
    t.notion.shorten_pages(40)
    assert values.plain_values(next(notion.iter_rows(row.source_id, columns=[kind]))) == {kind: whole}
    assert (len(t.wire) == 1) == (count == 24 or (kind, count) == ("relation", 25))
    assert values.plain_values(notion.get_page(row.id, columns=[kind])) == {kind: whole}
    edited = notion.iter_rows_edited_since(row.source_id, row.last_edited_time, columns=[kind])
    assert [values.plain_values(page) for page in edited if page["id"] == row.id] == [{kind: whole}]


def test_a_long_cell_in_another_column_costs_nothing(notion, t, values, long_row):
    row, _ = long_row("relation", 30)
    rows = [values.plain_values(page) for page in notion.iter_rows(row.source_id, columns=["Size", "Name"])]
    assert (rows[0], len(rows), len(t.wire)) == ({"Size": 3, "Name": "Night shift"}, 31, 1)


def test_a_failed_fetch_names_its_row_and_column(notion, t, errors, long_row):
    row, _ = long_row("people", 30)
    t.notion.fail_next(403, only="/properties/")
    with pytest.raises(errors.ApiError, match="column 'people' of the row 'Night shift'.*403") as raised:
        list(notion.iter_rows(row.source_id, columns=["people"]))
    assert raised.value.code == "restricted_resource"


def test_a_misspelt_column_is_named(notion, t):
    with pytest.raises(LookupError, match="no column 'event'.*'Event', 'Description'"):
        list(notion.iter_rows(t.notion.plan.id, columns=["event"]))


@pytest.mark.parametrize("options", [{}, {"page_size": 1}, {"columns": ["Event"]}])
def test_a_wiki_gives_pages_only(notion, t, options):
    t.notion.add_to_wiki(t.notion.plan, "Glossary")
    assert sorted(row["id"] for row in notion.iter_rows(t.notion.plan.id, **options)) == sorted(t.notion.rows)


def test_real_responses(notion, t, values, errors, recordings):
    seen = set()
    for request, status, body in recordings:
        last_page = body | {"results": [], "has_more": False, "next_cursor": None}
        replies = [json_reply(last_page), json_reply(body, status)]
        t.notion.respond = lambda request, replies=replies: replies.pop()
        t.wire.clear()
        if status != 200:
            with pytest.raises(errors.ApiError) as raised:
                notion.whoami()
            assert (raised.value.code, raised.value.message) == (body["code"], body["message"])
        elif request.path.endswith("/query"):
            rows = list(notion.iter_rows("id"))
            assert rows == body["results"] and t.wire[-1].request.json.get("start_cursor") == body["next_cursor"]
            seen.add(body["has_more"])
            for row in rows:
                plain = values.plain_values(row)
                for name, cell in row["properties"].items():
                    seen.add(cell["type"])
                    assert not isinstance(plain[name], dict) or cell["type"] == "rollup", cell
                    assert cell["type"] != "title" or plain[name] == "".join(
                        p["text"]["content"] for p in cell["title"]
                    )
        elif body["object"] == "database":
            assert notion.get_data_source_id("id") == body["data_sources"][0]["id"]
    assert {True, "title", "select", "multi_select", "number", "date", "checkbox", "formula"} <= seen
