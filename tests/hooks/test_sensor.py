"""NotionRowSensor ends the same way in every mode."""

import asyncio
import os
from itertools import pairwise

import pytest

from hooklab_harness.messages import json_reply

MODES = {"poke": {}, "reschedule": {"mode": "reschedule"}, "deferred": {"deferrable": True}}
BLOCKED = {
    "object": "error",
    "code": "rate_limited",
    "additional_data": {"rate_limit_reason": "public_api_request_blocked"},
}
TIMED_OUT = "AirflowSensorTimeout"

# What goes wrong: (how to bring it about, the error that the task must end with).
FAULTS = {
    "nothing": (lambda t: None, ""),
    "an outage": (lambda t: t.notion.fail_next(503, times=2), ""),
    "a gateway's page": (lambda t: t.notion.fail_next(502, html=True), ""),
    "a dropped connection": (lambda t: t.notion.drop_next(), ""),
    "a rate limit": (lambda t: t.notion.fail_next(429), ""),
    "no row": (lambda t: t.notion.rows.clear(), TIMED_OUT),
    "an outage that never ends": (lambda t: t.notion.fail_next(503, times=None), TIMED_OUT),
    "a pause past the timeout": (lambda t: t.notion.fail_next(429, retry_after=3600, times=None), TIMED_OUT),
    "a revoked token": (lambda t: t.notion.revoke_token(), "ApiError: Notion answered 401 unauthorized"),
    "an unshared table": (lambda t: t.notion.share(t.notion.plan.database_id, False), "404 object_not_found"),
    "a bad filter": (lambda t: t.notion.plan.columns.pop("Event"), "400 validation_error"),
    "a final 429": (lambda t: setattr(t.notion, "respond", lambda _: json_reply(BLOCKED, 429)), "429 rate_limited"),
    "no token": (lambda t: t.connection("notion", host=t.host("notion")), "needs the integration's token"),
    "no connection": (lambda t: os.environ.pop("AIRFLOW_CONN_NOTION"), "isn't defined"),
}


@pytest.fixture(params=MODES)
def wait(request, t):
    from hooklab_provider.sensors.notion import NotionRowSensor

    def sensing(**options):
        options |= {"http_conn_id": "notion", "data_source_id": "{{ params.plan }}", **MODES[request.param]}
        options["filter"] = {"property": "Event", "title": {"equals": "Parcel Booked"}}
        dag, _ = t.dag(
            lambda: NotionRowSensor(task_id="wait", poke_interval=0.05, **options), params={"plan": t.notion.plan.id}
        )
        return t.run(dag, hurry=False).tasks["wait"]

    return sensing


@pytest.mark.parametrize("soft_fail", [False, True])
@pytest.mark.parametrize("fault", FAULTS)
def test_the_table_of_faults(t, wait, fault, soft_fail):
    cause, error = FAULTS[fault]
    cause(t)
    task = wait(soft_fail=soft_fail, timeout=0.3 if error == TIMED_OUT else 600)
    if not error:
        assert (task.state, t.notion.rows[task.value].title) == ("success", "Parcel Booked")
    elif error == TIMED_OUT and soft_fail:
        assert task.state == "skipped"
    else:
        assert task.state == "failed" and error in task.error
    if error not in ("", TIMED_OUT):
        assert len(t.wire) <= 1
    if fault == "a pause past the timeout":
        assert all(later.at - earlier.at >= 3600 for earlier, later in pairwise(t.wire))


def test_never_fail_and_silent_fail_keep_their_meaning(t, wait):
    t.notion.fail_next(401, times=2)
    assert wait(never_fail=True).state == "skipped"
    assert wait(silent_fail=True).state == "success" and len(t.wire) == 3


def test_a_retry_after_is_honoured(t, wait):
    t.notion.fail_next(429, retry_after=1)
    assert wait().state == "success" and t.wire[1].at - t.wire[0].at >= 1


def test_one_retry_after_makes_one_long_gap(t):
    from hooklab_provider.sensors.notion import NotionRowSensor

    t.notion.fail_next(429, retry_after=1000)
    t.notion.fail_next(503, times=3)
    NotionRowSensor(task_id="wait", http_conn_id="notion", data_source_id=t.notion.plan.id, poke_interval=1).execute({})
    assert [later.at - earlier.at >= 1000 for earlier, later in pairwise(t.wire)] == [True, False, False, False]


def test_the_trigger_picks_up_a_rotated_token(t):
    from hooklab_provider.triggers.notion import NotionRowTrigger

    usual = t.notion.respond

    def rotate(request):
        t.notion.token, t.notion.respond = "ntn_rotated", usual
        t.connection("notion", host=t.host("notion"), password=t.notion.token)
        return json_reply({"results": [], "has_more": False})

    async def first_event():
        return await anext(NotionRowTrigger("notion", t.notion.plan.id, None, 0).run())

    t.notion.respond = rotate
    assert asyncio.run(first_event()).payload["page_id"] in t.notion.rows
    assert [sent.reply.status for sent in t.wire] == [200, 200]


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
