from hooklab.checking import Right, Wrong

PAUSE = "await asyncio.sleep(self.poke_interval)"
INTERVAL = '"poke_interval": self.poke_interval,'
OTHER = "parses_in_the_session"

RIGHT = [
    Right(file="threaded"),
    Right(file="raising"),
    Right(file="polls_in_a_thread"),
    Right(file=OTHER),
    Right(change={'f"{type(self).__module__}.{type(self).__qualname__}"': '"__main__.ReportTrigger"'}),
]
WRONG = [
    Wrong(
        "does not block",
        "You called `time.sleep`",
        change={"import asyncio": "import time", "await asyncio.sleep": "time.sleep"},
    ),
    Wrong(
        "does not block",
        "no other coroutine got a turn",
        file="threaded",
        change={"await asyncio.to_thread(self.look)": "self.look()"},
    ),
    Wrong(
        "pauses between requests", "the next request came sooner", change={PAUSE: "asyncio.sleep(self.poke_interval)"}
    ),
    Wrong(
        "pauses between requests",
        "the next request came sooner",
        file="raising",
        change={"await sleep(self.pause)": "if report: await sleep(self.pause)", "try:": "try:\n    report = None"},
    ),
    Wrong("pauses between requests", "you paused 5 s", change={PAUSE: "await asyncio.sleep(5)"}),
    Wrong("gives its class path", "does not lead to your class", change={"{type(self).__module__}.": ""}),
    Wrong("can be rebuilt", "missing 1 required", change={INTERVAL: ""}),
    Wrong("can be rebuilt", "in the trigger rebuilt", change={INTERVAL: "", "poke_interval):": "poke_interval=60):"}),
    Wrong("serializes its arguments", "cannot store", change={INTERVAL: INTERVAL + '"hook": HttpAsyncHook(),'}),
    Wrong(
        "stores no secret",
        "token is among the serialized",
        change={
            "poke_interval):": "poke_interval, token=None):",
            "self.report_id = report_id": (
                "self.report_id = report_id\nself.token = token or HttpAsyncHook.get_connection(http_conn_id).password"
            ),
            INTERVAL: INTERVAL + '"token": self.token,',
        },
    ),
    Wrong("sends the token", "no `Authorization` header", change={"headers=headers,": ""}),
    Wrong("sends the token", "something else", change={"Bearer {": "Token {"}),
    Wrong(
        "reads the body in time",
        "after its session had closed",
        file=OTHER,
        change={
            "report = await response.json()": "",
            "return None if report": "report = await response.json()\nreturn None if report",
        },
    ),
    Wrong("waits while the report runs", "still `running`", change={'outcome["state"] != "running"': "outcome"}),
    Wrong("stops polling", "kept returning 200", change={'!= "running"': '== "done"'}),
    Wrong("stops polling", "kept returning 404", change={"== 429": "in (404, 429)"}),
    Wrong("keeps polling through an outage", "gave up on a 429", change={"status == 429 or": ""}),
    Wrong("keeps polling through an outage", "gave up on a 507", change={">= 500": "in (500, 502, 503, 504)"}),
    Wrong("checks the status code first", "returned 400, and `run` raised", change={', "check_response": False': ""}),
    Wrong("yields one event", "uses `yield`", change={"yield Trigger": "return Trigger"}),
    Wrong("yields one event", "Wrap it in", change={"TriggerEvent(outcome)": "outcome"}),
    Wrong("checks the status code first", "returned 400, an error", change={">= 400": "> 400"}),
    Wrong("checks the status code first", "returned 451, an error", change={">= 400": "in (400, 401, 403, 404)"}),
    Wrong("stops polling", "kept returning 451", change={"== 429 or status >= 500": ">= 429"}),
    Wrong("keeps polling through an outage", "gave up on a 599", change={">= 500": "in range(500, 599)"}),
    Wrong(
        "waits while the report runs",
        "gave up after 20 requests",
        file=OTHER,
        change={
            "while (outcome := await self._look()) is None:": (
                "for _ in range(20):\n    if outcome := await self._look():\n        break"
            ),
        },
    ),
    Wrong(
        "checks the status code first",
        "was not JSON",
        change={"if status == 429": "json.loads(body)\nif status == 429"},
    ),
    Wrong(
        "checks the status code first",
        "was not JSON",
        file=OTHER,
        change={"if response.status == 429": "await response.json()\nif response.status == 429"},
    ),
    Wrong(
        "stops polling", "kept returning 200", file="polls_in_a_thread", change={'in ("done", "failed")': '== "done"'}
    ),
]
