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
        if getattr(sensor, name) != value:
            t.fail(
                "takes sensor arguments",
                f"The sensor was given `{name}={value!r}` and lost it. Pass `**kwargs` on to `super().__init__`.",
            )
    task = t.run(dag).tasks["wait"]
    expect.its_connection(t, conn_id, "weather")
    for sent in t.wire:
        if "params.report" in sent.request.url:
            t.fail(
                "renders the report id",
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
    if _sensors.timed_out(task):
        t.fail("succeeds when the report is done", 'The report was done, and `poke` still said "not yet".')
    if task.exception:
        raise task.exception
    if len(t.wire) < 3:
        t.fail(
            "waits while the report runs",
            "The sensor stopped waiting before the report was done. While it is `running`, `poke` must return "
            "something false.",
        )
    t.tick("waits while the report runs")
    t.expect(
        len(t.wire) == len(task.turns),
        "sends one request in each poke",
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
    if _sensors.timed_out(task):
        t.fail(
            "sends one request in each poke",
            "In poke mode, the sensor timed out on a report that would have been done. Ask again in each poke, "
            "and keep nothing from the one before.",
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
        "sends one request in each poke",
        "After an error, one poke sent the request again. Return something false, and let the next poke ask.",
    )

    task, _ = wait(t, ReportSensor, ends="failed", retries=2)
    t.expect(
        task.state == "failed" and not _sensors.timed_out(task),
        "fails when the report fails",
        "The report's state was `failed`, and the sensor "
        + ("waited until its timeout" if _sensors.timed_out(task) else f"ended as `{task.state}`")
        + ". That report will never be done, so raise.",
    )
    t.expect(
        task.tries == 1,
        "uses no retry on a failed report",
        f"The report had failed permanently, and the task used {task.tries} tries on it. "
        "`AirflowFailException` ends a task at once.",
    )

    contexts = []  # real ones, for the direct pokes below: a missing key would pass for the error that is asked for
    for status in (401, 404):
        task, _ = wait(t, ReportSensor, faults=[status], on_execute_callback=[contexts.append])
        t.expect(
            task.state == "failed" and len(t.wire) == 1,
            "fails on other errors",
            f"The service returned {status}, and the sensor did not raise. Here, waiting will not fix that.",
        )
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id="weather"))
    _sensors.expect_raises_on_other_errors(t, sensor, contexts[-1])
    _, sensor = t.dag(lambda: ReportSensor(task_id="wait", report_id="1", http_conn_id=t.word()))
    _, error = t.attempt(lambda: sensor.poke(contexts[-1]))
    t.expect(
        error,
        "fails on other errors",
        "The connection id was not defined, and `poke` did not raise, so the sensor would wait until its timeout. "
        'Catch only the exceptions that mean "not yet".',
    )
