import asyncio
import base64
import inspect
import json
import threading
from dataclasses import replace
from http.client import HTTPConnection
from pkgutil import resolve_name
from unittest.mock import patch

from .._loop import SkippingLoop

NAME = "ReportTrigger"

MOST_REQUESTS = 12  # no scenario needs more than 7
PATIENCE = 8  # seconds for a free event loop to take one turn
PADDING = b" " * 600_000  # more than aiohttp reads ahead, so that reading a body too late always fails


def rebuilt(t, ReportTrigger, arguments):
    """Send a new trigger on its journey from a worker to the triggerer."""
    from airflow.sdk.serde import deserialize, serialize

    trigger = ReportTrigger(**arguments)
    pair = trigger.serialize()
    t.expect(
        isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str) and isinstance(pair[1], dict),
        "serialises",
        f"`serialize` returned `{pair!r:.100}`. It should return a pair: the class path as text, and a dict.",
    )
    path, kwargs = pair
    named, _ = t.attempt(lambda: resolve_name(path))
    t.expect(
        named is ReportTrigger or path == f"__main__.{ReportTrigger.__name__}",
        "names its class",
        f"The class path `{path}` does not lead to your class. It should be the module, a dot, and the class's name.",
    )
    stored, error = t.attempt(lambda: json.dumps(serialize(kwargs)))
    t.expect(not error, "serialises", f"Airflow cannot store your arguments: `{error}`. Return plain data only.")
    t.expect(
        not any(form in stored for form in (t.weather.token, base64.b64encode(t.weather.token.encode()).decode())),
        "stores no secret",
        "The token is among the serialised arguments, so it would be stored with the trigger. Keep the connection id, "
        "and look the token up in `run`.",
    )
    t.expect(
        not (t.lookups or t.wire),
        "looks up in run",
        "The connection was used before `run` began. The triggerer calls the constructor too, so only keep values.",
    )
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


def watch(t, ReportTrigger, *, polls, ends="done", faults=(), padded=False):
    """Run a rebuilt trigger on a new report. Returns its one event's data, and the report's last body."""
    from airflow.triggers.base import TriggerEvent

    t.fresh()
    report_id, interval = t.random.randint(100, 999), t.random.randint(30, 45) / 100
    t.weather.reports[str(report_id)] = {"station": "OSL", "polls": polls, "ends": ends}
    for status, times in faults:
        t.weather.fail_next(status, times=times)
    conn_id = t.connection(t.word(), schema="https", host=t.host("weather"), password=t.weather.token)
    trigger = rebuilt(t, ReportTrigger, {"report_id": report_id, "http_conn_id": conn_id, "poke_interval": interval})
    loop, answer, blocked, events = SkippingLoop(t), t.weather.respond, [], []
    stuck, getresponse = threading.Event(), HTTPConnection.getresponse

    def noted(connection):
        """The usual way to block. Knowing that the loop's own thread waits here saves being patient."""
        if threading.current_thread() is threading.main_thread():
            stuck.set()
        return getresponse(connection)

    def held_back(request):
        if not blocked and not loop.is_closed() and not gets_a_turn(loop, stuck):
            blocked.append(request)
        reply = answer(request)
        return replace(reply, body=reply.body + PADDING) if padded else reply

    async def collect():
        stream = trigger.run()
        if inspect.iscoroutine(stream):
            await stream
        t.expect(
            inspect.isasyncgen(stream), "yields", "`run` should be an `async def` that uses `yield` for its event."
        )
        try:
            async for event in stream:
                events.append(event)
                if len(events) > 1:
                    return
        finally:
            await stream.aclose()

    async def supervise():
        running = asyncio.create_task(collect())
        while not (running.done() or blocked or t.clock.sleeps or len(t.wire) > MOST_REQUESTS):
            await asyncio.wait([running], timeout=0.02)
        return running.exception() if running.done() else None

    t.weather.respond = held_back
    with patch.object(HTTPConnection, "getresponse", noted), asyncio.Runner(loop_factory=lambda: loop) as runner:
        error = runner.run(supervise())
    t.expect(
        not blocked,
        "does not block",
        "While the service held a response back, no other coroutine got a turn. `requests` and `HttpHook` block the "
        "event loop: await `HttpAsyncHook`, or use `asyncio.to_thread`.",
    )
    t.expect(
        not t.clock.sleeps,
        "does not block",
        "You called `time.sleep`, which would stop every trigger in the triggerer. Use `await asyncio.sleep(...)`.",
    )
    for sent in t.wire[:1]:
        t.expect(
            sent.request.host == t.host("weather") and conn_id in t.lookups,
            "uses its connection",
            f"The trigger was given `{conn_id}`, and did not take its address and token from that connection.",
        )
        t.expect(
            sent.request.headers.get("authorization") == f"Bearer {t.weather.token}",
            "sends the token",
            "The request had no Bearer token. With no login, the hook sends no credentials: add the header yourself.",
        )
        t.expect(
            (asked := f"{sent.request.method} {sent.request.path}") == f"GET /v1/reports/{report_id}",
            "asks for the report",
            f"You sent `{asked}`, and the report is at `GET /v1/reports/{report_id}`.",
        )
    t.expect(
        "Connection closed" not in str(error),
        "reads the body in time",
        "You read a body after its session had closed, which works only when the body has already arrived. Read it "
        "inside `async with hook.session()`.",
    )
    if t.wire and (status := t.wire[-1].reply.status) >= 400:
        t.expect(
            type(error).__name__ not in ("ClientResponseError", "AirflowException"),
            "judges the status code",
            f"The service answered {status}, and `run` raised `{type(error).__name__}`. Look at the status code before "
            'anything raises on it: pass `"check_response": False` in `extra_options`, and read the body last.',
        )
    if error:
        raise error
    t.expect(t.wire, "asks for the report", "The trigger sent no request.")
    for event in events:
        t.expect(isinstance(event, TriggerEvent), "yields", f"You yielded `{event!r:.80}`. Wrap it in `TriggerEvent`.")
    first = events[0].payload if events else None
    t.expect(
        first != {"id": report_id, "state": "running"},
        "waits",
        "You yielded while the report was still `running`. The first event resumes the task, so yield only at the end.",
    )
    t.expect(len(events) < 2, "ends", "The trigger yielded a second event. `return` after the first.")
    for number, (before, after) in enumerate(zip(t.wire, t.wire[1:], strict=False), 1):
        t.expect(
            after.at - before.at >= interval - 0.01,
            "pauses",
            f"After a {before.reply.status}, the next request came sooner than `poke_interval`. Put "
            "`await asyncio.sleep(self.poke_interval)` on every path that asks again.",
        )
        paused = sum(seconds for count, seconds in loop.pauses if count == number)
        t.expect(
            before.reply.status != 200 or paused <= 2 * interval,
            "pauses",
            f"`poke_interval` was {interval}, and you paused {paused:g} s on a running report.",
        )
    last = t.wire[-1].reply
    t.expect(
        len(t.wire) <= MOST_REQUESTS,
        "ends",
        f"The service kept answering {last.status} `{last.body.decode().strip():.60}`, and the trigger kept asking. "
        "That will not change, so yield an event.",
    )
    t.expect(events, "yields", f"The trigger ended after a {last.status} without an event, which fails the task.")
    t.expect(
        last.status != 429 and last.status < 500,
        "outlasts an outage",
        f"The trigger gave up on a {last.status}. That means not yet: pause, and ask again.",
    )
    wanted = last.json if last.status == 200 else {"state": "error", "status": last.status}
    t.expect(first == wanted, "yields the outcome", f"The event held `{first!r:.150}`, and should hold `{wanted}`.")


def check(t, ReportTrigger):
    from airflow.triggers.base import BaseTrigger

    t.expect(
        isinstance(ReportTrigger, type) and issubclass(ReportTrigger, BaseTrigger),
        "is a trigger",
        "`ReportTrigger` should be a subclass of `BaseTrigger`.",
    )
    watch(t, ReportTrigger, polls=4, padded=True)
    watch(t, ReportTrigger, polls=1, ends="failed")
    watch(t, ReportTrigger, polls=0, faults=[(status, 1) for status in (429, 500, 502, 503, 504, 507)])
    for status in (401, 404):
        watch(t, ReportTrigger, polls=0, faults=[(status, None)])
