from .. import _slips

NAME = "city_of"


def check(t, city_of):
    for station in (t.station(), t.station()):  # they come last in the list, so neither is on its first page
        call = f'city_of("{station["id"]}")'
        got = _slips.call(t, city_of, station["id"])
        t.expect(t.wire, "asks the service", f"`{call}` sent no request. Ask the service, with `hook.run(...)`.")
        if got is None:
            t.fail("returns the city", f"`{call}` returned `None`. Is the `return` missing?")
        if got == station:
            t.fail("returns the city", f'`{call}` returned the whole station. Take its `"city"`.')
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
