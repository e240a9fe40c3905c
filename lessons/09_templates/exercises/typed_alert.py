import json

from hooklab.checking import Exercise, Right, Wrong

from ._runs import expect_rendered, parse


def check(t, alert_task):
    from airflow.sdk import Param

    for native in (False, True):
        t.fresh()
        station = t.station(f"{t.random.randint(10, 99)}E{t.random.randint(1, 9)}" if native else None)["id"]
        below_c, day = t.random.randint(-20, 5) + 0.5, t.day()
        params = {"station": Param("OSL", type="string"), "below_c": Param(0, type="number")}
        dag = parse(t, alert_task, params=params, render_template_as_native_obj=native)
        run = t.run(dag, logical_date=str(day), params={"station": station, "below_c": below_c})
        lead = f"With the DAG's native rendering {'on' if native else 'off'},"
        wanted = {"station": station, "below_c": below_c, "note": f"{day:%Y%m%d}"}
        posts = [sent.request for sent in t.wire if sent.request.method == "POST"]
        for request in posts:
            body = request.body.decode(errors="replace")
            try:
                got = json.loads(body)
            except ValueError:
                got = None
            why = " Native rendering makes a dict of JSON text." if native else ""
            t.expect(
                isinstance(got, dict),
                "sends JSON",
                f"{lead} the body was `{body:.120}`, which is not a JSON object.{why} A dict in `data` goes as a form.",
            )
            for name, value in wanted.items():
                t.expect(name in got, "sends the values", f"{lead} the body was `{body:.120}`, with no `{name}`.")
                if isinstance(got[name], str):
                    unrendered = "Neither the body of a `@task` nor `request_kwargs` is a template field."
                    expect_rendered(t, got[name], f"`{name}` arrived as", unrendered)
                why = ""
                if str(got[name]) == str(value):
                    why = " Native rendering makes a number of digits." if native else " Rendering makes text."
                    why = why if native or name == "below_c" else " It should be text."
                elif native and name == "station" and str(got[name]) == str(float(station)):
                    why = " Native rendering read the id as a number, and `str` cannot undo that."
                t.expect(
                    got[name] == value,
                    "keeps the types" if why else "sends the values",
                    f"{lead} `{name}` arrived as `{got[name]!r:.80}`, and should be `{value!r}`.{why}",
                )
        for task in run.tasks.values():
            t.expect(
                "expected str instance" not in task.error,
                "renders",
                f"{lead} the task failed with `{task.error}`. When only the task turns native rendering off, Airflow "
                "cannot render a number. Add `| string` to that blank, or take the value from the context.",
            )
        t.succeeded(run)
        t.expect(
            len(t.weather.alerts) == 1,
            "creates one alert",
            f"{lead} the run created {len(t.weather.alerts)} alerts. It should create one.",
        )


OPERATOR = """
    from airflow.providers.http.operators.http import HttpOperator

    def alert_task():
        return HttpOperator(
            task_id="create", http_conn_id="weather", method="POST", endpoint="v1/alerts",
            headers={"Content-Type": "application/json"}, render_template_as_native_obj=False,
            data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}",
        )
"""
ARGUMENTS = """
    from airflow.providers.http.hooks.http import HttpHook
    from airflow.sdk import task

    def alert_task():
        @task
        def create(station, below_c, note):
            alert = {"station": station, "below_c": below_c, "note": note}
            HttpHook("POST", "weather").run("v1/alerts", json=alert)
        return create("{{ params.station }}", "{{ params.below_c }}", "{{ ds_nodash }}")
"""
LITERAL = """{"station": "{{ params.station }}", "below_c": "{{ params.below_c }}", "note": "{{ ds_nodash }}"}"""
DATA = 'data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}"'
NUMBER = {'"below_c": below_c': '"below_c": float(below_c)'}
PLAIN = {"@task": "@task(render_template_as_native_obj=False)"}

exercise = Exercise(
    id="typed-alert",
    title="An alert that keeps its types",
    name="alert_task",
    text="""
        Several teams will put your task in their DAGs. Some have native rendering on, and some have it off. Write
        `alert_task()`, which is called inside such a DAG and makes a task that works in both.

        The task creates one alert: `POST v1/alerts` on the connection `weather`, with this JSON body. Nothing is sent
        at parse time.

        | Key | Value | Type |
        |---|---|---|
        | `station` | The run's param `station`. Ids look like `OSL`, `4821` or `12E4` | Text |
        | `below_c` | The run's param `below_c`, such as `-2.5` | Number |
        | `note` | The logical date's day, such as `"20261001"` | Text |

        The DAG declares both params, and every run has a logical date. Use any kind of task.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import task


        def alert_task():
            raise NotImplementedError
    """,
    hints=(
        "Plain rendering spoils the number, and native rendering spoils the two texts. Can the values reach your code "
        "without being rendered at all?",
        "Write a `@task` with arguments named `params` and `ds_nodash`, and call it with none. In it, build a dict and "
        'send it with `HttpHook("POST", "weather").run("v1/alerts", json=...)`.',
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import task


        def alert_task():
            @task
            def create(params=None, ds_nodash=None):
                alert = {"station": params["station"], "below_c": params["below_c"], "note": ds_nodash}
                hook = HttpHook("POST", "weather")
                return hook.run("v1/alerts", json=alert, extra_options={"timeout": 10}).json()

            return create()
    """,
    why="""
        Values taken from the context are never turned into text and back, so native rendering cannot change them.
        `json=` then writes each one properly, whatever it holds. Templates are for operators, whose arguments are your
        only way in. In your own Python, ask the context.
    """,
    check=check,
    right=[
        Right(code=OPERATOR),
        Right(code=ARGUMENTS, change=NUMBER | PLAIN | {"params.below_c": "params.below_c | string"}),
        Right(
            change={"params=None, ds_nodash=None": "**c", "params[": 'c["params"][', ": ds_nodash": ': c["ds_nodash"]'}
        ),
    ],
    wrong=[
        Wrong("Rendering makes text", code=ARGUMENTS),
        Wrong("read the id as a number", code=ARGUMENTS, change=NUMBER),
        Wrong("cannot undo", code=ARGUMENTS, change=NUMBER | {": station": ": str(station)", ": note": ": str(note)"}),
        Wrong(
            "makes a number of digits",
            change={"params=None, ds_nodash=None": "day, params=None", ": ds_nodash": ": day"}
            | {"return create()": 'return create("{{ ds_nodash }}")'},
        ),
        Wrong("cannot render a number", code=ARGUMENTS, change=NUMBER | PLAIN),
        Wrong("makes a dict of JSON text", code=OPERATOR, change={" render_template_as_native_obj=False,": ""}),
        Wrong("never rendered", code=OPERATOR, change={DATA: f'request_kwargs={{"json": {LITERAL}}}'}),
        Wrong("goes as a form", code=OPERATOR, change={DATA: f"data={LITERAL}"}),
        Wrong("never rendered", change={'"note": ds_nodash': '"note": "{{ ds_nodash }}"'}),
        Wrong("`below_c` arrived as", change={'params["below_c"]': 'int(params["below_c"])'}),
        Wrong("`note` arrived as", change={"ds_nodash": "ds"}),
        Wrong("made no task", change={"return create()": "return create"}),
    ],
)
