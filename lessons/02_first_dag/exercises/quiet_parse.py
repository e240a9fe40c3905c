import os

from hooklab.checking import Exercise, Right, Wrong

from . import _dags


def check(t, depot_dag):
    _dags.fresh(t)
    os.environ["AIRFLOW_VAR_DEPOT"] = t.station()["id"]
    dag = _dags.parse(t, depot_dag, task_ids=["report"])
    if t.lookups:
        t.fail(
            "looks nothing up at parse time",
            f"Your function looked up `{t.lookups[0]}` at parse time. The `with` block and a task's arguments are "
            "parse time too; only a task's body waits for the run.",
        )
    for _ in range(2):
        temp = t.random.randint(-200, 200) / 10
        os.environ["AIRFLOW_VAR_DEPOT"] = t.station(temp_c=temp)["id"]
        wanted = f"{t.weather.stations[-1]['city']}: {temp}"
        run = _dags.run(t, dag)
        _dags.succeeded(t, run)
        got = run.tasks["report"].value
        t.expect(
            got == wanted,
            "reports the current depot",
            f"`report` returned `{got!r}`. For the station that `depot` named during that run, it is `{wanted!r}`.",
        )


LOOKUP = 'depot = Variable.get("depot")'

exercise = Exercise(
    id="quiet-parse",
    title="A DAG that never rests",
    name="depot_dag",
    text="""
        The weather service has complained: this DAG calls it all day, even between runs. It uses the hook from
        lesson 00.

        ```python
        def depot_dag():
            depot = Variable.get("depot")
            hook = HttpHook("GET", "weather")

            @task
            def report(city):
                reading = hook.run(f"v1/readings?station={depot}").json()
                return f"{city}: {reading['temp_c']}"

            with DAG("depot") as dag:
                report(hook.run(f"v1/stations/{depot}").json()["city"])
            return dag
        ```

        Rewrite it so that building the DAG sends no request and looks up no Variable or connection. The task `report`
        must return the same text as before, for whichever station the Variable `depot` names during that run. You may
        add tasks. The check creates the Variable.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import DAG, Variable, task


        def depot_dag():
            raise NotImplementedError
    """,
    hints=(
        "Go through it line by line, and ask: does this happen when `depot_dag()` is called? Two lines do real work "
        "then, and one of them looks as if it belongs to the task.",
        "The argument of `report(...)` is worked out at parse time, and so is `Variable.get`. Move both into the body "
        "of `report`, which then needs no argument.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import DAG, Variable, task


        def depot_dag():
            @task
            def report():
                depot = Variable.get("depot")
                hook = HttpHook("GET", "weather")
                city = hook.run(f"v1/stations/{depot}").json()["city"]
                reading = hook.run(f"v1/readings?station={depot}").json()
                return f"{city}: {reading['temp_c']}"

            with DAG("depot") as dag:
                report()
            return dag
    """,
    why="""
        A parse now defines a function and adds one task, which needs nothing outside the file. Making an `HttpHook`
        was harmless where it stood, since it looks up its connection only when it is used. Both requests are GETs, so
        they can share a task: repeating them together does no harm.
    """,
    check=check,
    right=[
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.providers.http.operators.http import HttpOperator
            from airflow.sdk import DAG, task

            def depot_dag():
                hook = HttpHook("GET", "weather")

                @task
                def report(station):
                    reading = hook.run("v1/readings", {"station": station["id"]}).json()
                    return f"{station['city']}: {reading['temp_c']}"

                with DAG("depot") as dag:
                    report(HttpOperator(task_id="station", http_conn_id="weather", method="GET",
                                        endpoint="v1/stations/{{ var.value.depot }}",
                                        response_filter=lambda r: r.json()).output)
                return dag
            """
        ),
        Right(
            change={LOOKUP: "", "def report()": "def report(depot)", "  report()": '  report("{{ var.value.depot }}")'}
        ),
    ],
    wrong=[
        Wrong("looked up `depot`", change={LOOKUP: "", "    @task": f"    {LOOKUP}\n    @task"}),
        Wrong(
            "looked up `depot`",
            change={LOOKUP: "", "def report()": "def report(depot)", "  report()": '  report(Variable.get("depot"))'},
        ),
        Wrong("at parse time, before any run", change={"@task": ""}),
        Wrong("during that run", change={'Variable.get("depot")': '"OSL"'}),
        Wrong("only when you call it", change={"  report()": "  report"}),
    ],
)
