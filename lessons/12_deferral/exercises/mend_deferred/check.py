from airflow.providers.http.operators.http import HttpOperator

NAME = "alert_task"


def check(t, alert_task):
    alert_id = t.random.randint(100, 999)
    station, below_c = t.station()["id"], t.random.randint(-9, -1) - 0.5
    old = {"id": alert_id, "station": "AMS", "below_c": 5, "note": t.word(), "notify": {}}
    t.weather.alerts[str(alert_id)] = dict(old)
    dag, made = t.dag(lambda: alert_task(alert_id, station, below_c))
    t.expect(isinstance(made, HttpOperator), "returns the task", f"Return an `HttpOperator`, not `{made!r:.80}`.")
    t.expect(made.deferrable, "defers", "The task does not defer. Keep `deferrable=True`, and fix the rest.")
    t.weather.fail_next(429, times=2)
    run = t.run(dag)
    task = run.tasks[made.task_id]
    if "Cannot combine" in task.error:
        t.fail(
            "authenticates",
            "The trigger refused to send both your `Authorization` header and the connection's login. Use one of them.",
        )
    if not t.wire:
        t.succeeded(run)
    t.expect(t.wire, "sends a request", "The task sent no request.")
    last = t.wire[-1]
    t.expect(
        last.request.body,
        "includes a body",
        "The request had no body. Pass it in `data`."
        + " `request_kwargs` does not reach the trigger." * bool(made.request_kwargs),
    )
    t.expect(
        last.reply.status != 429,
        "survives two 429s",
        f"The task gave up after request {len(t.wire)}, a 429, and the third would have worked. Allow three tries."
        + " `retry_args` does not reach the trigger, so use the task's `retries`." * bool(made.retry_args),
    )
    if last.reply.status == 415:
        t.fail(
            "encodes the alert as JSON",
            f"The body was labelled `{last.request.media_type}`, and the API wants `Content-Type: application/json`.",
        )
    t.expect(
        last.request.body.lstrip().startswith(b"{"),
        "encodes the alert as JSON",
        f"The body was `{last.request.body.decode():.80}`. Make it with `json.dumps`."
        + " A dict in `data` is sent as a form." * isinstance(made.data, dict),
    )
    t.succeeded(run)
    wanted, got = old | {"station": station, "below_c": below_c, "note": ""}, t.weather.alerts.get(str(alert_id))
    if last.request.method == "PATCH":
        t.fail(
            "replaces the alert",
            "PATCH left the alert's old `note` in place. Keep `PUT`, which replaces the whole alert.",
        )
    t.expect(got == wanted, "replaces the alert", f"The alert is now `{got}`, and should be `{wanted}`.")
    t.expect(
        task.value == wanted,
        "returns the alert",
        f"The XCom is `{task.value!r:.150}`. It should be the alert, as a dict.",
    )
