from unittest.mock import patch

import requests

from .._hooks import hook_class
from .._tests import REWRITTEN, RIGHT, expect_catches, failure

NAME = "test_reading"

BUGS = {
    "no credentials": "sends no credentials, so that every call gets 401. Test a call that should succeed.",
    "no date": "leaves the date out of its request. Assert on a date that the service would not choose by itself.",
    "wrong station": "returns another station's reading. Assert on the `station` too.",
    "string": 'returns `temp_c` as a string, such as `"-7.7"`. Assert on its type.',
    "swallows errors": "returns `None` for an unknown station. Use `pytest.raises`, which fails when nothing raises.",
    "wrong exception": "raises `AirflowException` for an unknown station. Name the exception that you expect.",
    "no response": "raises an `HTTPError` with no response in it. Assert on the status code of its `response`.",
    "wrong status": "raises an `HTTPError` whose status code is 400, and not 404. Assert on the exact code.",
}


class AnyTemperature(float):
    """A number for which every comparison holds."""

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = lambda self, other: True
    __hash__ = float.__hash__


def check(t, test_reading):
    temperatures = {name: t.random.choice((-1, 1)) * t.random.randint(1, 80) / 10 for name in (RIGHT, *BUGS)}
    temperatures[REWRITTEN] = 0

    def run(variant):
        t.fresh()
        t.connection("weather_token", host=t.url("weather"), password=t.weather.token)  # no TLS: quicker
        reading = t.weather.reading
        t.weather.reading = lambda *args, **kwargs: reading(*args, **kwargs) | {"temp_c": temperatures[variant]}
        return failure(test_reading, hook_class(variant)())

    def advice(error):
        """Name a cause only if the test passes once that cause is taken away."""
        parse = requests.Response.json
        with patch.object(requests.Response, "json", lambda response: parse(response, parse_float=AnyTemperature)):
            if not run(RIGHT):
                return "The temperature is new each time, so assert on the type of `temp_c`, and not on its value."
        with patch.object(requests.Response, "__bool__", lambda response: True):
            if not run(RIGHT):
                return "A response with an error status code counts as false. Compare its `status_code`."
        return ""

    differs = "has other private methods, words its errors differently, and finds a `temp_c` of `0`, an `int`"
    expect_catches(t, run, BUGS, thing="hook", differs=differs, advice=advice)
