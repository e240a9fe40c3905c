import asyncio
from itertools import pairwise

from airflow.triggers.base import BaseTrigger

from hooklab.checking import expect

NAME = "PollingTrigger"

POLLS, INTERVAL, TOO_MANY = 2, 0.4, 10


async def events_of(t, trigger):
    """The trigger's events, or None if it went on for too long."""

    async def collect():
        return [event async for event in trigger.run()]

    running = asyncio.create_task(collect())
    while not running.done() and max(len(t.wire), len(t.clock.pauses)) < TOO_MANY:
        await asyncio.wait([running], timeout=0.02)
    return running.result() if running.done() else None


def check(t, PollingTrigger):
    expect.subclass(t, PollingTrigger, NAME, BaseTrigger)
    report_id = t.random.randint(100, 999)
    t.weather.reports[str(report_id)] = {"station": "OSL", "polls": POLLS, "ends": "done"}
    with asyncio.Runner() as runner:
        events = runner.run(events_of(t, PollingTrigger(report_id, INTERVAL)))
    if t.clock.sleeps:
        t.fail("does not block", "You called `time.sleep`, which blocks. Use `await asyncio.sleep(...)`.")
    if len(t.wire) <= POLLS:
        message = f"The trigger asked {len(t.wire)} time(s), and the report was still running. Ask again in the loop."
        t.fail("polls until the report is done", message)
    t.expect(events is not None, "polls until the report is done", "The report was done, and the loop did not end.")
    t.expect(
        all(after.at - before.at >= INTERVAL - 0.01 for before, after in pairwise(t.wire)),
        "pauses between requests",
        "The next request came sooner than `poke_interval`. `asyncio.sleep` pauses only if you `await` it.",
    )
    got = [getattr(event, "payload", None) for event in events]
    message = f"The events held `{got!r:.150}`. Yield one `TriggerEvent`, with the finished report, after the loop."
    t.expect(got == [t.wire[-1].reply.json], "yields the finished report", message)
