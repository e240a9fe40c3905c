from .. import _slips

NAME = "wind_speed"


def check(t, wind_speed):
    for wind in t.random.sample(range(20, 90), 2):
        station = t.station(wind_kmh=wind)["id"]
        call = f'wind_speed("{station}")'
        got = _slips.call(t, wind_speed, station)
        t.expect(t.wire, "asks the service", f"`{call}` sent no request. Ask the service, with `hook.run(...)`.")
        t.expect(
            got == wind, "returns the wind speed", f"`{call}` returned `{got!r}`. That station's wind is `{wind}`."
        )
