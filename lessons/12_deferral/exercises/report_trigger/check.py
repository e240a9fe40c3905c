import asyncio
import base64
import inspect
import json
import threading
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from itertools import pairwise
from pkgutil import resolve_name
from unittest.mock import patch

from airflow.sdk.serde import deserialize, serialize
from airflow.triggers.base import BaseTrigger, TriggerEvent

from hooklab.checking import expect

NAME = "ReportTrigger"

OUTAGE = (429, 500, 502, 503, 504, 507, 599, 429, 503, 503, 503)
SPARE_REQUESTS = 4  # after the response that ends the wait
PATIENCE = 8  # seconds for a free event loop to take one turn
PADDING = b" " * 600_000  # more than aiohttp reads ahead, so that reading a body too late always fails


def rebuilt(t, ReportTrigger, arguments):
    """Send a new trigger from a worker to the triggerer."""
    trigger = ReportTrigger(**arguments)
    pair = trigger.serialize()
    if not (
        isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str) and isinstance(pair[1], dict)
    ):
        t.fail(
            "serializes its arguments",
            f"`serialize` returned `{pair!r:.100}`. It should return a pair: the class path as a string, and a dict.",
        )
    path, kwargs = pair
    named, _ = t.attempt(lambda: resolve_name(path))
    t.expect(
        named is ReportTrigger or path == f"__main__.{ReportTrigger.__name__}",
        "gives its class path",
        f"The class path `{path}` does not lead to your class. It should be the module, a dot, and the class's name.",
    )
    stored, error = t.attempt(lambda: json.dumps(serialize(kwargs)))
    t.expect(
        not error,
        "serializes its arguments",
        f"Airflow cannot store your arguments: `{error}`. Return plain data only.",
    )
    if any(form in stored for form in (t.weather.token, base64.b64encode(t.weather.token.encode()).decode())):
        t.fail(
            "stores no secret",
            "The token is among the serialized arguments, so Airflow would store it. Keep the connection id, "
            "and look the token up in `run`.",
        )
    advice = "The triggerer calls the constructor too, so only keep values, and use the connection in `run`."
    expect.nothing_at_parse_time(t, "Your constructor or `serialize`", advice)
    copy, error = t.attempt(lambda: ReportTrigger(**deserialize(json.loads(stored))))
    t.expect(not error, "can be rebuilt", f"Calling your class with what `serialize` returned raised `{error!r}`.")
    for name, value in vars(trigger).items():
        if any(value is given for given in arguments.values()):
            t.expect(
                (now := getattr(copy, name, None)) == value,
                "can be rebuilt",
                f"`{name}` was `{value!r}`, and is `{now!r}` in the trigger rebuilt from `serialize`. Return every "
                "argument as it was given.",
            )
    return copy


def gets_a_turn(loop, stuck):
    """From the server's thread, while it holds a response back: can the loop run anything else?"""
    turn = threading.Event()
    loop.call_soon_threadsafe(turn.set)
    for _ in range(PATIENCE * 50):
        if turn.wait(0.02):
            return True
        if stuck.is_set():
            return False
    return False


async def collect(t, trigger, events):
    stream = trigger.run()
    if inspect.iscoroutine(stream):
        await stream
    if not inspect.isasyncgen(stream):
        t.fail("yields one event", "`run` should be an `async def` that uses `yield` for its event.")
    try:
        async for event in stream:
            events.append(event)
            if len(events) > 1:
                return
    finally:
        await stream.aclose()


def drive(t, trigger, most_requests, padded):
    """Run a trigger until it ends or goes wrong.

    Returns its events, its error, and for each request how long it had paused by then.
    """
    loop, events, paused, blocked = asyncio.new_event_loop(), [], [], []
    stuck, getresponse = threading.Event(), HTTPConnection.getresponse

    def noted(connection):
        """The usual way to block. Knowing that the loop's own thread waits here saves being patient."""
        if threading.current_thread() is threading.main_thread():
            stuck.set()
        return getresponse(connection)

    def held_back(request, original):
        paused.append(sum(t.clock.pauses))
        if not blocked and not loop.is_closed() and not gets_a_turn(loop, stuck):
            blocked.append(request)
        reply = original(request)
        return replace(reply, body=reply.body + PADDING) if padded else reply

    async def supervise():
        running = asyncio.create_task(collect(t, trigger, events))
        while not (running.done() or blocked or t.clock.sleeps or len(t.wire) > most_requests):
            await asyncio.wait([running], timeout=0.02)
        if running.done():
            return running.exception()
        running.cancel()
        await asyncio.wait([running], timeout=1)
        return None

    # Not asyncio.run, which would wait for a thread that polls for ever.
    with patch.object(HTTPConnection, "getresponse", noted), closing(loop), t.intercept("weather", held_back):
        error = loop.run_until_complete(supervise())
    if blocked:
        t.fail(
            "does not block",
            "While the service held a response back, no other coroutine got a turn. `requests` and `HttpHook` "
            "block the event loop: await `HttpAsyncHook`, or use `asyncio.to_thread`.",
        )
    return events, error, paused


def watch(t, ReportTrigger, *, outage=(), polls=0, ends="done", refusal=None, padded=False):
    """Judge a rebuilt trigger on a new report: first the `outage`, then `polls` times running, then the end."""
    t.fresh()
    report_id, interval = t.random.randint(100, 999), t.random.randint(30, 45) / 100
    t.weather.reports[str(report_id)] = {"station": "OSL", "polls": polls, "ends": ends}
    for status in outage:
        t.weather.fail_next(status, html=status == 502)
    if refusal:
        t.weather.fail_next(refusal, times=None)
    conn_id = t.connection(t.word(), schema="https", host=t.host("weather"), password=t.weather.token)
    trigger = rebuilt(t, ReportTrigger, {"report_id": report_id, "http_conn_id": conn_id, "poke_interval": interval})
    most_requests = len(outage) + polls + 1 + SPARE_REQUESTS
    events, error, paused = drive(t, trigger, most_requests, padded)
    if t.clock.sleeps:
        t.fail(
            "does not block",
            "You called `time.sleep`, which would stop every trigger in the triggerer. Use `await asyncio.sleep(...)`.",
        )
    expect.its_connection(t, conn_id, "weather")
    for sent in t.wire[:1]:
        header = sent.request.headers.get("authorization")
        t.expect(
            header == f"Bearer {t.weather.token}",
            "sends the token",
            "The `Authorization` header should be `Bearer` and the connection's password. It held something else."
            if header
            else "The request had no `Authorization` header. With no login, the hook adds none, so add it yourself.",
        )
        t.expect(
            (asked := f"{sent.request.method} {sent.request.path}") == f"GET /v1/reports/{report_id}",
            "asks for the report",
            f"You sent `{asked}`, and the report is at `GET /v1/reports/{report_id}`.",
        )
    if "Connection closed" in str(error):
        t.fail(
            "reads the body in time",
            "You read a body after its session had closed, which works only when the body has already arrived. Read it "
            "inside `async with hook.session()`.",
        )
    if t.wire and (status := t.wire[-1].reply.status) >= 400:
        if type(error).__name__ in ("ContentTypeError", "JSONDecodeError"):
            message = f"The body of a {status} was not JSON, and `run` parsed it. Look at the status code first."
            t.fail("checks the status code first", message)
        if type(error).__name__ in ("ClientResponseError", "AirflowException"):
            t.fail(
                "checks the status code first",
                f"The service returned {status}, and `run` raised `{type(error).__name__}`. Look at the status code "
                'before anything raises on it: pass `"check_response": False` in `extra_options`.',
            )
        if isinstance(error, KeyError):
            t.fail(
                "checks the status code first",
                f"The service returned {status}, an error, and `run` looked for `{error}` in its body as if it held a "
                "report. Every status code from 400 up is an error.",
            )
    if error:
        raise error
    t.expect(t.wire, "asks for the report", "The trigger sent no request.")
    for event in events:
        if not isinstance(event, TriggerEvent):
            t.fail("yields one event", f"You yielded `{event!r:.80}`. Wrap it in `TriggerEvent`.")
    first = events[0].payload if events else None
    if first == {"id": report_id, "state": "running"}:
        t.fail(
            "waits while the report runs",
            "You yielded while the report was still `running`. An event resumes the task, so yield only at the end.",
        )
    if len(events) > 1:
        t.fail("yields one event", "The trigger yielded a second event. `return` after the first.")
    for (before, after), (earlier, later) in zip(pairwise(t.wire), pairwise(paused), strict=False):
        t.expect(
            after.at - before.at >= interval - 0.01,
            "pauses between requests",
            f"After a {before.reply.status}, the next request came sooner than `poke_interval`. Put "
            "`await asyncio.sleep(self.poke_interval)` on every path that asks again.",
        )
        t.expect(
            before.reply.status != 200 or later - earlier <= 2 * interval + 0.01,
            "pauses between requests",
            f"`poke_interval` was {interval}, and you paused {later - earlier:g} s on a running report.",
        )
    last = t.wire[-1].reply
    if len(t.wire) > most_requests:
        t.fail(
            "stops polling",
            f"The service kept returning {last.status} `{last.body.decode().strip():.60}`, and the trigger kept "
            "asking. That will not change, so yield an event.",
        )
    if last.status == 200 and last.json["state"] == "running":
        t.fail(
            "waits while the report runs",
            f"The trigger gave up after {len(t.wire)} requests, with the report still running. Keep asking: "
            "a time limit belongs in `defer`'s `timeout`.",
        )
    if not events:
        t.fail("yields one event", f"The trigger ended after a {last.status} without an event, which fails the task.")
    if last.status == 429 or last.status >= 500:
        t.fail(
            "keeps polling through an outage",
            f"The trigger gave up on a {last.status}. That means not yet: pause, and ask again.",
        )
    wanted = last.json if last.status == 200 else {"state": "error", "status": last.status}
    if first != wanted:
        t.fail("yields the outcome", f"The event held `{first!r:.150}`, and should hold `{wanted}`.")


def check(t, ReportTrigger):
    expect.subclass(t, ReportTrigger, NAME, BaseTrigger)
    watch(t, ReportTrigger, polls=4, padded=True)
    t.tick("waits while the report runs")
    t.tick("yields a report that is done")
    watch(t, ReportTrigger, ends="failed")
    t.tick("stops at a failed report")
    for status in (400, 401, 404, 451):
        watch(t, ReportTrigger, refusal=status)
    t.tick("turns a 4xx error into an event")
    watch(t, ReportTrigger, outage=OUTAGE, polls=11)
