from hooklab.checking import brief

from .._calls import attempt, call, must_raise, none_refused

NAME = "find_station"


def check(t, find_station):
    for station in (t.station(), t.station(t.word().title())):
        got = call(t, find_station, station["id"])
        if got != station:
            asked, path = t.wire[-1].request.path, f"/v1/stations/{station['id']}"
            if asked != path:
                t.fail("returns the station", f"You asked for `{asked}`, and the station is at `{path}`.")
            none_refused(t)
            t.fail("returns the station", f"You returned `{brief(got)}`. The station is the dict `{station}`.")
    t.tick("returns the station")

    t.weather.stations.remove(station)
    got, error = attempt(t, find_station, station["id"])
    t.expect(
        error is None,
        "returns None for 404",
        f"For a station that does not exist, your function raised `{type(error).__name__}`. "
        "Look for the 404 before anything raises, and return `None`.",
    )
    t.expect(
        got is None,
        "returns None for 404",
        f"For a station that does not exist, you returned `{brief(got)}`, not `None`.",
    )

    t.weather.fail_next(404, html=True, times=None)
    got, error = attempt(t, find_station, t.word().upper())
    t.expect(
        error is None and got is None,
        "returns None for 404",
        "A 404 came with a web page as its body, and your function "
        + (f"raised `{type(error).__name__}`" if error else f"returned `{brief(got)}`")
        + ". Decide by the status code, before you read the body.",
    )

    for status in (503, 401, 403, 400, 405, 409, 410, 422, 429, 500, 502, 504):
        t.fresh()
        t.weather.fail_next(status, html=status in (502, 504), times=None)
        must_raise(t, find_station, t.station()["id"], advice="Only 404 means no station; other errors must raise.")
