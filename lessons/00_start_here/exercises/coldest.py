from hooklab.checking import Exercise, Right, Wrong

from . import _slips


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


LOOP = """
from airflow.providers.http.hooks.http import HttpHook

def temp(id):
    return HttpHook("GET", "weather").run("v1/readings?station=" + id).json()["temp_c"]

def coldest(station_ids):
    best, lowest = station_ids[0], temp(station_ids[0])
    for id in station_ids[1:]:
        if {test}:
            {update}
    return best
"""

exercise = Exercise(
    id="coldest",
    title="Where is it coldest?",
    name="coldest",
    text="""
        The dispatcher wants to know which depot to grit first. Write `coldest`. It takes a list of station ids, such as
        `["OSL", "BGO", "TOS"]`, and returns the id of the one with the lowest temperature.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook


        def coldest(station_ids):
            raise NotImplementedError
    """,
    hints=(
        "One request gives one station's reading, so you need a request for each id. One hook can make them all.",
        'Collect the readings in a list. `min(readings, key=lambda r: r["temp_c"])` is the coldest, and it has a '
        '`"station"` key.',
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook


        def coldest(station_ids):
            hook = HttpHook("GET", "weather")
            readings = [hook.run(f"v1/readings?station={id}").json() for id in station_ids]
            return min(readings, key=lambda reading: reading["temp_c"])["station"]
    """,
    why="""
        A hook is an ordinary Python object, so it fits in loops and functions like any other. Run `lab.wire()` after
        the check to see one request for each station.
    """,
    check=check,
    right=[
        Right(
            code="""
            from airflow.providers.http.hooks.http import HttpHook

            def coldest(station_ids):
                def temperature(id):
                    return HttpHook("GET", "weather").run("v1/readings", {"station": id}).json()["temp_c"]
                return sorted(station_ids, key=temperature)[0]
            """
        ),
    ],
    wrong=[
        Wrong("Return the station's id", change={')["station"]': ')["temp_c"]'}),
        Wrong("the warmest of", change={"min(": "max("}),
        Wrong("sent no request", code="def coldest(station_ids): return min(station_ids)"),
        Wrong("The coldest is", code=LOOP.format(test="temp(id) < lowest", update="best = id")),
        Wrong("of:", code=LOOP.format(test="not lowest or temp(id) < lowest", update="best, lowest = id, temp(id)")),
        Wrong("of:", change={'reading["temp_c"]': 'int(reading["temp_c"])'}),
        Wrong(
            "You returned `None`",
            code="""
            from airflow.providers.http.hooks.http import HttpHook

            def coldest(station_ids):
                best, lowest = None, 0
                for id in station_ids:
                    temp = HttpHook("GET", "weather").run(f"v1/readings?station={id}").json()["temp_c"]
                    if temp < lowest:
                        best, lowest = id, temp
                return best
            """,
        ),
    ],
)
