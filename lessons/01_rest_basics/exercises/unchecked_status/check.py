from requests import HTTPError

from hooklab.checking import brief

from .._calls import attempt, call

NAME = "station_city"


def check(t, station_city):
    station = t.station()
    got = call(t, station_city, station["id"])
    t.expect(got == station["city"], "returns the city", f"You returned `{brief(got)}`, not `{station['city']!r}`.")

    for status in (404, 403, 503):
        t.weather.fail_next(status, times=None)
        got, error = attempt(t, station_city, "OSL")
        did = f"raised `{type(error).__name__}`" if error else f"returned `{brief(got)}`"
        t.expect(
            isinstance(error, HTTPError),
            "raises HTTPError on an error status",
            f"The status code was {status}, and your function {did}. Call `response.raise_for_status()` first.",
        )
        t.fresh()
