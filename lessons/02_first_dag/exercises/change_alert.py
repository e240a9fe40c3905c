from hooklab.checking import Exercise, Right, Wrong

from . import _dags


def check(t, change_task):
    from airflow.providers.http.operators.http import HttpOperator

    id = t.random.randint(100, 999)
    before = {"id": id, "station": t.station()["id"], "below_c": -3, "note": t.word(), "notify": {}}
    t.weather.alerts[str(id)] = dict(before)
    changes = {"below_c": t.random.randint(1, 40) / 10, "notify": {t.word(): f"{t.word()} & O'Hara", "sms": True}}
    wanted = before | changes

    dag, made = t.dag(lambda: change_task(id, dict(changes)))
    _dags.sent_nothing(t)
    t.expect(
        isinstance(made, HttpOperator),
        "returns an HttpOperator",
        f"Your function returned a `{type(made).__name__}`. Return the `HttpOperator`.",
    )
    run = t.run(dag)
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
        "names the alert",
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
        "labels the body",
        "The body is JSON, but no header says so. Send `Content-Type: application/json`.",
    )
    t.expect(
        "'Response' object" not in (run.tasks[made.task_id].error or ""),
        "returns the station",
        "Your `response_filter` is given the response, not a dict. Call `.json()` on it first.",
    )
    t.succeeded(run)
    now = t.weather.alerts[str(id)]
    t.expect(now == wanted, "makes the changes", f"The alert is now `{now}`, and should be `{wanted}`.")
    got = run.tasks[made.task_id].value
    t.expect(
        got == wanted["station"],
        "returns the station",
        f"The task's XCom is `{got!r}`, and should be `{wanted['station']!r}`. Pick it out with a `response_filter`.",
    )
    t.expect(
        t.read_timeouts and t.reads_were_timed,
        "has a timeout",
        "The request had no timeout, so it could wait for ever. Set one in `extra_options`.",
    )


exercise = Exercise(
    id="change-alert",
    title="Change an alert",
    name="change_task",
    text="""
        Write `change_task`. The check calls it inside a DAG of its own, so make no DAG: return an `HttpOperator`, with
        any task id, that uses the `weather` connection.

        - When the task runs, and not before, it changes the alert at `v1/alerts/<alert_id>`. `changes` is a dict such
          as `{"notify": {"team": "vans"}}`, to be sent as JSON.
        - It uses the method from lesson 01 that leaves an alert's other fields as they are.
        - The request has a timeout.
        - The response's body is the whole alert. The task's XCom is only that alert's `station`.
    """,
    starter="""
        import json

        from airflow.providers.http.operators.http import HttpOperator


        def change_task(alert_id, changes):
            raise NotImplementedError
    """,
    hints=(
        "Three of the operator's defaults are wrong for this job: the method, how a dict is sent, and what is saved. "
        "After a check, `lab.wire()` shows the first two.",
        'You need `method="PATCH"`, `json.dumps` and a `Content-Type` header, `extra_options`, and a '
        "`response_filter` that takes one key from `response.json()`.",
    ),
    solution="""
        import json

        from airflow.providers.http.operators.http import HttpOperator


        def change_task(alert_id, changes):
            return HttpOperator(
                task_id="change",
                http_conn_id="weather",
                method="PATCH",
                endpoint=f"v1/alerts/{alert_id}",
                data=json.dumps(changes),
                headers={"Content-Type": "application/json"},
                response_filter=lambda response: response.json()["station"],
                extra_options={"timeout": 10},
            )
    """,
    why="""
        `json.dumps` makes the body JSON, and the header says that it is: neither does the other's job. The filter
        runs inside the task, so only the part that later tasks need is saved in Airflow's database.
    """,
    check=check,
    right=[
        Right(change={"data=json.dumps(changes)": 'request_kwargs={"json": changes}'}),
        Right(change={'"PATCH"': '"patch"', 'f"v1': 'f"/v1', '/json"': '/json; charset=utf-8"', ": 10": ": (3, 9)"}),
    ],
    wrong=[
        Wrong("The task sent POST", change={'method="PATCH",': ""}),
        Wrong("The task sent PUT", change={"PATCH": "PUT"}),
        Wrong("goes as a form", change={"json.dumps(changes)": "changes"}),
        Wrong("which is not JSON", change={"json.dumps(": "str("}),
        Wrong("Invalid arguments", change={"data=json.dumps(changes)": "json=changes"}),
        Wrong("no header says so", change={'headers={"Content-Type": "application/json"},': ""}),
        Wrong("with a `response_filter`", change={"response_filter=": "response_check="}),
        Wrong("Cannot serialize", change={'response.json()["station"]': "response"}),
        Wrong("Call `.json()`", change={"response.json()[": "response["}),
        Wrong("had no timeout", change={'extra_options={"timeout": 10},': ""}),
        Wrong("The task called", change={"{alert_id}": "1"}),
    ],
)
