"""What this lesson's checks share."""

from datetime import timedelta

from hooklab.checking import expect


def build(t, factory, kind, **dag_arguments):
    """Call the learner's function in a new DAG. Returns the DAG and its one sensor."""
    dag, sensor = t.dag(factory, **dag_arguments)
    got = "`None`" if sensor is None else f"a `{type(sensor).__name__}`"
    t.expect(isinstance(sensor, kind), "returns the sensor", f"You returned {got}. Return the `{kind.__name__}`.")
    if len(dag.tasks) != 1:
        t.fail("returns the sensor", f"You made the tasks `{dag.task_ids}`. Make only the sensor.")
    expect_quiet(t)
    return dag, sensor


def expect_quiet(t):
    expect.nothing_at_parse_time(t, "Making the sensor", "Leave that to the poke.")


def dated(day):
    """The options for a run on this logical date, whose interval and `run_after` fall on other days."""
    return {"logical_date": str(day), "data_interval": (str(day - timedelta(days=2)), str(day + timedelta(days=2)))}


def poke_once(t, dag, sensor, **when):
    """Run the sensor with time for a single poke."""
    sensor.timeout, sensor.deferrable = 0, False
    return t.run(dag, **when).tasks[sensor.task_id]


def timed_out(task):
    return type(task.exception).__name__ == "AirflowSensorTimeout"


def still_waiting(task):
    return timed_out(task) or task.state == "skipped"


def expect_request_timeouts(t):
    expect.timeouts(t, "The sensor's `timeout` is read only between pokes, so each request needs a timeout of its own.")


def expect_raises_on_other_errors(t, sensor, context):
    """Poke directly, which is quick, with error status codes that do not mean "not yet"."""
    for status in (400, 403, 405, 408, 409, 410, 422, 425, 501, 505):
        t.weather.recover()
        t.weather.fail_next(status, times=None)
        _, error = t.attempt(lambda: sensor.poke(context))
        t.expect(
            error,
            "fails on other errors",
            f'The service returned {status}, and `poke` did not raise. Only the listed status codes mean "not yet".',
        )
