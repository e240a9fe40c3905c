from datetime import timedelta

from airflow.providers.http.sensors.http import HttpSensor

from .. import _sensors

NAME = "forecast_sensor"

TRANSIENT = (429, 500, 502, 503, 504)


def check_settings(t, sensor):
    t.expect(
        sensor.poke_interval == 1200 and not sensor.exponential_backoff,
        "pokes every 20 minutes",
        "`exponential_backoff` makes the gaps grow. Each should be 20 minutes."
        if sensor.exponential_backoff
        else f"The sensor pokes every {sensor.poke_interval:g} seconds, and should poke every 20 minutes.",
    )
    t.expect(
        sensor.timeout == 3600,
        "gives up after an hour",
        f"The sensor's `timeout` is {timedelta(seconds=sensor.timeout)}, and should be one hour.",
    )
    if sensor.deferrable:
        t.fail("frees its worker slot", "Leave `deferrable` off, and use the sensor's `mode`.")
    t.expect(
        sensor.mode == "reschedule",
        "frees its worker slot",
        "The sensor is in poke mode, so it would hold a worker slot for the whole hour. Choose the other `mode`.",
    )


def check(t, forecast_sensor):
    def scenario():
        t.fresh()
        return *_sensors.build(t, forecast_sensor, HttpSensor), t.day()

    dag, sensor, day = scenario()
    check_settings(t, sensor)
    sensor.mode, sensor.timeout, sensor.retries = "poke", 20 * 1200, 0  # quicker, with time to meet each error
    t.weather.publish_forecast(str(day), after=1)
    for status in TRANSIENT:
        t.weather.fail_next(status)
    task = t.run(dag, **_sensors.dated(day)).tasks[sensor.task_id]
    if task.exception and not t.wire:
        raise task.exception
    for sent in t.wire:
        t.expect(
            (sent.request.method, sent.request.path) == ("GET", f"/v1/forecasts/{day}"),
            "asks for the run's forecast",
            f"The sensor sent `{sent.request.method} {sent.request.path}`, and should send `GET /v1/forecasts/{day}`."
            + " Let a template put the run's logical date in the endpoint." * (str(day) not in sent.request.path),
        )
    if "startswith" in task.error:
        t.fail("waits after the listed status codes", "Write each status code as a string, in quotes.")
    last = t.wire[-1].reply.status if t.wire else None
    if last == 401:
        t.fail("authenticates", "The service returned 401. Use the `weather` connection.")
    t.expect(
        last not in (404, *TRANSIENT),
        "waits after the listed status codes",
        f'The sensor stopped at a {last}, which should mean "not yet".'
        + " A list of your own replaces the default one." * (last == 404),
    )
    if task.state == "failed" and not _sensors.timed_out(task):
        raise task.exception
    t.expect(
        task.state == "success" and last == 200,
        "succeeds when the forecast is published",
        f"The forecast was published, and the sensor ended as `{task.state}`. It should succeed at the first 200.",
    )
    _sensors.expect_request_timeouts(t)

    dag, sensor, day = scenario()
    t.weather.fail_next(401, times=None)
    task = _sensors.poke_once(t, dag, sensor, **_sensors.dated(day))
    t.expect(
        task.state == "failed" and not _sensors.timed_out(task),
        "fails on other errors",
        "The service returned 401, and the sensor hid it. That is an error, so the task should fail.",
    )
    _sensors.expect_raises_on_other_errors(t, sensor, context={})

    dag, sensor, day = scenario()
    task = _sensors.poke_once(t, dag, sensor, **_sensors.dated(day))
    t.expect(
        task.state == "skipped",
        "skips when time is up",
        f"Time ran out with no forecast, and the sensor ended as `{task.state}`. It should be `skipped`.",
    )
