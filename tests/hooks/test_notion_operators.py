"""The Notion operators, in real runs."""

import pytest

from hooklab.practice.notion.values import PEOPLE, Column

DRAFT = {"property": "Status", "status": {"equals": "Draft"}}


@pytest.fixture
def query(t):
    from hooklab_provider.operators.notion import NotionQueryOperator

    def run(source, **options):
        options |= {"task_id": "query", "http_conn_id": "notion", "data_source_id": source.id}
        dag, _ = t.dag(lambda: NotionQueryOperator(**options), params={"column": "Event"})
        return t.run(dag).tasks["query"]

    return run


def test_a_row_holds_its_columns_and_nothing_else(t, query):
    assert {frozenset(row) for row in query(t.notion.plan).value} == {frozenset(t.notion.plan.columns)}


def test_the_query_feeds_a_mapped_update(t):
    from hooklab_provider.operators.notion import NotionQueryOperator, NotionUpdatePageOperator

    def tasks():
        drafts = NotionQueryOperator(
            task_id="drafts", http_conn_id="notion", data_source_id=t.notion.plan.id, filter=DRAFT, id_key="page_id"
        )
        NotionUpdatePageOperator.partial(
            task_id="tick", http_conn_id="notion", properties={"Synced": {"checkbox": True}}
        ).expand(page_id=drafts.output.map(lambda row: row["page_id"]))

    t.run(t.dag(tasks)[0])
    ticked = {row.title for row in t.notion.rows.values() if row.values["Synced"]}
    assert ticked == {"Van 90% Full", "Locker Opened", "Return Started"}


def test_an_id_never_replaces_a_column(t, query):
    task = query(t.notion.plan, id_key="Event")
    assert task.state == "failed" and "id_key 'Event' is also a column" in task.error


def test_columns_are_chosen_and_templated(t, query):
    rows = query(t.notion.plan, columns=["{{ params.column }}"], id_key="id").value
    assert rows == [{"Event": row.title, "id": row.id} for row in reversed(t.notion.rows.values())]


@pytest.mark.parametrize("columns", [None, ["Name", "Who"]])
def test_long_cells_come_whole(t, query, columns):
    source = t.notion.add_source("Teams", [Column("Name", "title"), Column("Who", "people")])
    team = {"Name": "Night shift", "Who": list(PEOPLE)[:40]}
    t.notion.add_row(source, team)
    assert query(source, columns=columns).value == [team]
