import re
from datetime import timedelta

from airflow.providers.standard.operators.python import PythonOperator
from airflow.providers.standard.sensors.external_task import ExternalTaskSensor
from airflow.sdk import DAG

from .. import _sensors

NAME = "vans_sensor"

UNFINISHED = ("scheduled", "queued", "running", "restarting", "up_for_retry", "up_for_reschedule", "deferred")


def their_run(t, day, broken):
    """Run the night shift's DAG on the evening before `day`, with one of its tasks failing."""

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
    def look(day):
        t.fresh()
        dag, sensor = _sensors.build(t, vans_sensor, ExternalTaskSensor, schedule="0 5 * * *")
        sensor.retries = 0
        task = _sensors.poke_once(t, dag, sensor, logical_date=f"{day}T05:00")
        if task.exception and not (_sensors.timed_out(task) or type(task.exception).__name__.startswith("External")):
            raise task.exception
        return sensor, task

    _sensors.build(t, vans_sensor, ExternalTaskSensor)  # an unfinished answer need not wait for their run
    day = t.day().replace(day=1)  # so that the evening before is in another month
    their_run(t, day, broken="tidy")
    sensor, task = look(day)
    t.expect(
        sensor.external_dag_id == "night_shift",
        "looks in the DAG night_shift",
        f"Your sensor looks in the DAG `{sensor.external_dag_id}`, and theirs is `night_shift`.",
    )
    if task.state != "success":
        watched = ", ".join(sensor.external_task_ids or ["the whole run"])
        if watched != "load_vans":
            t.fail(
                "watches load_vans",
                f"`load_vans` succeeded and `tidy` failed, and your sensor did not succeed. It watches {watched}: "
                "name only `load_vans`.",
            )
        dates = re.findall(r"\d{4}-\d\d-\d\dT\d\d:\d\d", " ".join(task.log))
        wanted = f"{day - timedelta(days=1)}T22:30"
        if dates and set(dates) != {wanted}:
            t.fail(
                "finds last night's run",
                f"In your run of {day}T05:00, the sensor poked for {', '.join(dict.fromkeys(dates))}, and their run is "
                f"{wanted}. `execution_delta` is your logical date minus theirs.",
            )
        t.fail("finds last night's run", f"`load_vans` had succeeded, and your sensor ended as `{task.state}`.")

    _, task = look(day + timedelta(days=1))
    t.expect(
        _sensors.still_waiting(task),
        "waits while the run does not exist",
        f"Last night's run did not exist yet, only an older one, and your sensor ended as `{task.state}` without "
        "waiting.",
    )

    for days, broken, state in ((2, "load_vans", "failed"), (3, "unload", "upstream_failed")):
        their_run(t, day + timedelta(days=days), broken)
        _, task = look(day + timedelta(days=days))
        story = f"`{broken}` raised, so `load_vans` was in the state `{state}`"
        if _sensors.timed_out(task):
            t.fail(
                "fails when load_vans cannot succeed",
                f"{story}, and your sensor went on waiting. That state belongs in `failed_states`.",
            )
        t.expect(
            task.state == "failed",
            "fails when load_vans cannot succeed",
            f"{story}, and your sensor ended as `{task.state}`. It should fail, so that somebody is told.",
        )
    others = [str(getattr(state, "value", state)) for state in sensor.allowed_states if state != "success"]
    if others:
        t.fail(
            "accepts only a success",
            f"`allowed_states` also has `{others}`, so the sensor could succeed with the vans not loaded. "
            "Leave it at its default, which is only `success`.",
        )
    for state in UNFINISHED:
        if state in sensor.failed_states:
            t.fail(
                "keeps waiting for an unfinished task",
                f"`failed_states` has `{state}`, and a task in that state may yet succeed. Keep waiting for it.",
            )
