from .. import _dags

NAME = "vehicle_dag"


def check(t, vehicle_dag):
    for wind, wanted in ((41, "van"), (40, "bike"), (t.random.randint(5, 9), "bike")):
        _dags.fresh(t)
        station = t.station(wind_kmh=wind)["id"]
        dag = _dags.parse(t, vehicle_dag, station, task_ids=["fetch", "choose"])
        t.expect(
            "fetch" in dag.get_task("choose").get_flat_relative_ids(upstream=True),
            "makes choose wait for fetch",
            "`choose` does not wait for `fetch`. Pass it what `fetch(station)` returns.",
        )
        run = _dags.run(t, dag)
        _dags.succeeded(t, run)
        t.expect(
            any(sent.request.query.get("station") == station for sent in t.wire),
            "asks about the given station",
            f"Your function was given `{station}`, and the run never asked for it. Pass `station` to `fetch`.",
        )
        got = run.tasks["choose"].value
        message = f"With a wind of {wind} km/h, `choose` returned `{got!r:.60}`. It should return `{wanted!r}`."
        t.expect(got == wanted, "chooses the right vehicle", message)
