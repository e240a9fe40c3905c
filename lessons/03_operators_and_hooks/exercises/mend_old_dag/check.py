import warnings
from datetime import timedelta

from airflow.sdk import DAG

from hooklab.checking import expect

NAME = "gritting_dag"


def is_daily(dag):
    cron = getattr(dag.timetable, "expression", None)
    return cron in ("@daily", "0 0 * * *") or getattr(dag.timetable, "delta", None) == timedelta(days=1)


def check(t, gritting_dag):
    for temp, advice in ((-0.1, "grit"), (0.0, "clear")):
        station = t.station(temp_c=temp)["id"]
        t.wire.clear()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            dag = gritting_dag(station)
        for said in (str(warning.message) for warning in caught):
            if "airflow." in said and "deprecated" in said:
                t.fail(
                    "gives no warning",
                    f"An old import still works, but warns: {said}",
                )
        t.expect(isinstance(dag, DAG), "returns the DAG", f"Your function returned `{dag!r}`. Return the DAG.")
        expect.no_request_at_parse_time(t, "Your function", "Send it from `fetch`.")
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
        if "http_default" in run.tasks["fetch"].error:
            t.fail(
                "names the connection",
                "The imports work now, but `fetch` looked for the undefined `http_default`. Name the connection.",
            )
        t.succeeded(run)
        t.expect(
            any(sent.request.query.get("station") == station for sent in t.wire),
            "asks about the station",
            f'The run of `gritting_dag("{station}")` never asked for that station\'s reading.',
        )
        got = run.tasks["advise"].value
        t.expect(
            got == advice,
            "gives the right advice",
            f"At {temp} degrees, `advise` returned `{got!r}`, not `{advice!r}`.",
        )
