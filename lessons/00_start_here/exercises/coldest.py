from hooklab.checking import Exercise, Right, Wrong


def check(t, coldest):
    # The coldest station comes first, in the middle and last; the last list has no frost.
    for place, frost in ((1, True), (0, True), (2, False)):
        temps = {}
        while len(temps) < 3:
            station = t.word().upper()[:4]
            t.weather.stations.append({"id": station, "city": station.title(), "country": "NO"})
            temp = t.weather.reading(station)["temp_c"]
            if temp not in temps.values() and temp != 0 and (temp < 0) == frost:
                temps[station] = temp
        wanted, *others = sorted(temps, key=temps.get)
        ids = [*others[:place], wanted, *others[place:]]
        t.wire.clear()
        got = coldest(list(ids))
        seen = ", ".join(f"{id} {temps[id]}" for id in ids)
        t.expect(t.wire, "asks the service", f"`coldest({ids})` sent no request. Ask for each station's reading.")
        t.expect(
            got != temps[wanted], "returns the id", f"You returned the temperature `{got}`. Return the station's id."
        )
        t.expect(got != others[-1], "finds the lowest", f"You returned `{got!r}`, the warmest of: {seen}.")
        t.expect(got == wanted, "finds the lowest", f"You returned `{got!r}`. The coldest is `{wanted!r}`, of: {seen}.")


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
