import os

from .. import _dags

NAME = "depot_dag"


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
