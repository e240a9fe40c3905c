import warnings
from datetime import timedelta

NAME = "gritting_dag"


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
