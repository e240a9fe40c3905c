import math
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong


def check(t, CoolingOperator):
    from airflow.providers.standard.triggers.temporal import DateTimeTrigger
    from airflow.sdk import BaseOperator
    from airflow.sdk.exceptions import TaskDeferred

    t.expect(
        isinstance(CoolingOperator, type) and issubclass(CoolingOperator, BaseOperator),
        "is an operator",
        "`CoolingOperator` should be a subclass of `BaseOperator`.",
    )
    station, minutes = t.random.choice(t.weather.stations)["id"], t.random.randint(70, 200)
    first, second = t.random.randint(-20, -3) / 2, t.random.randint(3, 20) / 2
    waits, reading, wait = [], t.weather.reading, DateTimeTrigger.run
    t.weather.reading = lambda id, *date: (
        reading(id, *date) | {"temp_c": (second if waits else first) if id == station else 0.0}
    )

    async def at_once(trigger):
        now = datetime.now(UTC)
        waits.append(((trigger.moment - now).total_seconds() / 60, len(t.wire)))
        async for event in wait(DateTimeTrigger(now - timedelta(seconds=1), end_from_trigger=trigger.end_from_trigger)):
            yield event

    limits, deferred = [], TaskDeferred.__init__

    def noted(deferral, **arguments):
        deferred(deferral, **arguments)
        limit = deferral.timeout
        limits.append(limit.total_seconds() if isinstance(limit, timedelta) else limit)

    dag, _ = t.dag(lambda: CoolingOperator(task_id="cooling", station=station, wait=timedelta(minutes=minutes)))
    t.expect(
        not t.wire,
        "reads at run time",
        "The constructor sent a request, and it runs on every parse. Take the first reading in `execute`.",
    )
    with patch.object(DateTimeTrigger, "run", at_once), patch.object(TaskDeferred, "__init__", noted):
        run = t.run(dag)
    error = run.tasks["cooling"].exception
    if waits and isinstance(error, AttributeError) and isinstance(error.obj, CoolingOperator):
        t.fail(
            "carries the first reading",
            f"On resuming, the operator had no `{error.name}`. It is a new object: values from `execute` must travel "
            "in `defer`'s `kwargs`, and `method_name` must name one of its methods.",
        )
    task = t.succeeded(run)
    t.expect(waits, "defers", "The task never deferred to a time trigger, so it would hold its slot for any wait.")
    waited = sum(length for length, _ in waits)
    t.expect(
        abs(waited - minutes) < 2, "waits as told", f"`wait` was {minutes} minutes, and it deferred for {waited:.0f}."
    )
    for (length, _), limit in zip(waits, limits, strict=False):
        if limit and limit <= 60 * min(minutes, math.ceil(length)):
            t.fail(
                "has time to wait",
                f"The trigger waits {length:.0f} minutes, and `defer`'s `timeout` is {limit / 60:g}, so the task could "
                "time out before the event. Make the `timeout` longer, or leave it out.",
            )
    t.expect(waits[0][1], "reads before", "No reading was taken before the wait. Take one in `execute`.")
    t.expect(
        len(t.wire) > waits[-1][1],
        "reads after",
        "No reading was taken after the wait. Lines after `self.defer` never run: the task resumes in `method_name`.",
    )
    t.expect(
        task.value == first - second,
        "returns the fall",
        f"{station} went from {first} to {second}, a fall of {first - second}. The XCom is `{task.value!r:.80}`.",
    )


exercise = Exercise(
    id="cooling-operator",
    title="How fast is it cooling?",
    name="CoolingOperator",
    text="""
        A fast fall in temperature means ice. Write `CoolingOperator(task_id=..., station=..., wait=...)`, where `wait`
        is a `timedelta`. When its task runs, it:

        1. Reads the station's `temp_c` from `v1/readings?station=...`, on the `weather` connection.
        2. Defers for `wait`, to Airflow's `TimeDeltaTrigger(wait)` or its parent class `DateTimeTrigger`.
        3. Reads the temperature again, and returns how far it fell: from 3.0 to -1.5 is `4.5`, and a rise is
           negative.

        The constructor sends no request. If you give `defer` a `timeout`, it must be longer than the wait.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
        from airflow.sdk import BaseOperator


        class CoolingOperator(BaseOperator):
            def __init__(self, *, station, wait, **kwargs):
                super().__init__(**kwargs)
                self.station = station
                self.wait = wait

            def execute(self, context):
                raise NotImplementedError
    """,
    hints=(
        "You need two methods, one for each side of the wait. Which value from the first does the second need?",
        'Give `self.defer` the argument `kwargs={"before": ...}`, and resume in a method that takes `context`, `event` '
        "and `before`. Both methods run on a worker, so an ordinary `HttpHook` is fine.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
        from airflow.sdk import BaseOperator


        class CoolingOperator(BaseOperator):
            def __init__(self, *, station, wait, **kwargs):
                super().__init__(**kwargs)
                self.station = station
                self.wait = wait

            def execute(self, context):
                self.defer(
                    trigger=TimeDeltaTrigger(self.wait),
                    method_name="execute_complete",
                    kwargs={"before": self._temperature()},
                )

            def execute_complete(self, context, event, before):
                return before - self._temperature()

            def _temperature(self):
                hook, query = HttpHook("GET", "weather"), {"station": self.station}
                return hook.run("v1/readings", query, extra_options={"timeout": 10}).json()["temp_c"]
    """,
    why="""
        `station` is still there on resuming, because the constructor sets it and runs again. The first reading exists
        only at run time, so it travels in `kwargs`. You wrote no async code: when a ready-made trigger fits, deferring
        is only a matter of cutting `execute` in two. This wait always ends, so it can do without a `timeout`.
    """,
    check=check,
    right=[
        Right(change={"kwargs={": "timeout=self.wait * 2, kwargs={"}),
        Right(
            change={
                "        self.defer(": '        context["ti"].xcom_push("before", self._temperature())\n'
                "        self.defer(",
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
                "def execute(self, context):": "def execute(self, context, event=None, before=None):\n"
                "        if event:\n            return before - self._temperature()",
                '"execute_complete"': '"execute"',
            }
        ),
    ],
    wrong=[
        Wrong(
            "It is a new object",
            change={
                "        self.defer(": "        self.before = self._temperature()\n        self.defer(",
                'kwargs={"before": self._temperature()},': "",
                "event, before)": "event)",
                "return before": "return self.before",
            },
        ),
        Wrong(
            "never deferred",
            change={
                "        self.defer(": "        import time\n        before = self._temperature()\n"
                "        time.sleep(self.wait.total_seconds())\n        return before - self._temperature()\n"
                "        self.defer("
            },
        ),
        Wrong("a fall of", change={"before - self._temperature()": "self._temperature() - before"}),
        Wrong("a fall of", change={"before - self._temperature()": "abs(before - self._temperature())"}),
        Wrong("could time out", change={"kwargs={": "timeout=self.wait, kwargs={"}),
        Wrong("after the wait", change={"before - self._temperature()": "before"}),
        Wrong("constructor sent a request", change={"self.wait = wait": "self.wait, _ = wait, self._temperature()"}),
        Wrong("unexpected keyword argument 'event'", change={"context, event, before": "context, before"}),
    ],
)
