import re
from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from . import _sensors


def their_run(t, day, broken):
    """Run the night shift's DAG on the evening before `day`, with one of its tasks failing."""
    from airflow.providers.standard.operators.python import PythonOperator
    from airflow.sdk import DAG

    def work(name):
        if name == broken:
            raise RuntimeError(f"{name} broke")

    with DAG("night_shift", schedule="30 22 * * *") as dag:
        unload, load, tidy = (
            PythonOperator(task_id=name, python_callable=work, op_args=[name], retries=0)
            for name in ("unload", "load_vans", "tidy")
        )
        unload >> load >> tidy
    t.run(dag, logical_date=f"{day - timedelta(days=1)}T22:30")


def check(t, vans_sensor):
    from airflow.providers.standard.sensors.external_task import ExternalTaskSensor

    def look(day):
        t.fresh()
        dag, sensor = _sensors.build(t, vans_sensor, ExternalTaskSensor, schedule="0 5 * * *")
        sensor.retries = 0
        task = _sensors.poke_once(t, dag, sensor, f"{day}T05:00")
        if task.exception and not (_sensors.timed_out(task) or type(task.exception).__name__.startswith("External")):
            raise task.exception
        return sensor, task

    _sensors.build(t, vans_sensor, ExternalTaskSensor)  # an unfinished answer need not wait for their run
    day = t.day()
    their_run(t, day, broken="tidy")
    sensor, task = look(day)
    t.expect(
        sensor.external_dag_id == "night_shift",
        "names their task",
        f"Your sensor looks in the DAG `{sensor.external_dag_id}`, and theirs is `night_shift`.",
    )
    if task.state != "success":
        watched = ", ".join(sensor.external_task_ids or ["the whole run"])
        t.expect(
            watched == "load_vans",
            "names their task",
            f"`load_vans` succeeded and `tidy` failed, and your sensor did not succeed. It watches {watched}: "
            "name only `load_vans`.",
        )
        dates = re.findall(r"\d{4}-\d\d-\d\dT\d\d:\d\d", " ".join(task.log))
        wanted = f"{day - timedelta(days=1)}T22:30"
        t.expect(
            not dates or set(dates) == {wanted},
            "finds their run",
            f"In your run of {day}T05:00, the sensor poked for {', '.join(dict.fromkeys(dates))}, and their run is "
            f"{wanted}. `execution_delta` is your logical date minus theirs.",
        )
        t.fail("finds their run", f"`load_vans` had succeeded, and your sensor ended as `{task.state}`.")

    _, task = look(day + timedelta(days=1))
    t.expect(
        _sensors.still_waiting(task),
        "waits for their run",
        f"Last night's run did not exist yet, only an older one, and your sensor ended as `{task.state}` without "
        "waiting.",
    )

    for days, broken, state in ((2, "load_vans", "failed"), (3, "unload", "upstream_failed")):
        their_run(t, day + timedelta(days=days), broken)
        _, task = look(day + timedelta(days=days))
        story = f"`{broken}` raised, so `load_vans` was in the state `{state}`"
        t.expect(
            not _sensors.timed_out(task),
            "fails when theirs cannot succeed",
            f"{story}, and your sensor went on waiting. That state belongs in `failed_states`.",
        )
        t.expect(
            task.state == "failed",
            "fails when theirs cannot succeed",
            f"{story}, and your sensor ended as `{task.state}`. It should fail, so that somebody is told.",
        )
    others = [str(getattr(state, "value", state)) for state in sensor.allowed_states if state != "success"]
    t.expect(
        not others,
        "waits for a success",
        f"`allowed_states` also has `{others}`, so the sensor could succeed with the vans not loaded. Leave it at its "
        "default, which is only `success`.",
    )


exercise = Exercise(
    id="night-shift",
    title="Wait for the night shift",
    name="vans_sensor",
    text="""
        The DAG `night_shift` runs at 22:30 every day, with the tasks `unload >> load_vans >> tidy`. Yours runs at
        05:00. Both are in UTC, and each run's logical date is its scheduled time.

        Write `vans_sensor`. It is called inside your DAG, and returns one `ExternalTaskSensor`. Nothing is looked up at
        parse time.

        - It waits for `load_vans` to succeed in the previous evening's run, whatever becomes of `tidy`.
        - If `load_vans` has failed, or cannot start because `unload` has, the sensor fails without waiting any longer.

        The mode and the times are yours to choose: the check allows one poke.
    """,
    starter="""
        from datetime import timedelta

        from airflow.providers.standard.sensors.external_task import ExternalTaskSensor


        def vans_sensor():
            raise NotImplementedError
    """,
    hints=(
        "How long is it from 22:30 to 05:00? And what state does a task get when the one before it fails?",
        "`execution_delta` is positive for a run that came earlier. `failed_states` is a list of texts, and needs both "
        '`"failed"` and `"upstream_failed"`.',
    ),
    solution="""
        from datetime import timedelta

        from airflow.providers.standard.sensors.external_task import ExternalTaskSensor


        def vans_sensor():
            return ExternalTaskSensor(
                task_id="vans_loaded",
                external_dag_id="night_shift",
                external_task_id="load_vans",
                execution_delta=timedelta(hours=6, minutes=30),
                failed_states=["failed", "upstream_failed"],
                mode="reschedule",
                poke_interval=300,
                timeout=2 * 3600,
            )
    """,
    why="""
        A task that never started has not `failed`, so the list needs `upstream_failed` too. The delta ties you to both
        schedules: if either team moves theirs, or you start a run by hand at another time, the sensor looks for a run
        that does not exist. The timeout is what tells you. `execution_date_fn` takes a function from your logical
        date to theirs, for when a fixed delta will not do.
    """,
    check=check,
    right=[
        Right(change={'external_task_id="load_vans"': 'external_task_ids=["load_vans"], retries=1'}),
        Right(
            change={
                "execution_delta=timedelta(hours=6, minutes=30)": "execution_date_fn=lambda date: "
                "(date - timedelta(days=1)).replace(hour=22, minute=30)"
            }
        ),
    ],
    wrong=[
        Wrong("your logical date minus theirs", change={"execution_delta=timedelta(hours=6, minutes=30),": ""}),
        Wrong("your logical date minus theirs", change={"=timedelta(": "=-timedelta("}),
        Wrong("your logical date minus theirs", change={"hours=6, minutes=30": "days=1"}),
        Wrong("the whole run", change={'external_task_id="load_vans",': "", ', "upstream_failed"': ""}),
        Wrong("state `failed`, and your sensor went on", change={'failed_states=["failed", "upstream_failed"],': ""}),
        Wrong("state `upstream_failed`", change={', "upstream_failed"': ""}),
        Wrong("vans not loaded", change={"mode=": 'allowed_states=["success", "skipped"], mode='}),
        Wrong("somebody is told", change={"mode=": "soft_fail=True, mode="}),
        Wrong("ended as `success`", change={'"load_vans"': '"unload"'}),
    ],
)
