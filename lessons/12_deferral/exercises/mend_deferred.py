from hooklab.checking import Exercise, Right, Wrong


def check(t, alert_task):
    from airflow.providers.http.operators.http import HttpOperator

    alert_id = t.random.randint(100, 999)
    station, below_c = t.random.choice(t.weather.stations[1:])["id"], t.random.randint(-90, -10) / 10
    old = {"id": alert_id, "station": "AMS", "below_c": 5, "note": t.word(), "notify": {}}
    t.weather.alerts[str(alert_id)] = dict(old)
    dag, made = t.dag(lambda: alert_task(alert_id, station, below_c))
    t.expect(isinstance(made, HttpOperator), "returns the task", f"Return an `HttpOperator`, not `{made!r:.80}`.")
    t.expect(made.deferrable, "defers", "The task does not defer. Keep `deferrable=True`, and mend the rest.")
    t.weather.fail_next(429, times=2)
    run = t.run(dag)
    task = run.tasks[made.task_id]
    t.expect(
        "Cannot combine" not in task.error,
        "signs in",
        "The trigger refused to send both your `Authorization` header and the connection's login. Use one of them.",
    )
    if not t.wire:
        t.succeeded(run)
    t.expect(t.wire, "sends the alert", "The task sent no request.")
    last = t.wire[-1]
    t.expect(
        last.request.body,
        "sends the body",
        "The request had no body. `request_kwargs` does not reach the trigger, and `data` does.",
    )
    t.expect(
        last.reply.status != 429,
        "survives two 429s",
        f"The task gave up after request {len(t.wire)}, a 429, and the third would have worked. `retry_args` does not "
        "reach the trigger, so allow the task three tries.",
    )
    t.expect(
        last.reply.status != 415,
        "sends JSON",
        f"The body was labelled `{last.request.media_type}`, and the API wants `Content-Type: application/json`.",
    )
    t.expect(
        last.request.body.lstrip().startswith(b"{"),
        "sends JSON",
        f"The body was `{last.request.body.decode():.80}`. A dict in `data` is sent as a form: use `json.dumps`.",
    )
    t.succeeded(run)
    wanted, got = old | {"station": station, "below_c": below_c, "note": ""}, t.weather.alerts.get(str(alert_id))
    t.expect(
        last.request.method != "PATCH",
        "replaces the alert",
        "PATCH left the alert's old `note` in place. Keep `PUT`, which replaces the whole alert.",
    )
    t.expect(got == wanted, "replaces the alert", f"The alert is now `{got}`, and should be `{wanted}`.")
    t.expect(
        task.value == wanted,
        "returns the alert",
        f"The XCom is `{task.value!r:.150}`. It should be the alert, as a dict.",
    )


exercise = Exercise(
    id="mend-deferred",
    title="It worked until it deferred",
    name="alert_task",
    text="""
        This task worked for a year. Then somebody added its last argument.

        ```python
        HttpOperator(
            task_id="set_alert",
            http_conn_id="weather",
            method="PUT",
            endpoint=f"v1/alerts/{alert_id}",
            headers={"Authorization": "Bearer {{ conn.weather_token.password }}"},
            request_kwargs={"json": {"station": station, "below_c": below_c}},
            retry_args={"stop": stop_after_attempt(3)},
            response_filter=lambda response: response.json(),
            deferrable=True,
        )
        ```

        Write `alert_task(alert_id, station, below_c)`. It is called inside a DAG, and returns a mended `HttpOperator`
        that still defers. The task must replace the alert, survive two 429s in a row, and leave the alert in its XCom
        as a dict. The connections `weather` (a login and password) and `weather_token` are both valid.
    """,
    starter="""
        import json
        from datetime import timedelta

        from airflow.providers.http.operators.http import HttpOperator


        def alert_task(alert_id, station, below_c):
            raise NotImplementedError
    """,
    hints=(
        "Start by returning the task as it is, without `retry_args`, and mend what the check reports. Three of its "
        "arguments mean something else, or nothing, once it defers.",
        "The `weather` connection signs in by itself. The body goes in `data`, as text, with a header that says what "
        "it is. And a task can be tried again even when its request cannot.",
    ),
    solution="""
        import json
        from datetime import timedelta

        from airflow.providers.http.operators.http import HttpOperator


        def alert_task(alert_id, station, below_c):
            return HttpOperator(
                task_id="set_alert",
                http_conn_id="weather",
                method="PUT",
                endpoint=f"v1/alerts/{alert_id}",
                headers={"Content-Type": "application/json"},
                data=json.dumps({"station": station, "below_c": below_c}),
                extra_options={"timeout": 30},
                retries=2,
                retry_delay=timedelta(seconds=30),
                response_filter=lambda response: response.json(),
                deferrable=True,
            )
    """,
    why="""
        The Bearer header never did anything, because the login overwrote it. Dropping it also keeps the token out of
        the trigger's stored arguments, which include the rendered headers. `response_filter` survives, although it is
        a function: it runs on the worker, after the task resumes. And PUT is idempotent, so neither a retry nor a
        restarted triggerer can do harm. The timeout is in `extra_options`, since `execution_timeout` would not reach a
        request that the trigger sends.
    """,
    check=check,
    right=[
        Right(
            change={
                '"weather"': '"weather_token"',
                "headers={": 'headers={"Authorization": "Bearer {{ conn.weather_token.password }}", ',
                "retries=2": "retries=5",
            }
        )
    ],
    wrong=[
        Wrong("does not defer", change={"deferrable=True": "deferrable=False"}),
        Wrong("Use one of them", change={"headers={": 'headers={"Authorization": "Bearer x", ', "retries=2,": ""}),
        Wrong("had no body", change={"data=json.dumps(": "request_kwargs=dict(json=", "retries=2,": ""}),
        Wrong("gave up after request 1", change={"retries=2": 'retry_args={"reraise": True}'}),
        Wrong("sent as a form", change={"json.dumps(": "dict("}),
        Wrong("was labelled", change={'headers={"Content-Type": "application/json"},': ""}),
        Wrong("Keep `PUT`", change={'"PUT"': '"PATCH"'}),
        Wrong("as a dict", change={"response.json()": "response.text"}),
    ],
)
