import os

from hooklab.checking import expect

from .. import _dags

NAME = "depot_dag"


def check(t, depot_dag):
    _dags.fresh(t)
    os.environ["AIRFLOW_VAR_DEPOT"] = t.station()["id"]
    dag = _dags.parse(t, depot_dag, task_ids=["report"])
    expect.nothing_at_parse_time(
        t,
        "Your function",
        "The `with` block and a task's arguments are parse time too; only a task's body waits for the run.",
    )
    for temp in (0.5 - t.random.randint(1, 20), 0.0):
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
