from datetime import UTC, datetime, timedelta

import pendulum
from croniter import croniter

from hooklab.checking import Exercise, Right, Wrong

from . import _dags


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
    frost = -t.random.randint(1, 9) / 10
    station, dag = scenario(t, frost_dag, frost)
    check_schedule(t, dag)
    fetch = dag.get_task("fetch")
    t.expect(
        fetch.retries == 2,
        "has three tries",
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
    t.weather.fail_next(503, times=2, only="GET /v1/readings")
    run = _dags.run(t, dag)
    t.expect(
        run.tasks["fetch"].tries > 1 or run.tasks["fetch"].state != "success",
        "retries the reading",
        "The reading was answered with 503, and `fetch` succeeded on its first try. Airflow retries only a task "
        "that raises.",
    )
    _dags.succeeded(t, run)
    t.expect(
        any(sent.request.query.get("station") == station for sent in t.wire),
        "uses the argument",
        f"The run never asked for the reading of `{station}`, the station that your function was given.",
    )
    t.expect(
        any(sent.request.method == "POST" for sent in t.wire),
        "orders one report",
        f"At {frost} °C, the run sent no POST. A task must send it; an operator that is made inside another task's "
        "body does not run.",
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

    _, dag = scenario(t, frost_dag, -t.random.randint(10, 200) / 10)
    t.weather.fail_next(503, lands=True, only="POST")
    run = _dags.run(t, dag)
    t.expect(ordered(t), "orders one report", "In a hard frost, the run ordered no report.")
    t.expect(
        len(ordered(t)) == 1,
        "never repeats the order",
        f"The service took the order but answered 503, and your DAG sent it again: {len(ordered(t))} reports to pay "
        "for. The POST needs a task of its own, with no retries.",
    )
    t.expect(
        run.state == "failed",
        "fails on an error",
        "The order was answered with 503, and the run still succeeded, so nobody would know. Let that task raise.",
    )


exercise = Exercise(
    id="frost-watch",
    title="The five o'clock job, without the alarm clock",
    name="frost_dag",
    text="""
        On frosty mornings, the depot wants a full weather report waiting at five. Write `frost_dag`, which takes a
        station id and returns a DAG. Make the calls in any way you like, with the `weather` connection or with
        `WEATHER_TOKEN` read inside a task.

        - Its schedule is a cron expression for 04:30 UTC every day. Building it sends no request.
        - A task called `fetch` gets the station's reading. An error status fails that try, and Airflow gives it
          three tries in all, one minute apart.
        - If `temp_c` is below 0, the run orders one report: a POST to `v1/reports` with the JSON body
          `{"station": "<its id>"}`. Otherwise it orders none, and still succeeds.
        - Reports cost money, and an order that got an error may have gone through. Never send it again: let the run
          fail.
    """,
    starter="""
        import os
        from datetime import timedelta

        import requests
        from airflow.providers.http.operators.http import HttpOperator
        from airflow.sdk import DAG, task


        def frost_dag(station):
            raise NotImplementedError
    """,
    hints=(
        "One call should be retried and the other must not be, and a retry repeats a whole task. How many tasks is "
        "that? And is the temperature, which your `if` needs, known at parse time or at run time?",
        "Give `fetch` its `retries` and `retry_delay`, and pass its result to a `@task` with no retries. In that "
        "task's body, test the temperature, call `requests.post(..., json=...)`, and then `raise_for_status()`.",
    ),
    solution="""
        import os
        from datetime import timedelta

        import requests
        from airflow.providers.http.operators.http import HttpOperator
        from airflow.sdk import DAG, task


        def frost_dag(station):
            @task(retries=0)
            def order(reading):
                if reading["temp_c"] < 0:
                    response = requests.post(
                        "https://api.weather.test/v1/reports",
                        json={"station": station},
                        headers={"Authorization": "Bearer " + os.environ["WEATHER_TOKEN"]},
                        timeout=10,
                    )
                    response.raise_for_status()

            with DAG("frost_watch", schedule="30 4 * * *") as dag:
                fetch = HttpOperator(
                    task_id="fetch",
                    http_conn_id="weather",
                    method="GET",
                    endpoint="v1/readings",
                    data={"station": station},
                    response_filter=lambda response: response.json(),
                    extra_options={"timeout": 10},
                    retries=2,
                    retry_delay=timedelta(minutes=1),
                )
                order(fetch.output)
            return dag
    """,
    why="""
        The GET is safe to repeat and the POST is not, so each has a task of its own, with its own `retries`.
        `retries=0` is the default, but an Airflow installation can change that default, so it is worth writing down.
        The `if` sits inside a task because the temperature exists only at run time. Notice that `order` had to spell
        out the address and the token, which `fetch` got from the connection. Lesson 03 mends that.
    """,
    check=check,
    right=[
        Right(change={'"30 4 * * *"': '"30 04 * * 0-6"', "timedelta(minutes=1)": "60"}),
        Right(
            code="""
            import json
            from datetime import datetime, timedelta

            from airflow.providers.http.hooks.http import HttpHook
            from airflow.providers.http.operators.http import HttpOperator
            from airflow.sdk import DAG, CronTriggerTimetable, task

            def frost_dag(station):
                @task(retries=2, retry_delay=timedelta(seconds=60))
                def fetch():
                    return HttpHook("GET", "weather").run("v1/readings", {"station": station}).json()["temp_c"]

                @task.short_circuit
                def frosty(temp):
                    return temp < 0

                schedule = CronTriggerTimetable("30 4 * * *", timezone="UTC")
                with DAG("frost", schedule=schedule, start_date=datetime(2026, 11, 1)) as dag:
                    frosty(fetch()) >> HttpOperator(
                        task_id="order", http_conn_id="weather", endpoint="v1/reports",
                        data=json.dumps({"station": station}), headers={"Content-Type": "application/json"})
                return dag
            """
        ),
    ],
    wrong=[
        Wrong("The minute comes first", change={"30 4 ": "4 30 "}),
        Wrong("no cron expression", change={', schedule="30 4 * * *"': ""}),
        Wrong("the first one and two retries", change={"retries=2": "retries=3"}),
        Wrong("pause for one minute", change={"minutes=1": "1"}),
        Wrong("returns text unless", change={"response_filter=lambda response: response.json(),": ""}),
        Wrong("not subscriptable", change={"order(fetch.output)": "fetch >> order(fetch)"}),
        Wrong("which is not below 0", change={"< 0": "<= 0"}),
        Wrong("sent it again", change={"retries=0": "retries=2"}),
        Wrong("nobody would know", change={"response.raise_for_status()": "pass"}),
        Wrong("never asked for", change={'data={"station": station}': 'data={"station": "OSL"}'}),
        Wrong("is not 04:30 UTC", change={"* * *": "* * 1-5"}),
        Wrong("Each should be one minute", change={"retries=2,": "retries=2, retry_exponential_backoff=2,"}),
        Wrong("sent no POST", change={"order(fetch.output)": "pass"}),
        Wrong("415", change={"json={": "data={"}),
    ],
)
