from hooklab.checking import Exercise, Right, Wrong

from . import _slips


def check(t, temperature):
    for station in ("BGO", "HEL", "DUB"):
        reading, call = t.weather.reading(station), f'temperature("{station}")'
        got = _slips.call(t, temperature, station)
        t.expect(
            t.wire,
            "asks the service",
            f"`{call}` returned `{got!r}` and sent no request. The weather changes, so ask the service each time.",
        )
        t.expect(
            any(sent.request.query.get("station") == station for sent in t.wire),
            "uses the argument",
            f"`{call}` never asked for `v1/readings?station={station}`. Put `station_id` after `station=`.",
        )
        t.expect(got != reading, "returns the number", f'`{call}` returned the whole reading. Take its `"temp_c"`.')
        t.expect(not isinstance(got, str), "returns the number", f"`{call}` returned the text `{got!r}`, not a number.")
        t.expect(
            got == reading["temp_c"],
            "returns the number",
            f"`{call}` returned `{got!r}`, and the service said `{reading['temp_c']}`.",
        )


exercise = Exercise(
    id="temperature",
    title="How cold is it?",
    name="temperature",
    text="""
        Write `temperature`. It asks for a station's reading and returns the temperature, as a number.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook


        def temperature(station_id):
            raise NotImplementedError
    """,
    hints=(
        "Look at the reading for Oslo, above. Which part of the request names the station, and which key do you want?",
        'Make a hook as `city_of` does, run `f"v1/readings?station={station_id}"`, and take `"temp_c"` from the dict.',
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook


        def temperature(station_id):
            hook = HttpHook("GET", "weather")
            return hook.run(f"v1/readings?station={station_id}").json()["temp_c"]
    """,
    why="""
        It has the shape of most calls: make a hook, run a request, and pick what you need from the response. Pasting
        a value after the `?` is fine for a plain id like `OSL`. Lesson 01 shows the way that is safe for any text.
    """,
    check=check,
    right=[Right(change={'f"v1/readings?station={station_id}"': '"v1/readings", data={"station": station_id}'})],
    wrong=[
        Wrong("sent no request", code="def temperature(station_id): return -7.7"),
        Wrong("Put `station_id` after", change={"{station_id}": "OSL"}),
        Wrong("the whole reading", change={'["temp_c"]': ""}),
        Wrong("not a number", change={"return hook": "return str(hook", '["temp_c"]': '["temp_c"])'}),
        Wrong("which comes second", change={'"GET", "weather"': '"weather"'}),
        Wrong("has only", change={"readings?station=": "stations/"}),
        Wrong("sent POST", change={'"GET", "weather"': 'http_conn_id="weather"'}),
    ],
)
