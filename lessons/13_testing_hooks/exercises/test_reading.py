from hooklab.checking import Exercise, Right, Wrong

from ._hooks import hook_class
from ._tests import REWRITTEN, expect_catches, failure

FAULTS = {
    "no credentials": "sends no credentials, so that every call gets 401. Test a call that should succeed.",
    "no date": "leaves the date out of its request. Assert on a date that the service would not choose by itself.",
    "text": 'returns `temp_c` as text, such as `"-7.7"`. You cannot know the value, but you know its type.',
    "swallows errors": "returns `None` for an unknown station. Use `pytest.raises`, which fails when nothing raises.",
    "wrong exception": "raises `AirflowException` for an unknown station. Name the exception that you expect.",
    "no response": "raises an `HTTPError` with no response in it. Assert on the status code of its `response`.",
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


RAISES = "pytest.raises(requests.HTTPError)"
STATUS = "assert caught.value.response.status_code == 404"
NUMBER = 'assert isinstance(reading["temp_c"], int | float)'

exercise = Exercise(
    id="test-reading",
    title="A test that catches six broken hooks",
    name="test_reading",
    text="""
        Write `test_reading(hook)`. The check passes it a hook that talks to the practice API, with new temperatures
        each time. A right hook keeps two promises:

        - `hook.reading(station, date)` returns a dict with that `station`, that `date` (text, such as `"2026-10-01"`),
          and a number, whole or not, as `temp_c`.
        - For an unknown station it raises `requests.HTTPError`, whose `response` has the status code 404.

        Your test must pass on any hook that keeps these promises, and fail on each of six that break one. When a
        request has no date, the service uses 2026-10-01.
    """,
    starter="""
        import pytest
        import requests


        def test_reading(hook):
            raise NotImplementedError
    """,
    hints=(
        "Make one call that should succeed and one that should raise. For each word of the promises, ask: if this "
        "were untrue, which of my lines would fail?",
        "Ask for a day other than 2026-10-01, and assert on the `station`, the `date` and the type of `temp_c`. Then "
        "ask for `ATLANTIS` under `pytest.raises(...) as caught`, and look at `caught.value.response` after the block.",
    ),
    solution="""
        import pytest
        import requests


        def test_reading(hook):
            reading = hook.reading("BGO", "2026-09-24")
            assert (reading["station"], reading["date"]) == ("BGO", "2026-09-24")
            assert isinstance(reading["temp_c"], int | float)

            with pytest.raises(requests.HTTPError) as caught:
                hook.reading("ATLANTIS", "2026-09-24")
            assert caught.value.response.status_code == 404
    """,
    why="""
        Choose inputs that differ from every default, or a hook that ignores them looks right. Assert on what was
        promised and no more, so that the test survives a rewrite. In a file you would make this two tests, so that the
        name of the one that fails tells you which promise broke.
    """,
    check=check,
    right=[
        Right(change={NUMBER: 'assert -90 < reading["temp_c"] < 60'}),
        Right(
            code="""
            import pytest, requests

            def test_reading(hook):
                for day in ("2026-10-01", "2025-01-31"):
                    got = hook.reading(station="OSL", date=day)
                    if got["date"] != day or isinstance(got["temp_c"], str):
                        pytest.fail("wrong reading")
                try:
                    hook.reading("NOWHERE", day)
                except requests.HTTPError as error:
                    assert error.response.status_code == 404
                else:
                    pytest.fail("no error")
            """
        ),
    ],
    wrong=[
        Wrong("should pass on a right hook", change={NUMBER: 'assert reading["temp_c"] == -77'}),
        Wrong("DID NOT RAISE", change={"ATLANTIS": "OSL"}),
        Wrong("Skipped", change={NUMBER: 'pytest.skip("later")'}),
        Wrong("second right hook", change={RAISES: 'pytest.raises(requests.HTTPError, match="404 Client Error")'}),
        Wrong("second right hook", change={NUMBER: NUMBER + "; assert hook._request"}),
        Wrong("`temp_c` of `0`", change={"int | float": "float"}),
        Wrong("`temp_c` of `0`", change={NUMBER: NUMBER + ' and reading["temp_c"]'}),
        Wrong("counts as false", change={STATUS: "assert caught.value.response"}),
        Wrong("leaves the date out", change={"2026-09-24": "2026-10-01"}),
        Wrong("as text", change={NUMBER: 'assert "temp_c" in reading'}),
        Wrong("`AirflowException`", change={RAISES: "pytest.raises(Exception)", STATUS: "pass"}),
        Wrong("no response in it", change={STATUS: "    " + STATUS}),
        Wrong(
            "returns `None`",
            change={f"with {RAISES} as caught:": "try:", STATUS: "except requests.HTTPError: pass"},
        ),
    ],
)
