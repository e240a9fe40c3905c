"""The provider's operators, in real runs."""

NAMED = {"property": "Event", "title": {"equals": "{{ params.event }}"}}


def run(t, factory, event):
    dag, _ = t.dag(factory, params={"event": event, "plan": t.notion.plan.id})
    return t.run(dag, hurry=False).tasks


def test_operators_render_their_fields_and_keep_text_as_text(t):
    from hooklab_provider.operators.amplitude import AmplitudeUpsertEventTypeOperator
    from hooklab_provider.operators.notion import NotionQueryOperator, NotionUpdatePageOperator

    event = 'O\'Fallon "&" {{ 7 }}'
    row = t.notion.add_row(t.notion.plan, {"Event": event})

    def tasks():
        due = {"Due": {"date": {"start": "{{ ds }}"}}}
        mark = NotionUpdatePageOperator(task_id="mark", http_conn_id="notion", page_id=row.id, properties=due)
        mark >> NotionQueryOperator(
            task_id="q", http_conn_id="notion", data_source_id="{{ params.plan }}", filter=NAMED
        )
        AmplitudeUpsertEventTypeOperator(task_id="put", http_conn_id="amplitude", event_type="{{ params.event }}")

    done = run(t, tasks, event)
    assert [(found["Event"], found["Due"]) for found in done["q"].value] == [(event, "2026-10-01")]
    assert done["put"].value == "created" and t.amplitude.find("event", event)


def test_http_operator_works_on_the_ready_made_connections(t):
    from airflow.providers.http.operators.http import HttpOperator
    from airflow.sdk import Connection

    def tasks():
        for conn_id, endpoint in (("notion", "v1/users/me"), ("amplitude", "api/2/taxonomy/category")):
            assert Connection.get(conn_id).conn_type == conn_id
            HttpOperator(task_id=conn_id, http_conn_id=conn_id, method="GET", endpoint=endpoint)

    done = run(t, tasks, "")
    assert "Parcel sync" in done["notion"].value and "Booking" in done["amplitude"].value
