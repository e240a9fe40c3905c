from .. import _slips

NAME = "coldest"


def check(t, coldest):
    temps, usual = {}, t.weather.reading
    t.weather.reading = lambda id, *date: usual(id, *date) | ({"temp_c": temps[id]} if id in temps else {})
    n = t.random.randint(2, 7)
    # The coldest is in the middle; then first, at exactly 0; then last, by a fraction and with no frost.
    for values in ((0.5 - n, -5.5 - n, -1.5 - n), (0.0, n + 0.5), (n + 0.25, n + 0.125)):
        ids = [t.word().upper() for _ in values]
        temps.update((id, round(value, 1)) for id, value in zip(ids, values, strict=True))
        t.weather.stations += [{"id": id, "city": id.title(), "country": "NO"} for id in ids]
        wanted, *others = sorted(ids, key=temps.get)
        got = _slips.call(t, coldest, list(ids))
        seen = ", ".join(f"{id} {temps[id]}" for id in ids)
        t.expect(t.wire, "asks the service", f"`coldest({ids})` sent no request. Ask for each station's reading.")
        t.expect(
            got != temps[wanted], "returns the id", f"You returned the temperature `{got}`. Return the station's id."
        )
        t.expect(got != others[-1], "finds the lowest", f"You returned `{got!r}`, the warmest of: {seen}.")
        t.expect(got == wanted, "finds the lowest", f"You returned `{got!r}`. The coldest is `{wanted!r}`, of: {seen}.")
