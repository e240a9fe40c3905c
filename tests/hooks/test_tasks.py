"""The provider's operators, sensor and trigger, in real runs."""

import asyncio

import pytest

MODES = [{}, {"mode": "reschedule"}, {"deferrable": True}]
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


@pytest.fixture(params=MODES, ids=str)
def wait(request, t):
    from hooklab_provider.sensors.notion import NotionRowSensor

    def sensing(event, **options):
        options |= {"http_conn_id": "notion", "data_source_id": "{{ params.plan }}", "filter": NAMED, **request.param}
        return run(t, lambda: NotionRowSensor(task_id="wait", poke_interval=0.05, **options), event)["wait"]

    return sensing


def test_the_sensor_waits_through_an_outage_for_the_row(t, wait):
    answer, added = t.notion.answer, []

    def with_a_late_row(request):
        if len(t.wire) == 8:
            added.append(t.notion.add_row(t.notion.plan, {"Event": "Late"}))
        return answer(request)

    t.notion.answer = with_a_late_row
    t.notion.fail_next(503, times=6, after=1)
    task = wait("Late")
    assert (task.state, task.value, len(t.wire)) == ("success", added[0].id, 9)


def test_the_sensor_honours_retry_after(t, wait):
    t.notion.fail_next(429, retry_after=1)
    assert wait("Parcel Booked").state == "success" and t.wire[1].at - t.wire[0].at >= 1


def test_a_very_long_rate_limit_means_not_yet(t, notion):
    from hooklab_provider.triggers.notion import look

    t.notion.fail_next(429, retry_after=3600)
    assert look(notion, t.notion.plan.id, None) == (None, 3600)


def test_the_sensor_fails_on_a_revoked_token(t, wait):
    t.notion.revoke_token()
    assert "ApiError: Notion answered 401 unauthorized" in wait("Parcel Booked").error and len(t.wire) == 1


def test_the_sensor_times_out(wait):
    assert wait("Never", timeout=0.3).error.startswith("AirflowSensorTimeout")


def test_the_trigger_round_trips_holds_no_secret_and_leaves_the_loop_free(t):
    from hooklab_provider.triggers.notion import NotionRowTrigger

    classpath, arguments = NotionRowTrigger("notion", t.notion.plan.id, None, 1).serialize()
    assert classpath == "hooklab_provider.triggers.notion.NotionRowTrigger" and t.notion.token not in str(arguments)
    t.notion.slow_next(0.3)

    async def turns_while_the_answer_is_on_its_way():
        event, turns = asyncio.ensure_future(anext(NotionRowTrigger(**arguments).run())), 0
        while not event.done():
            turns += bool(t.wire)
            await asyncio.sleep(0)
        return turns, event.result().payload["page_id"]

    turns, page_id = asyncio.run(turns_while_the_answer_is_on_its_way())
    assert turns > 1 and page_id in t.notion.rows
