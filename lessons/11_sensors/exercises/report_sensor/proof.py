from hooklab.checking import Right, Wrong

KEEPS_THE_REPORT = """@functools.cached_property
def report(self):
    return ReportHook(self.http_conn_id).report(self.report_id)
"""

RIGHT = [
    Right(file="returns_from_execute"),
    Right(change={"super().__init__(**kwargs)": 'super().__init__(**{"mode": "reschedule"} | kwargs)'}),
]
WRONG = [
    Wrong("renders the report id", "unrendered", change={'template_fields = ("report_id",)': ""}),
    Wrong("uses its connection", "and looked up `weather`", change={"ReportHook(self.http_conn_id)": "ReportHook()"}),
    Wrong("takes sensor arguments", "lost it", change={"__init__(**kwargs)": '__init__(task_id=kwargs["task_id"])'}),
    Wrong(
        "waits while the report runs",
        "before the report was done",
        change={'report["state"] == "done"': "bool(report)"},
    ),
    Wrong(
        "returns the reading",
        "Only a `PokeReturnValue`",
        change={"PokeReturnValue(is_done, xcom_value=": "("},
    ),
    Wrong("runs", "KeyError", change={'report.get("reading")': 'report["reading"]'}),
    Wrong("waits through an outage", "a dropped connection", change={"requests.ConnectionError": "ConnectionError"}),
    Wrong("fails on other errors", "returned 400", change={"not in (429, 500, 502, 503, 504)": "in (401, 404)"}),
    Wrong("fails on other errors", "returned 501", change={"not in (429, 500, 502, 503, 504)": "< 429"}),
    Wrong("waits through an outage", "after a 429", change={"429,": ""}),
    Wrong("fails on other errors", "did not raise", change={"(429,": "(404, 429,"}),
    Wrong(
        "fails on other errors", "did not raise", change={"(requests.ConnectionError, requests.Timeout)": "Exception"}
    ),
    Wrong(
        "fails on other errors",
        "was not defined",
        change={
            "except (requests.ConnectionError, requests.Timeout) as error:": (
                "except Exception as error:\n"
                "    if isinstance(error, requests.HTTPError):\n"
                "        if error.response.status_code not in (429, 500, 502, 503, 504):\n"
                "            raise"
            )
        },
    ),
    Wrong("fails when the report fails", "waited until its timeout", change={'== "failed"': '== "error"'}),
    Wrong(
        "uses no retry on a failed report", "used 3 tries", change={"raise AirflowFailException": "raise RuntimeError"}
    ),
    Wrong("has a timeout", "only between pokes", change={"timeout=10,": ""}),
    Wrong(
        "sends one request in each poke",
        "one request in each poke",
        change={
            'if report["state"] == "failed":': (
                'while report["state"] == "running":\n'
                "    report = ReportHook(self.http_conn_id).report(self.report_id)\n"
                'if report["state"] == "failed":'
            )
        },
    ),
    Wrong("fails on other errors", "returned 408", change={"(429,": "(408, 429,"}),
    Wrong(
        "fails on other errors",
        "returned 400",
        change={
            "try:": 'self.log.info("Poking for %s", context["ds"])\ntry:',
            "not in (429, 500, 502, 503, 504)": "in (401, 404)",
        },
    ),
    Wrong(
        "sends one request in each poke",
        "Ask again",
        change={
            "ReportHook(self.http_conn_id).report(self.report_id)": "self.report",
            "def poke(": KEEPS_THE_REPORT + "def poke(",
            "import requests": "import functools\nimport requests",
        },
    ),
    Wrong(
        "waits through an outage",
        "however long",
        change={
            "self.report_id = report_id": "self.report_id, self.errors = report_id, 0",
            "if error.response": "self.errors += 1\nif self.errors > 5 or error.response",
        },
    ),
]
