from airflow.providers.http.operators.http import HttpOperator

from hooklab.checking import expect

from .. import _dags

NAME = "change_task"


def check(t, change_task):
    id = t.random.randint(100, 999)
    before = {"id": id, "station": t.station()["id"], "below_c": -3, "note": t.word(), "notify": {}}
    t.weather.alerts[str(id)] = dict(before)
    changes = {"below_c": 0, "note": "", "notify": {t.word(): f"{t.word()} & O'Hara", "sms": True}}
    wanted = before | changes

    dag, made = t.dag(lambda: change_task(id, dict(changes)))
    _dags.sent_nothing(t)
    t.expect(
        isinstance(made, HttpOperator),
        "returns an HttpOperator",
        f"Your function returned a `{type(made).__name__}`. Return the `HttpOperator`.",
    )
    run = t.run(dag)
    expect.its_connection(t, "weather", "weather")
    if not t.wire:
        t.succeeded(run)
        t.fail("sends the request", "The task sent no request.")
    request = t.wire[-1].request
    t.expect(
        request.method == "PATCH",
        "uses PATCH",
        f"The task sent {request.method}. To change some fields and keep the rest, set `method` to PATCH.",
    )
    t.expect(
        request.path == f"/v1/alerts/{id}",
        "calls the alert's endpoint",
        f"The task called `{request.path}`, and alert {id} is at `/v1/alerts/{id}`.",
    )
    t.expect(request.body, "sends JSON", "The request had no body. Send `changes` as JSON.")
    t.expect(
        request.json is not None,
        "sends JSON",
        f"The body was `{request.text}`, which is not JSON. A dict in `data` goes as a form, and `str()` writes "
        "Python, so use `json.dumps`.",
    )
    t.expect(
        request.media_type == "application/json",
        "sets the Content-Type header",
        "The body is JSON, but no header says so. Send `Content-Type: application/json`.",
    )
    if "'Response' object" in (run.tasks[made.task_id].error or ""):
        t.fail(
            "returns the station",
            "Your `response_filter` is given the response, not a dict. Call `.json()` on it first.",
        )
    t.succeeded(run)
    now = t.weather.alerts[str(id)]
    t.expect(
        now == wanted,
        "makes the changes",
        f"The alert is now `{now}`, and should be `{wanted}`. Send all of `changes`, 0 and empty strings included.",
    )
    got = run.tasks[made.task_id].value
    t.expect(
        got == wanted["station"],
        "returns the station",
        f"The task's XCom is `{got!r}`, and should be `{wanted['station']!r}`. Pick it out with a `response_filter`.",
    )
    expect.timeouts(t, "Set one in `extra_options`.")
