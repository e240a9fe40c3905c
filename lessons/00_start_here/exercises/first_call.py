from hooklab.checking import Exercise, Right, Wrong

from . import _slips


def check(t, city_of):
    for station in t.random.sample(t.weather.stations, 2):
        station["city"] = t.word().title()
        call = f'city_of("{station["id"]}")'
        got = _slips.call(t, city_of, station["id"])
        t.expect(t.wire, "asks the service", f"`{call}` sent no request. Ask the service, with `hook.run(...)`.")
        t.expect(got is not None, "returns the city", f"`{call}` returned `None`. Is the `return` missing?")
        t.expect(got != station, "returns the city", f'`{call}` returned the whole station. Take its `"city"`.')
        t.expect(
            got == station["city"] or any(station["id"] in sent.request.url for sent in t.wire),
            "uses the argument",
            f"`{call}` asked for `{t.wire[-1].request.path}`. Put `station_id` in the path.",
        )
        t.expect(
            got == station["city"],
            "returns the city",
            f"`{call}` returned `{got!r}`. In this check, that station's city is `{station['city']!r}`.",
        )


exercise = Exercise(
    id="first-call",
    title="Which city?",
    name="city_of",
    text="""
        Finish `city_of`. It asks the weather service about a station and returns that station's city, so
        `city_of("OSL")` returns `"Oslo"`.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook


        def city_of(station_id):
            hook = HttpHook("GET", "weather")
            raise NotImplementedError
    """,
    hints=(
        "Start from the call that fetched Oslo. Which part of its path has to change?",
        'Build the path with an f-string, `f"v1/stations/{station_id}"`. The dict from `.json()` has a `"city"` key.',
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook


        def city_of(station_id):
            hook = HttpHook("GET", "weather")
            return hook.run(f"v1/stations/{station_id}").json()["city"]
    """,
    why="""
        The function says only what to read. Where the service lives, and how to sign in, stay in the connection, so
        this code would not change if either did.
    """,
    check=check,
    right=[
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook

            def city_of(station_id):
                page = HttpHook(method="GET", http_conn_id="weather").run("/v1/stations?limit=100").json()
                return {station["id"]: station["city"] for station in page["stations"]}[station_id]
            """
        ),
    ],
    wrong=[
        Wrong("Is the `return` missing?", change={"return hook": "hook"}),
        Wrong("the whole station", change={'["city"]': ""}),
        Wrong("Put `station_id` in the path", change={"{station_id}": "OSL"}),
        Wrong("Put an `f` before", change={'f"v1': '"v1'}),
        Wrong("Call `.json()`", change={".json()": ""}),
        Wrong("sent no request", code='def city_of(station_id): return "Oslo"'),
    ],
)
