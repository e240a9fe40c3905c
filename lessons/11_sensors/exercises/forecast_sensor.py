from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from . import _sensors

PASSING = (429, 500, 502, 503, 504)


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
    t.expect(not sensor.deferrable, "frees its slot", "Leave `deferrable` off, and use the sensor's `mode`.")
    t.expect(
        sensor.mode == "reschedule",
        "frees its slot",
        "The sensor is in poke mode, so it would hold a worker slot for the whole hour. Choose the other `mode`.",
    )


def check(t, forecast_sensor):
    from airflow.providers.http.sensors.http import HttpSensor

    def scenario():
        t.fresh()
        return *_sensors.build(t, forecast_sensor, HttpSensor), str(t.day())

    dag, sensor, day = scenario()
    check_settings(t, sensor)
    sensor.mode, sensor.timeout, sensor.retries = "poke", 20 * 1200, 0  # quicker, with time to meet each error
    t.weather.publish_forecast(day, after=1)
    for status in PASSING:
        t.weather.fail_next(status)
    task = t.run(dag, logical_date=day).tasks[sensor.task_id]
    if task.exception and not t.wire:
        raise task.exception
    for sent in t.wire:
        t.expect(
            (sent.request.method, sent.request.path) == ("GET", f"/v1/forecasts/{day}"),
            "asks for the run's day",
            f"The run's logical date was {day}, and the sensor sent `{sent.request.method} {sent.request.path}`. "
            "Let a template put the date in the endpoint.",
        )
    t.expect("startswith" not in task.error, "waits through errors", "Write each status code as text, in quotes.")
    last = t.wire[-1].reply.status if t.wire else None
    t.expect(last != 401, "signs in", "The service answered 401. Use the `weather` connection.")
    t.expect(
        last not in (404, *PASSING),
        "waits through errors",
        f'The sensor stopped at a {last}, which should mean "not yet".'
        + " A list of your own replaces the default one." * (last == 404),
    )
    if task.state == "failed" and not _sensors.timed_out(task):
        raise task.exception
    t.expect(
        task.state == "success" and last == 200,
        "succeeds when it is published",
        f"The forecast was published, and the sensor ended as `{task.state}`. It should succeed at the first 200.",
    )
    _sensors.expect_request_timeouts(t)

    dag, sensor, day = scenario()
    t.weather.fail_next(401, times=None)
    task = _sensors.poke_once(t, dag, sensor, day)
    t.expect(
        task.state == "failed" and not _sensors.timed_out(task),
        "fails on other errors",
        "The service answered 401, and the sensor hid it. That is an error, so the task should fail.",
    )
    _sensors.expect_raises_on_other_errors(t, sensor)

    dag, sensor, day = scenario()
    task = _sensors.poke_once(t, dag, sensor, day)
    t.expect(
        task.state == "skipped",
        "skips when time is up",
        f"Time ran out with no forecast, and the sensor ended as `{task.state}`. It should be `skipped`.",
    )


exercise = Exercise(
    id="forecast-sensor",
    title="A sensor fit for production",
    name="forecast_sensor",
    text="""
        A second DAG sends drivers a forecast, which they can do without. Write `forecast_sensor`. It is called inside a
        DAG, and returns one `HttpSensor` that waits for the forecast of the run's logical date, on the `weather`
        connection. Nothing is sent or looked up at parse time.

        - It pokes every 20 minutes, and its mode holds no worker slot in between. Leave `deferrable` off.
        - 404, 429, 500, 502, 503 and 504 mean "not yet". Any other error status fails the task.
        - After one hour it gives up, and is skipped.
        - Each request has a timeout of its own.

        The check skips the waits.
    """,
    starter="""
        from datetime import timedelta

        from airflow.providers.http.sensors.http import HttpSensor


        def forecast_sensor():
            raise NotImplementedError
    """,
    hints=(
        "Each rule is one or two arguments. Two different things are called a timeout, and you need both.",
        "Besides `task_id`, `http_conn_id` and `endpoint`, you need `poke_interval`, `mode`, "
        "`response_error_codes_allowlist`, `timeout`, `soft_fail` and `extra_options`. Plain numbers are seconds.",
    ),
    solution="""
        from datetime import timedelta

        from airflow.providers.http.sensors.http import HttpSensor


        def forecast_sensor():
            return HttpSensor(
                task_id="wait_for_forecast",
                http_conn_id="weather",
                endpoint="v1/forecasts/{{ ds }}",
                response_error_codes_allowlist=["404", "429", "500", "502", "503", "504"],
                extra_options={"timeout": 10},
                mode="reschedule",
                poke_interval=timedelta(minutes=20),
                timeout=timedelta(hours=1),
                soft_fail=True,
            )
    """,
    why="""
        The list is 404 and the status codes that lesson 08 found worth retrying. A `timedelta` spares the reader
        from guessing a unit. `soft_fail` skips on the timeout and, as this sensor does not defer, still lets a 401
        fail. Its relatives do not: `silent_fail` takes an error as "not yet", and `never_fail` skips on one.
    """,
    check=check,
    right=[
        Right(change={"timedelta(minutes=20)": "20 * 60", "timedelta(hours=1)": "3600, retries=2"}),
        Right(change={'"v1/forecasts/{{ ds }}"': '"/v1/forecasts/{{ logical_date | ds }}"'}),
        Right(change={"soft_fail=True": 'soft_fail=True, response_check=lambda r: "coldest" in r.json()'}),
    ],
    wrong=[
        Wrong("every 20 seconds", change={"timedelta(minutes=20)": "20"}),
        Wrong("7 days", change={"timeout=timedelta(hours=1)": "execution_timeout=timedelta(hours=1)"}),
        Wrong("in poke mode", change={'mode="reschedule",': ""}),
        Wrong("replaces the default", change={'"404", ': ""}),
        Wrong("stopped at a 502", change={'"502", ': "", "soft_fail=True": "soft_fail=True, retries=3"}),
        Wrong("answered 501", change={'"500", "502", "503", "504"': '"5"'}),
        Wrong("answered 403", change={'"429"': '"403", "429"'}),
        Wrong("in quotes", change={'"404"': "404"}),
        Wrong("Let a template", change={"{{ ds }}": "2026-10-01"}),
        Wrong("Let a template", change={'endpoint="': 'endpoint=f"'}),
        Wrong("no timeout of its own", change={'extra_options={"timeout": 10},': ""}),
        Wrong("should be `skipped`", change={"soft_fail=True,": ""}),
        Wrong("hid it", change={"soft_fail=True": "soft_fail=True, silent_fail=True"}),
        Wrong("hid it", change={"soft_fail": "never_fail"}),
        Wrong("stopped at a 429", change={'{"timeout": 10}': '{"timeout": 10, "check_response": False}'}),
    ],
)
