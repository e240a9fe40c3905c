import inspect
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from unittest.mock import patch

from airflow.providers.http.hooks.http import HttpHook

NAME = "create_alert"


@contextmanager
def new_process(t, function):
    """What a worker does to a try: `hash()` gives other numbers, and what the try put in a global dict is lost."""
    function, salt = inspect.unwrap(function), t.word()
    names, code = getattr(function, "__globals__", {}), getattr(function, "__code__", None)
    with ExitStack() as stack:
        for name in code.co_names if code else ():
            if type(names.get(name)) is dict:
                stack.enter_context(patch.dict(names[name]))
        if "hash" not in names:
            names["hash"] = lambda value: hash((salt, value))
            stack.callback(names.pop, "hash")
        yield


def backwards(value):
    """An equal value, in which every dict has its keys in the opposite order."""
    return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


def one_try(t, create_alert, alert, run_id):
    t.wire.clear()
    with new_process(t, create_alert):
        return t.attempt(lambda: create_alert(HttpHook("POST", "weather"), deepcopy(alert), run_id))


def expect_created(t, create_alert, alert, run_id, total, point, situation, advice):
    got, error = one_try(t, create_alert, alert, run_id)
    if error and t.wire and t.wire[-1].reply.status == 409:
        t.fail(point, f"{situation}, the service responded with 409: that key belongs to a different alert. {advice}")
    if error and t.wire and (t.wire[-1].reply.dropped or t.wire[-1].reply.status >= 429):
        t.fail(
            "retries a transient error",
            f"{situation}, your function raised `{type(error).__name__}` at attempt {len(t.wire)}. It has three.",
        )
    if error:
        raise error
    alerts = list(t.weather.alerts.values())
    t.expect(len(alerts) == total, point, f"{situation}, the number of alerts was {len(alerts)}, not {total}. {advice}")
    t.expect(
        alert.items() <= alerts[-1].items(),
        "creates the alert",
        f"You were given `{alert}`, and the service now holds `{alerts[-1]}`.",
    )
    t.expect(
        got == alerts[-1], "returns the parsed JSON", f"You returned `{got!r:.100}`. Return the alert's parsed JSON."
    )


def check(t, create_alert):
    def begin():
        t.fresh()
        alert = {"station": t.random.choice(t.weather.stations)["id"], "below_c": t.random.randint(-9, -1)}
        alert |= {"note": f"Łódź {t.word()}", "notify": {"team": t.word(), "email": f"{t.word()}@parcels.test"}}
        return alert, f"manual__2026-10-01T05:00:00+00:00_{t.word()}"

    def expect(*args):
        expect_created(t, create_alert, *args)

    same = "Every attempt needs the same `Idempotency-Key`."
    expect(*begin(), 1, "creates the alert", "With nothing going wrong", "POST the alert as JSON to `v1/alerts`.")
    work = begin()
    t.weather.lose_next_answer()
    expect(*work, 1, "makes no duplicate", "After a lost response", same)
    for status in (429, 500, 502, 503, 504):
        work = begin()
        t.weather.fail_next(status, lands=status != 429)
        t.weather.drop_next()
        expect(*work, 1, "makes no duplicate", f"After a {status} and a broken connection", same)

    for status, attempts in ((503, 3), (400, 1), (401, 1), (409, 1), (501, 1)):
        work = begin()
        t.weather.fail_next(status, times=None)
        got, error = one_try(t, create_alert, *work)
        t.expect(
            error, "raises when it gives up", f"Every response was a {status}, and you returned `{got!r:.60}`. Raise."
        )
        t.expect(
            len(t.wire) == attempts,
            "makes the right number of attempts",
            f"Every response was a {status}, and the number of attempts was {len(t.wire)}. It should be {attempts}.",
        )

    work = begin()
    t.weather.drop_next(times=3)
    one_try(t, create_alert, *work)
    t.expect(
        len(t.wire) == 3,
        "makes the right number of attempts",
        f"After a broken connection, then two more, the number of attempts was {len(t.wire)}. Make three in all.",
    )

    alert, run_id = begin()
    t.weather.lose_next_answer(times=None)
    got, error = one_try(t, create_alert, alert, run_id)
    t.expect(error, "raises when it gives up", f"No response ever came, and you returned `{got!r:.60}`. Raise.")
    t.weather.recover()
    t.clock.skip(86_400)
    again = "A new process must work out the same key, so it cannot depend on chance, the time or `hash()`."
    expect(alert, run_id, 1, "survives a task retry", "After a failed try and a second one in the same run", again)
    situation = "Given the same alert with its keys in another order"
    advice = "Sort the keys, those of inner dicts too, before you make the `Idempotency-Key`."
    expect(backwards(alert), run_id, 1, "ignores the order of keys", situation, advice)

    changes = [
        {"below_c": 0},
        {"below_c": alert["below_c"] - 0.5},
        {"note": alert["note"].replace("ź", "ż")},
        {"station": t.station()["id"]},
        {"notify": alert["notify"] | {"team": t.word()}},
    ]
    for total, change in enumerate(changes, 2):
        situation = f"For an alert with another `{min(change)}` in the same run"
        expect(
            alert | change, run_id, total, "tells alerts apart", situation, "The key must depend on the whole alert."
        )
    situation = "For the same alert in another run"
    expect(alert, run_id + t.word(), total + 1, "tells runs apart", situation, "The key must depend on the run id.")
