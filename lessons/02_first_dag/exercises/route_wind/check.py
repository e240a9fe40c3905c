from .. import _dags

NAME = "route_dag"

ENDS = ("origin", "destination")


def scenario(t, route_dag, winds):
    _dags.fresh(t)
    stations = [t.station(wind_kmh=wind)["id"] for wind in winds]
    return stations, _dags.parse(t, route_dag, *stations, task_ids=(*ENDS, "worst"))


def check(t, route_dag):
    calm, windy = t.random.randint(6, 9), t.random.randint(10, 59)
    stations, dag = scenario(t, route_dag, (calm, windy))
    for end in ENDS:
        t.expect(
            end in dag.get_task("worst").get_flat_relative_ids(upstream=True),
            "makes worst wait for both tasks",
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

    # Mock the first two tasks, so that their XComs are all that `worst` can know of them.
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
    t.weather.fail_next(400)
    t.weather.fail_next(503, times=None)
    run = _dags.run(t, dag)
    for end in ENDS:
        t.expect(
            run.tasks[end].state != "success",
            "fails on an error status code",
            f"The service returned 400 and then 503, and `{end}` still succeeded, with `{run.tasks[end].value!r}`. "
            "A task fails only if it raises.",
        )
    t.expect(
        run.state == "failed",
        "fails on an error status code",
        "Every request got an error status, and the run did not fail.",
    )
