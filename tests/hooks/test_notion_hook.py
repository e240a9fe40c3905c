from datetime import timedelta

import pytest

from hooklab.practice.messages import json_reply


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


def test_a_property_cut_short_raises(values, errors):
    with pytest.raises(errors.IncompleteResult):
        values.plain_value({"id": "a", "type": "relation", "relation": [], "has_more": True})


def test_real_responses(notion, t, values, errors, recordings):
    seen = set()
    for request, status, body in recordings:
        last_page = body | {"results": [], "has_more": False, "next_cursor": None}
        replies = [json_reply(last_page), json_reply(body, status)]
        t.notion.answer = lambda request, replies=replies: replies.pop()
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
