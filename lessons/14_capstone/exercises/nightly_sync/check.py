import os
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from airflow.sdk import DAG, BaseSensorOperator

from hooklab.checking import expect
from hooklab.sandbox.internals import inside

from .._plan import is_query

NAME = "nightly_dag"


def is_daily(dag):
    times = [run.run_after for run in inside.scheduled_runs(dag, datetime(2026, 1, 5, tzinfo=UTC), 9)]
    if len(times) < 9:
        return False
    return all(abs((later - earlier).total_seconds() - 86400) <= 3600 for earlier, later in pairwise(times))


def check(t, nightly_dag):
    source, calls = t.notion.add_source(t.word()), []
    os.environ["AIRFLOW_VAR_TRACKING_PLAN_ID"] = source.id
    for status in ("Draft", "Retired"):
        t.notion.add_row(source, {"Event": t.word(), "Status": status})

    def queries():
        return sum(is_query(sent.request) for sent in t.wire)

    def approving(request, original):
        if is_query(request) and queries() == 2:  # the third look finds one
            t.notion.add_row(source, {"Event": t.word(), "Status": "Approved"})
        return original(request)

    def sync(data_source_id):
        calls.append((data_source_id, queries()))
        if len(calls) == 1:
            raise ConnectionError("Amplitude is down.")
        return {"unchanged": 1}

    t.intercept("notion", approving)
    dag = nightly_dag(sync)
    t.expect(isinstance(dag, DAG), "returns a DAG", f"You returned `{dag!r:.60}`. Return the DAG.")
    if calls:
        t.fail("does nothing at parse time", "You called `sync` while building the DAG. Call it inside a task.")
    expect.nothing_at_parse_time(t, "Building the DAG", "Leave the Variable and the plan to run time.")
    t.expect(is_daily(dag), "runs daily", f"The DAG's schedule is `{dag.schedule!r:.60}`. It should run once a day.")
    t.expect(
        dag.max_active_runs == 1,
        "allows one run at a time",
        f"Airflow would allow {dag.max_active_runs} runs of this DAG at once. Allow one.",
    )
    sensors = [task for task in dag.tasks if isinstance(task, BaseSensorOperator)]
    t.expect(sensors, "has a sensor", "The DAG has no sensor. It should wait for an Approved row first.")
    for sensor in sensors:
        t.expect(
            sensor.timeout <= 6 * 3600,
            "limits the sensor's wait",
            f"The sensor would wait for `{timedelta(seconds=sensor.timeout)}`, and keep later runs from starting. "
            "Give it a `timeout` of six hours or less.",
        )
        sensor.poke_interval, sensor.exponential_backoff = 0.01, False

    run = t.run(dag)
    if not calls:
        t.succeeded(run)
        t.fail("calls the sync from one task", "The run ended, and no task had called `sync`.")
    t.expect(
        all(given == source.id for given, _ in calls),
        "passes the plan's id",
        f"`sync` was given `{calls[0][0]!r:.70}`. It needs the value of the Variable `tracking_plan_id`."
        + (
            " A Jinja expression is rendered in a task's arguments, and not in its body."
            if "{{" in str(calls[0][0])
            else ""
        ),
    )
    t.expect(
        calls[0][1] >= 3,
        "waits for approval",
        "`sync` was called while the plan had only a Draft and a Retired row. Filter on Approved, and put the "
        "sensor upstream of the sync.",
    )
    t.expect(
        any(turn.state in ("deferred", "up_for_reschedule") for s in sensors for turn in run.tasks[s.task_id].turns),
        "frees the worker slot",
        "The sensor held its worker slot for the whole wait. Give it `deferrable=True`.",
    )
    retried = [dag.get_task(task.task_id) for task in run.tasks.values() if task.tries > 1]
    if not retried or len(calls) < 2:
        why = "Give its task `retries`." if run.state == "failed" else "Let the exception propagate."
        t.fail("retries a failed sync", f"`sync` raised once, and Airflow did not try the task again. {why}")
    t.succeeded(run)
    t.expect(
        len(calls) == 2,
        "calls the sync from one task",
        "`sync` was called again after it had succeeded. One task should call it, and each call of a `@task` function "
        "makes another task.",
    )
    t.expect(  # a quick sensor can finish first by luck
        any(sensor.task_id in task.get_flat_relative_ids(upstream=True) for task in retried for sensor in sensors),
        "waits for approval",
        "Nothing makes the task that calls `sync` wait for the sensor. Put the sensor upstream of the sync, with `>>`.",
    )
    t.expect(
        all(task.execution_timeout for task in retried),
        "has an execution_timeout",
        "Nothing limits how long the task that calls `sync` may take. Give it an `execution_timeout`.",
    )
