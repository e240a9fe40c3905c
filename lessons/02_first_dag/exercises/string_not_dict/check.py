from .. import _dags

NAME = "wind_dag"


def check(t, wind_dag):
    wind = t.random.randint(61, 99)
    dag = _dags.parse(t, wind_dag, t.station(wind_kmh=wind)["id"], task_ids=["wind"])
    run = _dags.run(t, dag)
    _dags.succeeded(t, run)
    got = run.tasks["wind"].value
    t.expect(got == wind, "returns the wind speed", f"The wind is {wind} km/h, and `wind` returned `{got!r:.80}`.")
