from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"kwargs={": "timeout=self.wait * 2, kwargs={"}),
    Right(
        change={
            "self.defer(": 'context["ti"].xcom_push("before", self._temperature())\nself.defer(',
            'kwargs={"before": self._temperature()},': "",
            "event, before)": "event)",
            "return before": 'return context["ti"].xcom_pull(task_ids=self.task_id, key="before")',
        }
    ),
    Right(
        change={
            "import TimeDeltaTrigger": "import DateTimeTrigger",
            "import BaseOperator": "import BaseOperator, timezone",
            "TimeDeltaTrigger(self.wait)": "DateTimeTrigger(timezone.utcnow() + self.wait)",
            "def execute(self, context):": (
                "def execute(self, context, event=None, before=None):\n"
                "    if event:\n"
                "        return before - self._temperature()"
            ),
            '"execute_complete"': '"execute"',
        }
    ),
]
WRONG = [
    Wrong(
        "carries the first reading",
        "It is a new object",
        change={
            "self.defer(": "self.before = self._temperature()\nself.defer(",
            'kwargs={"before": self._temperature()},': "",
            "event, before)": "event)",
            "return before": "return self.before",
        },
    ),
    Wrong(
        "defers",
        "never deferred",
        change={
            "self.defer(": (
                "import time\n"
                "before = self._temperature()\n"
                "time.sleep(self.wait.total_seconds())\n"
                "return before - self._temperature()\n"
                "self.defer("
            )
        },
    ),
    Wrong(
        "returns the fall in temperature",
        "a fall of",
        change={"before - self._temperature()": "self._temperature() - before"},
    ),
    Wrong(
        "returns the fall in temperature",
        "a fall of",
        change={"before - self._temperature()": "abs(before - self._temperature())"},
    ),
    Wrong("allows enough time for the wait", "could time out", change={"kwargs={": "timeout=self.wait, kwargs={"}),
    Wrong("takes a new reading on resuming", "after the wait", change={"before - self._temperature()": "before"}),
    Wrong(
        "does nothing at parse time",
        "constructor sent `GET",
        change={"self.wait = wait": "self.wait, _ = wait, self._temperature()"},
    ),
    Wrong("runs", "unexpected keyword argument 'event'", change={"context, event, before": "context, before"}),
    Wrong(
        "waits for the given time",
        "and it deferred for",
        change={
            "(self.wait)": "(timedelta(seconds=self.wait.seconds))",
            "class Cool": "from datetime import timedelta\nclass Cool",
        },
    ),
    Wrong(
        "returns the fall in temperature",
        "a fall of",
        change={"before - self._temperature()": "round(before - self._temperature())"},
    ),
    Wrong("asks about its own station", "asked about `OSL`", change={'"station": self.station': '"station": "OSL"'}),
    Wrong(
        "carries the first reading",
        "stayed in this process",
        change={
            "self.defer(": "global before\nbefore = self._temperature()\nself.defer(",
            'kwargs={"before": self._temperature()},': "",
            "event, before)": "event)",
        },
    ),
]
