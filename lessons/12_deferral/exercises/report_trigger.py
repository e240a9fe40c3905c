import asyncio
import base64
import inspect
import json
import threading
from dataclasses import replace
from http.client import HTTPConnection
from pkgutil import resolve_name
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong

from ._loop import SkippingLoop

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
    loop, answer, blocked, events = SkippingLoop(t), t.weather.answer, [], []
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

    t.weather.answer = held_back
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


THREADED = """
    import asyncio

    from airflow.providers.http.hooks.http import HttpHook
    from airflow.triggers.base import BaseTrigger, TriggerEvent

    class ReportTrigger(BaseTrigger):
        def __init__(self, report_id, http_conn_id, poke_interval):
            super().__init__()
            self.given = dict(report_id=report_id, http_conn_id=http_conn_id, poke_interval=poke_interval)

        def serialize(self):
            return "__main__.ReportTrigger", self.given

        def look(self):
            hook = HttpHook("GET", self.given["http_conn_id"])
            headers = {"Authorization": "Bearer " + hook.get_connection(hook.http_conn_id).password}
            endpoint = f"/v1/reports/{self.given['report_id']}"
            response = hook.run(endpoint, headers=headers, extra_options={"check_response": False})
            if response.status_code == 429 or response.status_code >= 500:
                return {"state": "running"}
            return response.json() if response.ok else {"state": "error", "status": response.status_code}

        async def run(self):
            while (report := await asyncio.to_thread(self.look))["state"] == "running":
                await asyncio.sleep(self.given["poke_interval"])
            yield TriggerEvent(report)
"""
RAISING = """
    from asyncio import sleep

    import aiohttp
    from airflow.exceptions import AirflowException
    from airflow.providers.http.hooks.http import HttpAsyncHook
    from airflow.triggers.base import BaseTrigger, TriggerEvent

    class ReportTrigger(BaseTrigger):
        def __init__(self, report_id, http_conn_id, poke_interval):
            super().__init__()
            self.id, self.conn, self.pause = report_id, http_conn_id, poke_interval

        def serialize(self):
            arguments = dict(report_id=self.id, http_conn_id=self.conn, poke_interval=self.pause)
            return f"{__name__}.ReportTrigger", arguments

        async def run(self):
            hook = HttpAsyncHook("GET", self.conn)
            headers = {"Authorization": f"Bearer {(await hook.aget_connection(self.conn)).password}"}
            while True:
                try:
                    async with aiohttp.ClientSession() as session:
                        response = await hook.run(session, f"v1/reports/{self.id}", headers=headers)
                        report = await response.json()
                    if report["state"] in ("done", "failed"):
                        break
                except AirflowException as error:
                    if (status := int(str(error)[:3])) < 500 and status != 429:
                        report = {"state": "error", "status": status}
                        break
                await sleep(self.pause)
            yield TriggerEvent(report)
"""
PAUSE = "await asyncio.sleep(self.poke_interval)"
NAMES = 'names = ("report_id", "http_conn_id", "poke_interval")'

exercise = Exercise(
    id="report-trigger",
    title="A trigger for reports",
    name="ReportTrigger",
    text="""
        Write the trigger that `HttpSensor` could not give you: `ReportTrigger(report_id, http_conn_id, poke_interval)`.
        It asks `GET v1/reports/{report_id}` until the wait is over, yields one `TriggerEvent`, and ends.

        | Response | The trigger |
        |---|---|
        | 200, with the `state` `"running"` | Pauses for `poke_interval` seconds, and asks again |
        | 200, with the `state` `"done"` or `"failed"` | Yields the parsed body |
        | 429 or any 5xx | Pauses for at least `poke_interval` seconds, and asks again |
        | Any other error status code, such as 401 | Yields `{"state": "error", "status": 401}`, with that code |

        - The connection has the address, no login, and a password to be sent as a Bearer token. Look it up in `run`
          and no earlier: `await hook.aget_connection(id)` is the `get_connection` that does not block.
        - Neither a request nor a pause may block the event loop. Build on `HttpAsyncHook`, whose `session.run` takes
          `headers`. A blocking hook inside `asyncio.to_thread` passes too.
        - The check runs a copy, rebuilt from `serialize` as a triggerer would do it. The serialised arguments must not
          hold the token.
    """,
    starter="""
        import asyncio

        from airflow.providers.http.hooks.http import HttpAsyncHook
        from airflow.triggers.base import BaseTrigger, TriggerEvent


        class ReportTrigger(BaseTrigger):
            def __init__(self, report_id, http_conn_id, poke_interval):
                super().__init__()

            def serialize(self):
                raise NotImplementedError

            async def run(self):
                raise NotImplementedError
    """,
    hints=(
        "Start from `ForecastTrigger`. Three things differ: you send the token yourself, a 200 may mean not yet, and a "
        "404 now means that there is no such report.",
        "Before the loop, await the connection and build the headers. In the loop, let each outcome that ends the wait "
        "`yield` and `return`, and let all the others fall through to one `await asyncio.sleep(...)`.",
    ),
    solution="""
        import asyncio

        from airflow.providers.http.hooks.http import HttpAsyncHook
        from airflow.triggers.base import BaseTrigger, TriggerEvent


        class ReportTrigger(BaseTrigger):
            def __init__(self, report_id, http_conn_id, poke_interval):
                super().__init__()
                self.report_id = report_id
                self.http_conn_id = http_conn_id
                self.poke_interval = poke_interval

            def serialize(self):
                path = f"{type(self).__module__}.{type(self).__qualname__}"
                names = ("report_id", "http_conn_id", "poke_interval")
                return path, {name: getattr(self, name) for name in names}

            async def run(self):
                while (outcome := await self._look()) is None:
                    await asyncio.sleep(self.poke_interval)
                yield TriggerEvent(outcome)

            async def _look(self):
                hook = HttpAsyncHook("GET", self.http_conn_id)
                token = (await hook.aget_connection(self.http_conn_id)).password
                async with hook.session() as session:
                    response = await session.run(
                        f"v1/reports/{self.report_id}",
                        headers={"Authorization": f"Bearer {token}"},
                        extra_options={"timeout": 10, "check_response": False},
                    )
                    if response.status == 429 or response.status >= 500:
                        return None
                    if response.status >= 400:
                        return {"state": "error", "status": response.status}
                    report = await response.json()
                return None if report["state"] == "running" else report
    """,
    why="""
        `run` has one pause and one `yield`, so no path can skip the first or repeat the second. `_look` only reads, so
        a restarted triggerer does no harm, and it looks the token up each time, so a long wait survives a change of
        token. Bad news travels as an event, which lets the operator raise a clear error. An exception in `run`, such as
        a timeout here, fails the task's try with `Trigger failure`, or skips a sensor that has `soft_fail`. In
        production, treat timeouts and dropped connections as "not yet" too, and honour `Retry-After`, as the provider's
        Notion trigger does.
    """,
    check=check,
    right=[
        Right(code=THREADED),
        Right(code=RAISING),
        Right(change={'f"{type(self).__module__}.{type(self).__qualname__}"': '"__main__.ReportTrigger"'}),
    ],
    wrong=[
        Wrong("You called `time.sleep`", change={"import asyncio": "import time", "await asyncio.sleep": "time.sleep"}),
        Wrong(
            "no other coroutine got a turn", code=THREADED, change={"await asyncio.to_thread(self.look)": "self.look()"}
        ),
        Wrong("After a 200, the next request came sooner", change={PAUSE: "asyncio.sleep(self.poke_interval)"}),
        Wrong(
            "After a 429, the next request came sooner",
            code=RAISING,
            change={
                "        await sleep(self.pause)": "        if report: await sleep(self.pause)",
                "try:": "try:\n                report = None",
            },
        ),
        Wrong("you paused 5 s", change={PAUSE: "await asyncio.sleep(5)"}),
        Wrong("does not lead to your class", change={"{type(self).__module__}.": ""}),
        Wrong("missing 1 required", change={NAMES: 'names = ("report_id", "http_conn_id")'}),
        Wrong(
            "in the trigger rebuilt",
            change={NAMES: 'names = ("report_id", "http_conn_id")', "poke_interval):": "poke_interval=60):"},
        ),
        Wrong("cannot store", change={"for name in names}": 'for name in names} | {"hook": HttpAsyncHook()}'}),
        Wrong(
            "token is among the serialised",
            change={
                "poke_interval):": "poke_interval, token=None):",
                "self.report_id = report_id": "self.report_id = report_id\n"
                "        self.token = token or HttpAsyncHook.get_connection(http_conn_id).password",
                "names = (": 'names = ("token", ',
            },
        ),
        Wrong("no Bearer token", change={'headers={"Authorization": f"Bearer {token}"},': ""}),
        Wrong("after its session had closed", change={"            report = await": "        report = await"}),
        Wrong("still `running`", change={'None if report["state"] == "running" else report': "report"}),
        Wrong("kept answering 200", change={'== "running"': '!= "done"'}),
        Wrong("kept answering 404", change={"== 429": "in (404, 429)"}),
        Wrong("gave up on a 429", change={"response.status == 429 or ": ""}),
        Wrong("gave up on a 507", change={">= 500": "in (500, 502, 503, 504)"}),
        Wrong("before anything raises", change={', "check_response": False': ""}),
        Wrong("uses `yield`", change={"yield Trigger": "return Trigger"}),
        Wrong("Wrap it in", change={"TriggerEvent(outcome)": "outcome"}),
    ],
)
