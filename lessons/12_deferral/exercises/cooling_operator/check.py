import math
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from airflow.providers.standard.triggers.temporal import DateTimeTrigger
from airflow.sdk import BaseOperator
from airflow.sdk.exceptions import TaskDeferred

from hooklab.checking import expect

NAME = "CoolingOperator"


def check(t, CoolingOperator):
    expect.subclass(t, CoolingOperator, NAME, BaseOperator)
    station, minutes = t.station()["id"], t.random.randint(1500, 1700)  # over a day, which `.seconds` would drop
    first, second = t.random.randint(-9, -2) - 0.5, float(t.random.randint(2, 9))
    waits, reading, wait = [], t.weather.reading, DateTimeTrigger.run
    t.weather.reading = lambda id, *date: reading(id, *date) | {"temp_c": second if waits else first}

    async def at_once(trigger):
        now = datetime.now(UTC)
        waits.append(((trigger.moment - now).total_seconds() / 60, len(t.wire)))
        async for event in wait(DateTimeTrigger(now - timedelta(seconds=1), end_from_trigger=trigger.end_from_trigger)):
            yield event

    limits, carried, deferred = [], [], TaskDeferred.__init__

    def noted(deferral, **arguments):
        deferred(deferral, **arguments)
        carried.append(deferral.kwargs)
        limit = deferral.timeout
        limits.append(limit.total_seconds() if isinstance(limit, timedelta) else limit)

    dag, _ = t.dag(lambda: CoolingOperator(task_id="cooling", station=station, wait=timedelta(minutes=minutes)))
    expect.nothing_at_parse_time(t, "Your constructor", "Take the first reading in `execute`.")
    with patch.object(DateTimeTrigger, "run", at_once), patch.object(TaskDeferred, "__init__", noted):
        run = t.run(dag)
    error = run.tasks["cooling"].exception
    if waits and isinstance(error, AttributeError) and isinstance(error.obj, CoolingOperator):
        t.fail(
            "carries the first reading",
            f"On resuming, the operator had no `{error.name}`. It is a new object: pass values from `execute` "
            "in `defer`'s `kwargs`, and `method_name` must name one of its methods.",
        )
    task = t.succeeded(run)
    t.expect(waits, "defers", "The task never deferred to a time trigger, so it would hold its slot for any wait.")
    waited = sum(length for length, _ in waits)
    t.expect(
        abs(waited - minutes) < 2,
        "waits for the given time",
        f"`wait` was {minutes} minutes, and it deferred for {waited:.0f}.",
    )
    for (length, _), limit in zip(waits, limits, strict=False):
        if limit and limit <= 60 * min(minutes, math.ceil(length)):
            t.fail(
                "allows enough time for the wait",
                f"The trigger waits {length:.0f} minutes, and `defer`'s `timeout` is {limit / 60:g}, so the task could "
                "time out before the event. Make the `timeout` longer, or leave it out.",
            )
    t.expect(
        waits[0][1], "takes a reading before the wait", "No reading was taken before the wait. Take one in `execute`."
    )
    t.expect(
        len(t.wire) > waits[-1][1],
        "takes a new reading on resuming",
        "No reading was taken after the wait. Lines after `self.defer` never run: the task resumes in `method_name`.",
    )
    for sent in t.wire:
        asked = sent.request.query.get("station", station)
        t.expect(
            asked == station, "asks about its own station", f"`station` was `{station}`, and you asked about `{asked}`."
        )
    t.expect(
        task.value == first - second,
        "returns the fall in temperature",
        f"{station} went from {first} to {second}, a fall of {first - second}. The XCom is `{task.value!r:.80}`.",
    )
    t.expect(
        any(carried) or task.xcoms.keys() - {"return_value"} or set(t.lookups) - {"weather"},
        "carries the first reading",
        "The first reading stayed in this process, and a task may resume on another machine. Pass it in `defer`'s "
        "`kwargs`.",
    )
