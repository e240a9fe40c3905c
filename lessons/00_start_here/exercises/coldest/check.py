from .. import _slips

NAME = "coldest"


def check(t, coldest):
    n = t.random.randint(2, 7)
    for values in (
        (0.5 - n, n + 0.5, -0.5 - n, -5.5 - n, 1.5 - n, -1.5 - n),  # the coldest is late, and is not the last drop
        (0.0, n + 0.5),  # first, at exactly 0
        (n + 0.2, n + 0.1),  # last, by a fraction and with no frost
        (n + 10.5, n + 0.5, n + 20.5),  # compared as strings, 12.5 comes before 2.5
        (n + 0.5,),
    ):
        temps = {t.station(temp_c=value)["id"]: value for value in values}
        ids = list(temps)
        wanted, *others = sorted(ids, key=temps.get)
        got = _slips.call(t, coldest, list(ids))
        seen = ", ".join(f"{id} {temps[id]}" for id in ids)
        t.expect(t.wire, "asks the service", f"`coldest({ids})` sent no request. Ask for each station's reading.")
        if got == temps[wanted]:
            t.fail("returns the id", f"You returned the temperature `{got}`. Return the station's id.")
        t.expect(got not in others[-1:], "finds the coldest", f"You returned `{got!r}`, the warmest of: {seen}.")
        t.expect(
            got == wanted, "finds the coldest", f"You returned `{got!r}`. The coldest is `{wanted!r}`, of: {seen}."
        )
