from .. import _slips

NAME = "temperature"


def check(t, temperature):
    # The first id is fixed, because the lesson stores a verdict that names it.
    for id, temp in (("BGO", 0.5 - t.random.randint(2, 9)), ("", 0.0), ("", t.random.randint(1, 15) + 0.3)):
        station = t.station(id, temp_c=temp)["id"]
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
        t.expect(
            not isinstance(got, str), "returns the number", f"`{call}` returned the string `{got!r}`, not a number."
        )
        t.expect(
            got == reading["temp_c"],
            "returns the number",
            f"`{call}` returned `{got!r}`, and the service said `{reading['temp_c']}`.",
        )
