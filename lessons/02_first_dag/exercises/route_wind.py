from hooklab.checking import Exercise, Right, Wrong

from . import _dags

ENDS = ("origin", "destination")


def scenario(t, route_dag, winds):
    _dags.fresh(t)
    stations = [t.station(wind_kmh=wind)["id"] for wind in winds]
    return stations, _dags.parse(t, route_dag, *stations, task_ids=(*ENDS, "worst"))


def check(t, route_dag):
    calm, windy = t.random.randint(2, 9), t.random.randint(10, 59)
    stations, dag = scenario(t, route_dag, (calm, windy))
    for end in ENDS:
        t.expect(
            end in dag.get_task("worst").get_flat_relative_ids(upstream=True),
            "waits for both",
            f"`worst` does not wait for `{end}`. Pass it the result of both tasks.",
        )
    run = _dags.run(t, dag)
    _dags.succeeded(t, run)
    for end, station in zip(ENDS, stations, strict=True):
        got, wanted = run.tasks[end].value, t.weather.reading(station)
        t.expect(
            got == wanted, "returns the readings", f"`{end}` returned `{got!r}`. Its reading is the dict `{wanted}`."
        )
    got = run.tasks["worst"].value
    t.expect(got == windy, "finds the higher wind", f"With winds of {calm} and {windy}, `worst` returned `{got!r}`.")

    # Stand in for the first two tasks, so that their XComs are all that `worst` can know of them.
    stations, dag = scenario(t, route_dag, (0, 1))
    winds = t.random.randint(100, 120), t.random.randint(60, 99)
    for end, station, wind in zip(ENDS, stations, winds, strict=True):
        reading = t.weather.reading(station) | {"wind_kmh": wind}
        dag.get_task(end).execute = lambda context, reading=reading: reading
    worst = _dags.run(t, dag).tasks["worst"]
    t.expect(
        worst.value == winds[0],
        "uses both XComs",
        f"Given only XComs, with winds of {winds[0]} and {winds[1]}, `worst` gave `{worst.error or worst.value}`. "
        "It must compare the two results that it is passed: on workers, tasks share no variables.",
    )

    _, dag = scenario(t, route_dag, (calm, windy))
    t.weather.fail_next(503, times=None)
    run = _dags.run(t, dag)
    for end in ENDS:
        t.expect(
            run.tasks[end].state != "success",
            "fails on an error",
            f"The service answered 503, and `{end}` still succeeded, with `{run.tasks[end].value!r}`. "
            "A task fails only if it raises.",
        )
    t.expect(run.state == "failed", "fails on an error", "The service answered 503, and the run did not fail.")


START = 'start = fetch.override(task_id="origin")(origin_id)'
END = 'end = fetch.override(task_id="destination")(destination_id)'

exercise = Exercise(
    id="route-wind",
    title="Too windy for the bikes?",
    name="route_dag",
    text="""
        Cargo bikes stay at home in a gale. Write `route_dag`, which takes two station ids and returns a DAG with these
        tasks:

        - `origin` and `destination` each return that station's reading, as a dict. An error status fails the task
          and the run.
        - `worst` receives those two results as XComs, and returns the higher `wind_kmh`.

        Building the DAG must send no request. You may reuse the lesson's `fetch` or `get_reading`; if you write the
        request yourself, read `WEATHER_TOKEN` inside the task.

        A task's id is its function's name, unless you choose another. This adds `fetch` to a DAG under the id
        `oslo`, and returns its placeholder: `fetch.override(task_id="oslo")("OSL")`.
    """,
    starter="""
        import os

        import requests
        from airflow.sdk import DAG, task


        def route_dag(origin_id, destination_id):
            raise NotImplementedError
    """,
    hints=(
        "Start from the `frost` DAG. It has one placeholder and passes it on. How many does `worst` need?",
        'Inside `with DAG("route") as dag:`, keep what the two `fetch.override(task_id=...)(station)` calls return, '
        "and call `worst` with both. Compare the winds in the body of `worst`, and end with `return dag`.",
    ),
    solution=f"""
        import os

        import requests
        from airflow.sdk import DAG, task


        def route_dag(origin_id, destination_id):
            @task
            def fetch(station):
                response = requests.get(
                    "https://api.weather.test/v1/readings",
                    params={{"station": station}},
                    headers={{"Authorization": "Bearer " + os.environ["WEATHER_TOKEN"]}},
                    timeout=10,
                )
                response.raise_for_status()
                return response.json()

            @task
            def worst(first, second):
                return max(first["wind_kmh"], second["wind_kmh"])

            with DAG("route") as dag:
                {START}
                {END}
                worst(start, end)
            return dag
    """,
    why="""
        The `with` block only joins placeholders together, and the real values appear inside `worst`. No arrow joins
        `origin` and `destination`, so a scheduler is free to run them at the same time on two workers.
    """,
    check=check,
    right=[
        Right(change={"def fetch(station):": "def fetch(station) -> dict:"}),
        Right(
            code="""
            from airflow.providers.http.operators.http import HttpOperator
            from airflow.providers.standard.operators.python import PythonOperator
            from airflow.sdk import dag

            def higher(ti):
                return max(ti.xcom_pull(task_ids=end)["wind_kmh"] for end in ("origin", "destination"))

            @dag
            def route_dag(origin, destination):
                [
                    HttpOperator(task_id=end, http_conn_id="weather", method="GET", endpoint="v1/readings",
                                 data={"station": station}, response_filter=lambda r: r.json())
                    for end, station in (("origin", origin), ("destination", destination))
                ] >> PythonOperator(task_id="worst", python_callable=higher)
            """
        ),
    ],
    wrong=[
        Wrong("Return the DAG itself", change={"return dag": "pass"}),
        Wrong("only when you call it", change={START: "pass", END: "pass", "worst(start, end)": "pass"}),
        Wrong("and needs `origin`", change={START: "start = fetch(origin_id)"}),
        Wrong("only a placeholder", change={"worst(start, end)": 'max(start["wind_kmh"], end["wind_kmh"])'}),
        Wrong("still succeeded", change={"response.raise_for_status()": "pass"}),
        Wrong("Cannot serialize", change={"response.json()": "response"}),
        Wrong("Its reading is", change={'"station": station': '"station": "OSL"'}),
        Wrong("answered 401", change={'os.environ["WEATHER_TOKEN"]': '"wx_copied"'}),
        Wrong("With winds of", change={"max(": "min("}),
        Wrong("must compare the two", change={'first["wind_kmh"], ': "0, "}),
        Wrong(
            "tasks share no variables",
            change={
                "def route_dag": "winds = []\n\ndef route_dag",
                "return response.json()": 'winds.append(response.json()["wind_kmh"]); return response.json()',
                'first["wind_kmh"], second["wind_kmh"]': "winds",
            },
        ),
    ],
)
