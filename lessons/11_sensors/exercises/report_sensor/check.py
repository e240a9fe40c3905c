from airflow.sdk import BaseSensorOperator

from hooklab.checking import expect

from .. import _sensors

NAME = "ReportSensor"

INTERVAL = 300


def wait(t, ReportSensor, *, polls=0, ends="done", faults=(), **options):
    """Run the sensor on a new report. A fault is a status code, or None for a dropped connection."""
    t.fresh()
    id, station = str(t.random.randint(100, 9999)), t.random.choice(t.weather.stations)["id"]
    t.weather.reports[id] = {"station": station, "polls": polls, "ends": ends}
    for status in faults:
        t.weather.fail_next(status) if status else t.weather.drop_next()
    fields = t.weather.connections["weather"]
    conn_id = t.connection(f"weather_{t.word()}", schema="https", host=t.host("weather"), **fields)
    options |= {"poke_interval": INTERVAL, "timeout": 24 * INTERVAL}
    dag, sensor = t.dag(
        lambda: ReportSensor(task_id="wait", report_id="{{ params.report }}", http_conn_id=conn_id, **options),
        params={"report": id},
    )
    _sensors.expect_quiet(t)
    for name, value in options.items():
        t.expect(
            getattr(sensor, name) == value,
            "takes sensor arguments",
            f"The sensor was given `{name}={value!r}` and lost it. Pass `**kwargs` on to `super().__init__`.",
        )
    task = t.run(dag).tasks["wait"]
    expect.its_connection(t, conn_id, "weather")
    for sent in t.wire:
        t.expect(
            "params.report" not in sent.request.url,
            "renders the id",
            "The template in `report_id` went out unrendered. List it in `template_fields`, and read it in `poke`.",
        )
        t.expect(
            (sent.request.method, sent.request.path) == ("GET", f"/v1/reports/{id}"),
            "asks for the report",
            f"The sensor sent `{sent.request.method} {sent.request.path}`, and should send `GET /v1/reports/{id}`.",
        )
    if task.exception and not t.wire:
        raise task.exception
    return task, t.weather.reading(station)


def check(t, ReportSensor):
    expect.subclass(t, ReportSensor, NAME, BaseSensorOperator)
    task, reading = wait(t, ReportSensor, polls=2, mode="reschedule")
    t.expect(not _sensors.timed_out(task), "ends when done", 'The report was done, and `poke` still said "not yet".')
    if task.exception:
        raise task.exception
    t.expect(
        len(t.wire) >= 3,
        "waits while it runs",
        "The sensor stopped waiting before the report was done. While it is `running`, `poke` must return "
        "something false.",
    )
    t.expect(
        len(t.wire) == len(task.turns),
        "looks once in each poke",
        f"In reschedule mode, the sensor sent {len(t.wire)} requests and was started {len(task.turns)} time(s). "
        "Send one request in each poke, and leave the waiting to the base class.",
    )
    t.expect(
        task.value == reading,
        "returns the reading",
        f"The XCom is `{task.value!r:.200}`, and should be the report's `reading`."
        + " Only a `PokeReturnValue` carries a value out of `poke`." * (task.value is None),
    )
    _sensors.expect_request_timeouts(t)

    faults = [429, 500, 502, 503, 504, None] * 2
    task, reading = wait(t, ReportSensor, polls=1, faults=faults, mode="poke")
    t.expect(
        not _sensors.timed_out(task),
        "looks once in each poke",
        "In poke mode, the sensor timed out on a report that would have been done. Ask again in each poke, and keep "
        "nothing from the one before.",
    )
    last = "a dropped connection" if t.wire[-1].reply.dropped else f"a {t.wire[-1].reply.status}"
    t.expect(
        task.state == "success" and task.value == reading,
        "waits through an outage",
        f'The sensor ended as `{task.state}` after {last}. An outage should mean "not yet".'
        + " That holds however long it lasts." * (len(t.wire) > len(set(faults)))
        + " Catch `requests.ConnectionError`, which is not Python's own `ConnectionError`."
        * bool(t.wire[-1].reply.dropped),
    )
    t.expect(
        t.clock.sleeps.count(INTERVAL) == len(faults) + 1,
        "looks once in each poke",
        "After an error, one poke sent the request again. Return something false, and let the next poke ask.",
    )

    task, _ = wait(t, ReportSensor, ends="failed", retries=2)
    t.expect(
        task.state == "failed" and not _sensors.timed_out(task),
        "fails with the report",
        "The report's state was `failed`, and the sensor "
        + ("waited until its timeout" if _sensors.timed_out(task) else f"ended as `{task.state}`")
        + ". That report will never be done, so raise.",
    )
    t.expect(
        task.tries == 1,
        "does not retry a failed report",
        f"The report had failed for good, and the task used {task.tries} tries on it. Lesson 08 named the exception "
        "that ends a task at once.",
    )

    contexts = []  # real ones, for the direct pokes below: a missing key would pass for the error that is asked for
    for status in (401, 404):
        task, _ = wait(t, ReportSensor, faults=[status], on_execute_callback=[contexts.append])
        t.expect(
            task.state == "failed" and len(t.wire) == 1,
            "raises on other errors",
            f"The service answered {status}, and the sensor did not raise. Here, waiting will not mend that.",
        )
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id="weather"))
    _sensors.expect_raises_on_other_errors(t, sensor, contexts[-1])
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id=t.word()))
    _, error = t.attempt(lambda: sensor.poke(contexts[-1]))
    t.expect(
        error,
        "raises on other errors",
        "The connection id was not defined, and `poke` did not raise, so the sensor would wait until its timeout. "
        'Catch only the exceptions that mean "not yet".',
    )
