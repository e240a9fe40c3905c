import os
from datetime import timedelta
from itertools import pairwise

from hooklab.checking import Exercise, Right, Wrong

from ._plan import is_query


def is_daily(dag):
    import pendulum
    from airflow.serialization.encoders import coerce_to_core_timetable
    from airflow.timetables.base import TimeRestriction

    timetable, last, times = coerce_to_core_timetable(dag.timetable), None, []
    since = TimeRestriction(earliest=pendulum.datetime(2026, 1, 5), latest=None, catchup=True)
    for _ in range(9):
        if not (info := timetable.next_dagrun_info(last_automated_data_interval=last, restriction=since)):
            return False
        last = info.data_interval
        times.append(info.run_after)
    return all(abs((later - earlier).total_seconds() - 86400) <= 3600 for earlier, later in pairwise(times))


def check(t, nightly_dag):
    from airflow.sdk import DAG, BaseSensorOperator

    source, calls, answer = t.notion.add_source(t.word()), [], t.notion.answer
    os.environ["AIRFLOW_VAR_TRACKING_PLAN_ID"] = source.id
    for status in ("Draft", "Retired"):
        t.notion.add_row(source, {"Event": t.word(), "Status": status})

    def queries():
        return sum(is_query(sent.request) for sent in t.wire)

    def approving(request):
        if is_query(request) and queries() == 2:  # the third look finds one
            t.notion.add_row(source, {"Event": t.word(), "Status": "Approved"})
        return answer(request)

    def sync(data_source_id):
        calls.append((data_source_id, queries()))
        if len(calls) == 1:
            raise ConnectionError("Amplitude is down.")
        return {"unchanged": 1}

    t.notion.answer = approving
    dag = nightly_dag(sync)
    t.expect(isinstance(dag, DAG), "returns a DAG", f"You returned `{dag!r:.60}`. Return the DAG.")
    t.expect(not calls, "parses quietly", "You called `sync` while building the DAG. Call it inside a task.")
    t.expect(
        not t.lookups and not t.wire,
        "parses quietly",
        "Building the DAG looked something up, which would happen at every parse. Leave the Variable to run time.",
    )
    t.expect(is_daily(dag), "runs daily", f"The DAG's schedule is `{dag.schedule!r:.60}`. It should run once a day.")
    t.expect(
        dag.max_active_runs == 1,
        "runs one at a time",
        f"Airflow would allow {dag.max_active_runs} runs of this DAG at once. Allow one.",
    )
    sensors = [task for task in dag.tasks if isinstance(task, BaseSensorOperator)]
    t.expect(sensors, "has a sensor", "The DAG has no sensor. It should wait for an Approved row first.")
    for sensor in sensors:
        t.expect(
            sensor.timeout <= 6 * 3600,
            "gives up waiting",
            f"The sensor would wait for `{timedelta(seconds=sensor.timeout)}`, and keep later runs from starting. "
            "Give it a `timeout` of six hours or less.",
        )
        sensor.poke_interval, sensor.exponential_backoff = 0.01, False

    run = t.run(dag)
    if not calls:
        t.succeeded(run)
        t.fail("calls the sync", "The run ended, and no task had called `sync`.")
    t.expect(
        all(given == source.id for given, _ in calls),
        "passes the id",
        f"`sync` was given `{calls[0][0]!r:.70}`. It needs the value of the Variable `tracking_plan_id`."
        + (" A template is rendered in a task's arguments, and not in its body." if "{{" in str(calls[0][0]) else ""),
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
        "The sensor held its worker slot for the whole wait. Make it defer or reschedule.",
    )
    retried = [dag.get_task(task.task_id) for task in run.tasks.values() if task.tries > 1]
    if not retried or len(calls) < 2:
        why = "Give its task `retries`." if run.state == "failed" else "Let the exception fail the try."
        t.fail("retries", f"`sync` raised once, and Airflow did not try the task again. {why}")
    t.succeeded(run)
    t.expect(  # a quick sensor can finish first by luck
        any(sensor.task_id in task.get_flat_relative_ids(upstream=True) for task in retried for sensor in sensors),
        "waits for approval",
        "Nothing makes the task that calls `sync` wait for the sensor. Put the sensor upstream of the sync, with `>>`.",
    )
    t.expect(
        all(task.execution_timeout for task in retried),
        "limits a try",
        "Nothing limits how long the task that calls `sync` may take. Give it an `execution_timeout`.",
    )


PLAN_ID = '"{{ var.value.tracking_plan_id }}"'

exercise = Exercise(
    id="nightly-sync",
    title="Every night, unattended",
    name="nightly_dag",
    text="""
        Write `nightly_dag(sync)`, which builds and returns a DAG. `sync` is a function like the last exercise's. The
        check passes in its own, so you can do this exercise without that one.

        - The DAG runs once a day, and never has two runs going at once.
        - The plan's data source id is in the Variable `tracking_plan_id`. Nothing is looked up at parse time.
        - First a sensor, such as `NotionRowSensor` on the connection `notion`, waits for a row whose `Status` is
          Approved. It frees its worker slot while it waits, and has a `timeout` of six hours or less. The check
          shortens its `poke_interval`.
        - Then one task calls `sync` with the id. It has an `execution_timeout`, and if `sync` raises, Airflow
          tries it again.
    """,
    starter="""
        from datetime import timedelta

        from airflow.sdk import DAG, task

        from hooklab_provider.sensors.notion import NotionRowSensor


        def nightly_dag(sync):
            raise NotImplementedError
    """,
    hints=(
        "Each rule is an argument or two. Decide for each whether it belongs to the DAG, the sensor or the task. "
        "Which of their arguments are rendered at run time?",
        f"Pass `{PLAN_ID}` both as the sensor's `data_source_id` and as the argument of a `@task`. The filter is "
        '`{"property": "Status", "status": {"equals": "Approved"}}`. Join the two tasks with `>>`.',
    ),
    solution="""
        from datetime import timedelta

        from airflow.sdk import DAG, task

        from hooklab_provider.sensors.notion import NotionRowSensor


        def nightly_dag(sync):
            plan_id = "{{ var.value.tracking_plan_id }}"
            with DAG("nightly_sync", schedule="0 2 * * *", max_active_runs=1) as dag:
                approval = NotionRowSensor(
                    task_id="wait_for_approval",
                    http_conn_id="notion",
                    data_source_id=plan_id,
                    filter={"property": "Status", "status": {"equals": "Approved"}},
                    deferrable=True,
                    timeout=timedelta(hours=2),
                )

                @task(retries=3, execution_timeout=timedelta(minutes=30))
                def sync_plan(data_source_id):
                    return sync(data_source_id)

                approval >> sync_plan(plan_id)
            return dag
    """,
    why="""
        The DAG says only when to run, and how often to try. `retries` is safe because the sync is safe to repeat.
        With one run at a time, a run that hangs would block every later night, so both tasks have a time limit.
        The template is plain text at parse time, and becomes the Variable's value just before each task starts.
    """,
    check=check,
    right=[
        Right(change={"deferrable=True": 'mode="reschedule"', '"0 2 * * *"': "timedelta(days=1)"}),
        Right(
            code="""
            from datetime import datetime, timedelta

            from airflow.providers.standard.operators.python import PythonOperator
            from airflow.sdk import CronDataIntervalTimetable, Variable, dag, task

            from hooklab_provider.hooks.notion import NotionHook
            from hooklab_provider.notion_values import plain_values

            def nightly_dag(sync):
                @dag(
                    schedule=CronDataIntervalTimetable("@daily", timezone="Europe/Oslo"),
                    start_date=datetime(2026, 1, 1),
                    max_active_runs=1,
                    default_args={"retries": 1, "execution_timeout": timedelta(hours=1)},
                )
                def nightly():
                    @task.sensor(mode="reschedule", poke_interval=300, timeout=6 * 3600)
                    def approved():
                        rows = NotionHook("notion").iter_rows(Variable.get("tracking_plan_id"))
                        return any(plain_values(row)["Status"] == "Approved" for row in rows)

                    plan_id = {"data_source_id": "{{ var.value.tracking_plan_id }}"}
                    approved() >> PythonOperator(task_id="copy", python_callable=sync, op_kwargs=plan_id)

                return nightly()
            """
        ),
    ],
    wrong=[
        Wrong(
            "at every parse", change={PLAN_ID: 'Variable.get("tracking_plan_id")', "DAG, task": "DAG, Variable, task"}
        ),
        Wrong("once a day", change={'"0 2 * * *"': '"* 2 * * *"'}),
        Wrong("Allow one", change={", max_active_runs=1": ""}),
        Wrong("six hours or less", change={"timeout=timedelta(hours=2),": ""}),
        Wrong("It needs the value of the Variable", change={"sync(data_source_id)": "sync(plan_id)"}),
        Wrong("upstream of the sync", change={"approval >> ": ""}),
        Wrong("upstream of the sync", change={'"equals": "Approved"': '"does_not_equal": "Draft"'}),
        Wrong(
            "upstream of the sync",
            change={"approval >> ": "", "deferrable=True": 'mode="reschedule"', "wait_for_approval": "a_wait"},
        ),
        Wrong("held its worker slot", change={"deferrable=True,": ""}),
        Wrong("Give its task `retries`", change={"retries=3, ": ""}),
        Wrong("`execution_timeout`", change={", execution_timeout=timedelta(minutes=30)": ""}),
    ],
)
