from datetime import UTC, datetime, timedelta

import pendulum
from croniter import croniter

from .. import _dags

NAME = "frost_dag"


def check_schedule(t, dag):
    expression = getattr(dag.timetable, "expression", None)
    t.expect(expression, "has the schedule", "Your DAG has no cron expression as its `schedule`.")
    zone, start = dag.timetable.timezone, datetime(2026, 10, 1, tzinfo=UTC)
    zone = pendulum.timezone(zone) if isinstance(zone, str) else zone
    t.expect(
        croniter.is_valid(expression),
        "has the schedule",
        f"`{expression}` is not a valid cron expression. It has five fields. The minute comes first, then the hour.",
    )
    times = croniter(expression, start.astimezone(zone))
    for day in range(366):
        t.expect(
            times.get_next(datetime) == start + timedelta(days=day, hours=4, minutes=30),
            "has the schedule",
            f"`{expression}` in {zone} is not 04:30 UTC every day. Check the time zone, and the fields: minute, hour, "
            "day of the month, month, day of the week.",
        )


def scenario(t, frost_dag, temp):
    _dags.fresh(t)
    station = t.station(temp_c=temp)["id"]
    return station, _dags.parse(t, frost_dag, station, task_ids=["fetch"])


def ordered(t):
    return [report["station"] for report in t.weather.reports.values()]


def check(t, frost_dag):
    frost = -0.1
    station, dag = scenario(t, frost_dag, frost)
    check_schedule(t, dag)
    fetch = dag.get_task("fetch")
    t.expect(
        fetch.retries == 2,
        "gives fetch three tries",
        f"`fetch` has `retries={fetch.retries}`. Three tries are the first one and two retries.",
    )
    t.expect(
        fetch.retry_delay == timedelta(minutes=1),
        "pauses between tries",
        f"`fetch` has a `retry_delay` of {fetch.retry_delay}, and should pause for one minute.",
    )
    t.expect(
        not fetch.retry_exponential_backoff,
        "pauses between tries",
        "`retry_exponential_backoff` makes the pauses of `fetch` grow. Each should be one minute.",
    )
    statuses = (503, 400)
    for status in statuses:
        t.weather.fail_next(status, only="GET /v1/readings")
    run = _dags.run(t, dag)
    for turn, status in enumerate(statuses, start=1):
        t.expect(
            run.tasks["fetch"].tries > turn or run.tasks["fetch"].state != "success",
            "retries the reading",
            f"The request for the reading got a {status}, and `fetch` still succeeded on try {turn}. Airflow "
            "retries only a task that raises.",
        )
    _dags.succeeded(t, run)
    t.expect(
        any(sent.request.query.get("station") == station for sent in t.wire),
        "asks about the given station",
        f"The run never asked for the reading of `{station}`, the station that your function was given.",
    )
    t.expect(
        any(sent.request.method == "POST" for sent in t.wire),
        "orders one report",
        f"At {frost} °C, the run sent no POST. A task must send it; an operator that is made inside another task's "
        f"body does not run. And is {frost} below 0 in your comparison?",
    )
    t.expect(
        ordered(t) == [station],
        "orders one report",
        f"At {frost} °C, the run should order one report, for `{station}`. It ordered `{ordered(t)}`.",
    )

    for temp in (0.0, t.random.randint(1, 150) / 10):
        _, dag = scenario(t, frost_dag, temp)
        _dags.succeeded(t, _dags.run(t, dag))
        t.expect(
            not ordered(t), "orders only in frost", f"The run ordered a report at {temp} °C, which is not below 0."
        )

    for status in (503, 429):
        _, dag = scenario(t, frost_dag, -t.random.randint(10, 200) / 10)
        t.weather.fail_next(status, lands=True, only="POST")
        run = _dags.run(t, dag)
        t.expect(ordered(t), "orders one report", "In a hard frost, the run ordered no report.")
        t.expect(
            len(ordered(t)) == 1,
            "never repeats the order",
            f"The service took the order but returned {status}, and your DAG sent it again: {len(ordered(t))} reports "
            "to pay for. The POST needs a task of its own, with no retries.",
        )
        t.expect(
            run.state == "failed",
            "fails on an error status code",
            f"The order got a {status}, and the run still succeeded, so nobody would know. Let that task raise.",
        )
