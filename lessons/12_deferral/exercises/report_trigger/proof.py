from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="threaded"),
    Right(file="raising"),
    Right(file="polls_in_a_thread"),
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
        "pauses",
        "the next request came sooner",
        change={"await asyncio.sleep(self.poke_interval)": "asyncio.sleep(self.poke_interval)"},
    ),
    Wrong(
        "pauses",
        "the next request came sooner",
        file="raising",
        change={"await sleep(self.pause)": "if report: await sleep(self.pause)", "try:": "try:\n    report = None"},
    ),
    Wrong("pauses", "you paused 5 s", change={"await asyncio.sleep(self.poke_interval)": "await asyncio.sleep(5)"}),
    Wrong("names its class", "does not lead to your class", change={"{type(self).__module__}.": ""}),
    Wrong(
        "can be rebuilt",
        "missing 1 required",
        change={'names = ("report_id", "http_conn_id", "poke_interval")': 'names = ("report_id", "http_conn_id")'},
    ),
    Wrong(
        "can be rebuilt",
        "in the trigger rebuilt",
        change={
            'names = ("report_id", "http_conn_id", "poke_interval")': 'names = ("report_id", "http_conn_id")',
            "poke_interval):": "poke_interval=60):",
        },
    ),
    Wrong(
        "serialises", "cannot store", change={"for name in names}": 'for name in names} | {"hook": HttpAsyncHook()}'}
    ),
    Wrong(
        "stores no secret",
        "token is among the serialised",
        change={
            "poke_interval):": "poke_interval, token=None):",
            "self.report_id = report_id": (
                "self.report_id = report_id\nself.token = token or HttpAsyncHook.get_connection(http_conn_id).password"
            ),
            "names = (": 'names = ("token",',
        },
    ),
    Wrong("sends the token", "no Bearer token", change={'headers={"Authorization": f"Bearer {token}"},': ""}),
    Wrong(
        "reads the body in time",
        "after its session had closed",
        change={
            "report = await response.json()": "",
            "return None if report": "report = await response.json()\nreturn None if report",
        },
    ),
    Wrong("waits", "still `running`", change={'None if report["state"] == "running" else report': "report"}),
    Wrong("ends", "kept answering 200", change={'== "running"': '!= "done"'}),
    Wrong("ends", "kept answering 404", change={"== 429": "in (404, 429)"}),
    Wrong("outlasts an outage", "gave up on a 429", change={"response.status == 429 or": ""}),
    Wrong("outlasts an outage", "gave up on a 507", change={">= 500": "in (500, 502, 503, 504)"}),
    Wrong("judges the status code", "answered 400, and `run` raised", change={', "check_response": False': ""}),
    Wrong("yields", "uses `yield`", change={"yield Trigger": "return Trigger"}),
    Wrong("yields", "Wrap it in", change={"TriggerEvent(outcome)": "outcome"}),
    Wrong("judges the status code", "answered 400, an error", change={">= 400": "> 400"}),
    Wrong("judges the status code", "answered 451, an error", change={">= 400": "in (400, 401, 403, 404)"}),
    Wrong("ends", "kept answering 451", change={"== 429 or response.status >= 500": ">= 429"}),
    Wrong("outlasts an outage", "gave up on a 599", change={">= 500": "in range(500, 599)"}),
    Wrong(
        "waits",
        "gave up after 20 requests",
        change={
            "while (outcome := await self._look()) is None:": (
                "for _ in range(20):\n    if outcome := await self._look():\n        break"
            ),
        },
    ),
    Wrong(
        "judges the status code",
        "raised `ContentTypeError`",
        change={"if response.status == 429": "await response.json()\nif response.status == 429"},
    ),
    Wrong("ends", "kept answering 200", file="polls_in_a_thread", change={'in ("done", "failed")': '== "done"'}),
]
