import re
from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong

from ._runs import expect_rendered, explain_template_errors, parse


def check(t, reading_task):
    for dated, days_back in ((True, t.random.randint(3, 20)), (False, t.random.randint(32, 60))):
        t.fresh()
        station, day = t.station()["id"], t.day()
        dag = parse(t, lambda station=station, days_back=days_back: reading_task(station, days_back))
        if dated:  # its interval and its run_after fall on other days
            interval = str(day - timedelta(days=1)), str(day + timedelta(days=2))
            run = t.run(dag, logical_date=str(day), data_interval=interval)
        else:
            run = t.run(dag, logical_date=None, run_after=str(day))
        which = f"a run with the logical date {day}" if dated else f"a run with no logical date, asked for on {day}"
        explain_template_errors(t, run)
        for sent in t.wire:
            t.expect(
                sent.request.method == "GET", "reads", f'The task sent a {sent.request.method}. Pass `method="GET"`.'
            )
            for name, value in sent.request.query.items():
                expect_rendered(t, value, f"The service received the {name}")
        for task in run.tasks.values():
            t.expect(
                not re.search(r"'(days_back|station)' is undefined|StrictUndefined", task.error),
                "renders",
                f"The task failed with `{task.error}`. A template cannot see Python's variables, so put the value "
                "into its text.",
            )
            t.expect(
                dated or task.state != "failed" or t.wire,
                "works with no logical date",
                f"In a run with no logical date, the task failed with `{task.error}`. Fall back on "
                "`dag_run.run_after`, and read the logical date from `dag_run` too.",
            )
        t.succeeded(run)
        wanted = {"station": station, "date": str(day - timedelta(days=days_back))}
        asked = [sent.request.query for sent in t.wire if sent.request.path == "/v1/readings"]
        t.expect(asked, "asks the service", "The task succeeded, and never asked for `v1/readings`.")
        slips = {  # by how many days after the run's day the date falls
            0: " No days were taken off. Put brackets round `a or b` before you subtract from it.",
            days_back: " That is later than the run's day, not earlier.",
        }
        if dated:
            slips[-days_back - 1] = " Count from the logical date, which need not be the interval's start."
            slips[-days_back + 2] = " Count from the logical date, and use `run_after` only when there is none."
        for query in asked:
            why = next((why for days, why in slips.items() if query.get("date") == str(day + timedelta(days))), "")
            t.expect(
                wanted.items() <= query.items(),
                "asks for the right day",
                f"With `days_back={days_back}`, in {which}, the task asked for `{query}`. "
                f"It should ask for `{wanted}`.{why}",
            )


DAY = "(dag_run.logical_date or dag_run.run_after)"
DATE = 'f"{{{{ macros.ds_add({run_day}, -{days_back}) }}}}"'

exercise = Exercise(
    id="earlier-reading",
    title="The weather some days before",
    name="reading_task",
    text="""
        The report compares today with earlier days. Write `reading_task(station, days_back)`. It is called inside a
        DAG, and makes a task that sends `GET v1/readings` on the connection `weather`, with `station` and `date` in
        the query.

        - The date is `days_back` days before the run's day, written like `2026-09-24`. `days_back` is a positive
          whole number.
        - The run's day is that of its logical date or, if it has none, of its `run_after`.
        - Nothing is sent at parse time.

        Try it with `HttpOperator`. You know `days_back` at parse time, and the run's day only at run time.
    """,
    starter="""
        from airflow.providers.http.operators.http import HttpOperator


        def reading_task(station, days_back):
            raise NotImplementedError
    """,
    hints=(
        "Write out the template that you want for `days_back=3`. Then have Python build that text, and print it to "
        "see whether both pairs of braces survived.",
        "Inside the braces you need `macros.ds_add(DAY, -3)`, where `DAY` is the expression inside `RUN_DAY`. Blanks "
        "do not nest. Join the pieces with `+` and `str(days_back)`, or use an f-string with four braces on each side.",
    ),
    solution="""
        from airflow.providers.http.operators.http import HttpOperator


        def reading_task(station, days_back):
            run_day = "(dag_run.logical_date or dag_run.run_after) | ds"
            day = f"{{{{ macros.ds_add({run_day}, -{days_back}) }}}}"
            return HttpOperator(
                task_id=f"reading_{station}_{days_back}",
                http_conn_id="weather",
                method="GET",
                endpoint="v1/readings",
                data={"station": station, "date": day},
                extra_options={"timeout": 10},
            )
    """,
    why="""
        The text is filled in twice. At parse time, Python puts in `days_back` and halves the braces. At run time,
        Jinja works out the date. Build a template only from values in your own code, as here, since whatever goes in
        is run as Jinja. `dag_run.logical_date` is `None` in an undated run, so `or` can step past it.
    """,
    check=check,
    right=[
        Right(change={DATE: f'"{{{{ ({DAY} - macros.timedelta(days=" + str(days_back) + ")) | ds }}}}"'}),
        Right(
            change={
                DATE: '"{{ macros.ds_add(ds | default(dag_run.run_after | ds), -params.back) }}"',
                'method="GET",': 'method="GET", params={"back": days_back},',
            }
        ),
        Right(
            code="""
            from datetime import timedelta
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.sdk import task

            def reading_task(station, days_back):
                @task
                def fetch(dag_run=None):
                    day = (dag_run.logical_date or dag_run.run_after).date() - timedelta(days_back)
                    HttpHook("GET", "weather").run(f"v1/readings?date={day}&station={station}")
                return fetch()
            """
        ),
    ],
    wrong=[
        Wrong("single braces", change={"{{{{": "{{", "}}}}": "}}"}),
        Wrong("cannot see Python's variables", change={"-{days_back}": "-days_back"}),
        Wrong("cannot see Python's variables", change={'"station": station': '"station": "{{ station }}"'}),
        Wrong("Fall back on", change={f"{DAY} | ds": "ds"}),
        Wrong("Fall back on", change={"dag_run.logical_date": "logical_date"}),
        Wrong("only when there is none", change={DAY: "dag_run.run_after"}),
        Wrong("with no logical date, asked for", change={"or dag_run.run_after": "or macros.datetime.now()"}),
        Wrong("with no logical date, asked for", change={"dag_run.run_after": "macros.datetime(2026, 10, 1)"}),
        Wrong("need not be the interval's start", change={"dag_run.logical_date": "dag_run.data_interval_start"}),
        Wrong("Fall back on", change={f"{DAY} | ds": "ds or dag_run.run_after | ds"}),
        Wrong("It should ask for", change={"-{days_back}": "{days_back}"}),
        Wrong("takes a day as text", change={" | ds": ""}),
        Wrong(
            "Put brackets round",
            change={DATE: f'"{{{{ {DAY[:-1]} - macros.timedelta(days=%d)) | ds }}}}" % days_back'},
        ),
        Wrong("sent a POST", change={'method="GET",': ""}),
    ],
)
