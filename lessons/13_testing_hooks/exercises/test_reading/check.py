from .._hooks import hook_class
from .._tests import REWRITTEN, expect_catches, failure

NAME = "test_reading"

FAULTS = {
    "no credentials": "sends no credentials, so that every call gets 401. Test a call that should succeed.",
    "no date": "leaves the date out of its request. Assert on a date that the service would not choose by itself.",
    "wrong station": "returns another station's reading. Assert on the `station` too.",
    "text": 'returns `temp_c` as text, such as `"-7.7"`. You cannot know the value, but you know its type.',
    "swallows errors": "returns `None` for an unknown station. Use `pytest.raises`, which fails when nothing raises.",
    "wrong exception": "raises `AirflowException` for an unknown station. Name the exception that you expect.",
    "no response": "raises an `HTTPError` with no response in it. Assert on the status code of its `response`.",
    "wrong status": "raises an `HTTPError` whose status code is 400, and not 404. Assert on the exact code.",
}


def advice(error):
    if isinstance(error, AssertionError):
        return "You cannot know the temperature, and a response with an error status counts as false."
    return ""


def check(t, test_reading):
    def run(variant):
        t.fresh()
        t.connection("weather_token", host=t.url("weather"), password=t.weather.token)  # no TLS: quicker
        temp_c = 0 if variant == REWRITTEN else t.random.choice((-1, 1)) * t.random.randint(1, 80) / 10
        reading = t.weather.reading
        t.weather.reading = lambda *args, **kwargs: reading(*args, **kwargs) | {"temp_c": temp_c}
        return failure(test_reading, hook_class(variant)())

    differs = "has other private methods, words its errors differently, and finds a `temp_c` of `0`, an `int`"
    expect_catches(t, run, FAULTS, thing="hook", differs=differs, advice=advice)
