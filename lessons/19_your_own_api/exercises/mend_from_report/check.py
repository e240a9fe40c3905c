import io
from contextlib import redirect_stdout
from unittest.mock import Mock

from hooklab.checking import expect
from hooklab.checking.trial import brief
from hooklab_provider.hooks.base import JsonApiHook

NAME = "ReadingsHook"
SLOWEST = 45  # seconds


def check(t, ReadingsHook):
    expect.subclass(t, ReadingsHook, "ReadingsHook", JsonApiHook)

    class Overheard(ReadingsHook):
        log = Mock()  # hears every level, before Airflow masks anything

    hook = Overheard(t.connection(t.word(), host=t.url("weather"), password=t.weather.token), attempts=2)
    with redirect_stdout(io.StringIO()) as printed:
        good_day(t, hook)
        bad_days(t, hook)
    message = "The token reached a log or printed output. Leave the headers out, and do not rely on masking."
    t.expect(
        t.weather.token not in f"{hook.log.mock_calls} {printed.getvalue()}", "keeps the token out of logs", message
    )


def good_day(t, hook):
    first, last = t.station()["id"], t.station()["id"]
    found, error = t.attempt(lambda: hook.temperatures([first, t.word(), last]))
    if getattr(error, "status", None) == 404:
        t.fail("skips a closed station", "One station had closed, and its 404 ended the whole call. Leave it out.")
    if error:
        raise error
    wanted = {station: t.weather.reading(station)["temp_c"] for station in (first, last)}
    message = f"The second of three stations had closed. You returned `{brief(found)}`, and should return `{wanted}`."
    t.expect(found == wanted, "returns the temperatures", message)
    expect.timeouts(t, "`timeout=None` means no limit at all.")
    shortest = min(t.read_timeouts)
    message = f"You wait {shortest:g} s for a reading, and one can take {SLOWEST}. Give the request a longer `timeout`."
    t.expect(shortest > SLOWEST, "waits for a slow reading", message)


def bad_days(t, hook):
    stations = [t.station()["id"], t.station()["id"]]
    for fault in (401, 403, 429, 503, 500, 400, "dropped connection"):
        if isinstance(fault, int):
            t.weather.fail_next(fault, after=1, times=None)
        else:
            t.weather.drop_next(after=1, times=None)
        found, error = t.attempt(lambda: hook.temperatures(stations))
        t.weather.recover()
        message = (
            f"A {fault} kept happening, and you returned `{brief(found)}`. "
            "Only a 404 means that a station has closed. Let every other error propagate."
        )
        t.expect(error, "lets other errors propagate", message)
