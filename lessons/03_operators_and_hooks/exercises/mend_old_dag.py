import warnings
from datetime import timedelta

from hooklab.checking import Exercise, Right, Wrong


def new_station(t, frost):
    """Add a station that is below zero, or else at zero exactly, where `<` and `<=` disagree."""
    station = {"city": t.word().title(), "country": "NO"}
    t.weather.stations.append(station)
    while True:
        station["id"] = t.word().upper()
        temp = t.weather.reading(station["id"])["temp_c"]
        if temp < 0 if frost else temp == 0:
            return station["id"], temp


def is_daily(dag):
    cron = getattr(dag.timetable, "expression", None)
    return cron in ("@daily", "0 0 * * *") or getattr(dag.timetable, "delta", None) == timedelta(days=1)


def check(t, gritting_dag):
    from airflow.sdk import DAG

    for frost, advice in ((True, "grit"), (False, "clear")):
        station, temp = new_station(t, frost)
        t.wire.clear()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            dag = gritting_dag(station)
        for said in (str(warning.message) for warning in caught):
            t.expect(
                not ("airflow." in said and "deprecated" in said),
                "gives no warning",
                f"An old import still works, but warns: {said}",
            )
        t.expect(isinstance(dag, DAG), "returns the DAG", f"Your function returned `{dag!r}`. Return the DAG.")
        t.expect(not t.wire, "waits for run time", "A request went out while the DAG was built. Send it from `fetch`.")
        t.expect(
            {"fetch", "advise"} <= set(dag.task_ids),
            "keeps the tasks",
            f"The DAG's task ids are `{dag.task_ids}`. Keep `fetch` and `advise`.",
        )
        t.expect(
            is_daily(dag),
            "keeps the schedule",
            f"The schedule is `{dag.schedule!r}`, and should still be `@daily`. Only the argument's name changed.",
        )
        start = max((task.start_date for task in dag.tasks if task.start_date), default=None)  # any start_date will do
        run = t.run(dag, logical_date=start.isoformat()) if start else t.run(dag)
        t.expect(
            "http_default" not in run.tasks["fetch"].error,
            "names the connection",
            "The imports work now, but `fetch` looked for `http_default`, which is not defined. Name the connection.",
        )
        t.succeeded(run)
        t.expect(
            any(sent.request.query.get("station") == station for sent in t.wire),
            "asks about the station",
            f'The run of `gritting_dag("{station}")` never asked for that station\'s reading.',
        )
        got = run.tasks["advise"].value
        t.expect(got == advice, "advises", f"At {temp} degrees, `advise` returned `{got!r}`, not `{advice!r}`.")


exercise = Exercise(
    id="mend-old-dag",
    title="Mend an old DAG",
    name="gritting_dag",
    text="""
        A colleague left this behind. It was written for an old Airflow, where `http_default` pointed at the weather
        API. Delete the `raise` line, then mend one error at a time, until `gritting_dag(station_id)`:

        - returns a DAG that still has its tasks, `fetch` and `advise`, and its schedule (`"@daily"` is short for
          `"0 0 * * *"`);
        - gives no deprecation warning (leave the imports inside the function, so that the check sees any warning);
        - works here: when the DAG runs, it asks for that station's reading, and `advise` returns `"grit"` or `"clear"`
          as before.
    """,
    starter="""
        def gritting_dag(station_id):
            raise NotImplementedError

            from airflow.decorators import task
            from airflow.operators.http_operator import SimpleHttpOperator
            from airflow.sdk import DAG

            @task
            def advise(temp_c):
                return "grit" if temp_c < 0 else "clear"

            with DAG("gritting", schedule_interval="@daily") as dag:
                fetch = SimpleHttpOperator(
                    task_id="fetch",
                    method="GET",
                    endpoint=f"v1/readings?station={station_id}",
                    response_filter=lambda response: response.json()["temp_c"],
                )
                advise(fetch.output)
            return dag
    """,
    hints=(
        "Four rows of the table above apply. One more fault is in no table: which connection does `fetch` use?",
        "Import `task` from `airflow.sdk`, and `HttpOperator` from its provider. Rename `schedule_interval`, and give "
        'the operator `http_conn_id="weather"`.',
    ),
    solution="""
        def gritting_dag(station_id):
            from airflow.providers.http.operators.http import HttpOperator
            from airflow.sdk import DAG, task

            @task
            def advise(temp_c):
                return "grit" if temp_c < 0 else "clear"

            with DAG("gritting", schedule="@daily") as dag:
                fetch = HttpOperator(
                    task_id="fetch",
                    http_conn_id="weather",
                    method="GET",
                    endpoint=f"v1/readings?station={station_id}",
                    response_filter=lambda response: response.json()["temp_c"],
                )
                advise(fetch.output)
            return dag
    """,
    why="""
        The faults surface at different moments. A removed name stops the file from parsing. A deprecated one only
        warns, until an upgrade removes it. A missing connection waits for the first run. So a DAG that imports cleanly
        is not yet a DAG that works. In a real DAG file, the imports go at the top.
    """,
    check=check,
    right=[
        Right(
            change={
                "    with DAG(": "    import datetime\n    with DAG(",
                '"@daily"': '"@daily", start_date=datetime.datetime(2026, 12, 1)',
            }
        ),
        Right(
            change={
                '"@daily"': '"0 0 * * *"',
                "from airflow.sdk import DAG, task": "from airflow import DAG; from airflow.sdk import task",
            }
        ),
        Right(
            change={
                '            http_conn_id="weather",\n': "",
                'schedule="@daily"': 'schedule="@daily", default_args={"http_conn_id": "weather"}',
            }
        ),
        Right(
            code="""
            from datetime import timedelta
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.sdk import dag, task

            @dag(schedule=timedelta(days=1))
            def gritting_dag(station_id):
                @task
                def fetch(id):
                    return HttpHook("GET", "weather").run("v1/readings", {"station": id}).json()["temp_c"]
                @task
                def advise(temp_c):
                    return "grit" if temp_c < 0 else "clear"
                advise(fetch(station_id))
            """
        ),
    ],
    wrong=[
        Wrong("still works, but warns", change={"import DAG, task": "import DAG; from airflow.decorators import task"}),
        Wrong("cannot import name 'SimpleHttpOperator'", change={"HttpOperator": "SimpleHttpOperator"}),
        Wrong("schedule_interval", change={"schedule=": "schedule_interval="}),
        Wrong("should still be `@daily`", change={', schedule="@daily"': ""}),
        Wrong("Name the connection", change={'            http_conn_id="weather",\n': ""}),
        Wrong("Keep `fetch` and `advise`", change={'task_id="fetch"': 'task_id="weather"'}),
        Wrong("At 0.0 degrees", change={"temp_c < 0": "temp_c <= 0"}),
        Wrong("never asked for that station", change={"{station_id}": "OSL"}),
    ],
)
