"""A trial in a spare Notion workspace. It adds one row to a data source, and moves that row to the trash at the end.

Set HOOKLAB_LIVE_NOTION to a connection as JSON: {"password": "<token>", "extra": {"data_source_id": "<id>"}}.
"""

from uuid import uuid4

import pytest

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_text, plain_values, rich_text

pytestmark = pytest.mark.live


def test_a_row_from_start_to_finish(live_connection, request):
    notion = NotionHook(live_connection("HOOKLAB_LIVE_NOTION"))
    source_id = notion.get_connection(notion.http_conn_id).extra_dejson.get("data_source_id")
    assert source_id, "The connection's extra needs the data_source_id of a table that the test may write to."
    assert notion.whoami()["type"] == "bot"
    [title] = [
        name for name, column in notion.get_data_source(source_id)["properties"].items() if column["id"] == "title"
    ]

    name = f"hooklab trial {uuid4()}"
    page_id = notion.create_page(source_id, {title: {"title": rich_text(name)}})["id"]
    request.addfinalizer(lambda: notion.update_page(page_id, in_trash=True))
    rows = list(notion.iter_rows(source_id, {"property": title, "title": {"equals": name}}, columns=[title]))
    assert [(row["id"], plain_values(row)) for row in rows] == [(page_id, {title: name})]

    long_name = f"{name} {'ж📦' * 1500}"
    notion.update_page(page_id, {title: {"title": rich_text(long_name)}})
    assert plain_text(notion.get_property(page_id, "title")["title"]) == long_name

    texts = [f"{number} {'語' * 1900}" for number in range(101)]  # over 100 blocks, and over 500 KB
    notion.append_blocks(page_id, [{"paragraph": {"rich_text": rich_text(text)}} for text in texts])
    assert [plain_text(block["paragraph"]["rich_text"]) for block in notion.iter_blocks(page_id)] == texts

    with pytest.raises(ApiError) as raised:
        notion.get_page(str(uuid4()))
    assert (raised.value.status, raised.value.code) == (404, "object_not_found")
