import inspect
import time
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong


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


def one_try(t, create_alert, alert, run_id):
    from airflow.providers.http.hooks.http import HttpHook

    t.wire.clear()
    with new_process(t, create_alert):
        return t.attempt(lambda: create_alert(HttpHook("POST", "weather"), dict(alert), run_id))


def expect_created(t, create_alert, alert, run_id, total, point, situation, advice):
    got, error = one_try(t, create_alert, alert, run_id)
    if error and t.wire and t.wire[-1].reply.status == 409:
        t.fail(point, f"{situation}, the service answered 409: that key belongs to a different alert. {advice}")
    if error and t.wire and (t.wire[-1].reply.dropped or t.wire[-1].reply.status >= 429):
        t.fail(
            "retries",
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
    t.expect(got == alerts[-1], "returns the alert", f"You returned `{got!r:.100}`. Return the alert's parsed JSON.")


def check(t, create_alert):
    def begin():
        t.fresh()
        alert = {"station": t.random.choice(t.weather.stations)["id"], "below_c": t.random.randint(-9, -1)}
        alert |= {"note": f"Łódź {t.word()}", "notify": {"team": t.word()}}
        return alert, f"manual__2026-10-01T05:00:00+00:00_{t.word()}"

    def expect(*args):
        expect_created(t, create_alert, *args)

    same = "Every attempt needs the same `Idempotency-Key`."
    expect(*begin(), 1, "creates the alert", "With nothing going wrong", "POST the alert as JSON to `v1/alerts`.")
    work = begin()
    t.weather.lose_next_answer()
    expect(*work, 1, "writes once", "After a lost response", same)
    for status in (429, 500, 502, 503, 504):
        work = begin()
        t.weather.fail_next(status, lands=status != 429)
        t.weather.drop_next()
        expect(*work, 1, "writes once", f"After a {status} and a broken connection", same)

    for status, attempts in ((503, 3), (400, 1), (401, 1), (409, 1), (501, 1)):
        work = begin()
        t.weather.fail_next(status, times=None)
        got, error = one_try(t, create_alert, *work)
        t.expect(error, "raises", f"Every response was a {status}, and you returned `{got!r:.60}`. Raise.")
        t.expect(
            len(t.wire) == attempts,
            "counts attempts",
            f"Every response was a {status}, and the number of attempts was {len(t.wire)}. It should be {attempts}.",
        )

    alert, run_id = begin()
    t.weather.lose_next_answer(times=None)
    got, error = one_try(t, create_alert, alert, run_id)
    t.expect(error, "raises", f"No response ever came, and you returned `{got!r:.60}`. Raise.")
    t.weather.recover()
    time.sleep(86_400)  # skipped, but the clock moves on
    again = "A new process must work out the same key, so it cannot depend on chance, the time or `hash()`."
    expect(alert, run_id, 1, "survives a task retry", "After a failed try and a second one in the same run", again)
    whole = "The key must depend on the whole alert."
    t.weather.stations.append({"id": "NEW", "city": "New", "country": "NO"})
    changes = {"below_c": 3}, {"note": t.word()}, {"station": "NEW"}, {"notify": {"team": t.word()}}
    for total, change in enumerate(changes, 2):
        situation = f"For an alert with another `{min(change)}` in the same run"
        expect(alert | change, run_id, total, "tells alerts apart", situation, whole)
    situation = "For the same alert in another run"
    expect(alert, run_id + t.word(), 6, "tells runs apart", situation, "The key must depend on the run id.")


KEY = "hashlib.sha256(work.encode()).hexdigest()"

exercise = Exercise(
    id="alert-once",
    title="One alert, however often you ask",
    name="create_alert",
    text="""
        Write `create_alert(hook, alert, run_id)`. `hook` is a plain POST `HttpHook`, and `alert` is a dict such as
        `{"station": "OSL", "below_c": 0, "note": "any text", "notify": {"team": "vans"}}`. Send it as JSON to
        `v1/alerts`, and return the response's parsed JSON.

        - Retry a broken connection, and 429, 500, 502, 503 and 504. Make three attempts in all, then raise. Any other
          error status raises at once. How long you wait is up to you.
        - One alert is created for one `alert` and `run_id`, however many attempts it takes, and also when a new try
          calls your function again in a new process.
        - An alert that differs in any field, or has another `run_id`, is new work and is created.

        A header cannot hold just any text. `hashlib.sha256(text.encode()).hexdigest()` turns text into 64 safe
        characters, the same ones in every process.
    """,
    starter="""
        import hashlib
        import json

        import requests
        import tenacity
        from airflow.sdk.exceptions import AirflowException


        def create_alert(hook, alert, run_id):
            raise NotImplementedError
    """,
    hints=(
        "A random key made before the first attempt survives the attempts, but not a new try. Which of your arguments "
        "say what this piece of work is?",
        "Hash `json.dumps([run_id, alert], sort_keys=True)`, and send that as the `Idempotency-Key` header. For the "
        "attempts, use `run_with_advanced_retry` with a rule like `is_temporary`.",
    ),
    solution="""
        import hashlib
        import json

        import requests
        import tenacity
        from airflow.sdk.exceptions import AirflowException


        def is_temporary(error):
            if isinstance(error, AirflowException):
                return str(error).startswith(("429:", "500:", "502:", "503:", "504:"))
            return isinstance(error, (requests.ConnectionError, requests.Timeout))


        def create_alert(hook, alert, run_id):
            work = json.dumps([run_id, alert], sort_keys=True)
            headers = {"Idempotency-Key": hashlib.sha256(work.encode()).hexdigest()}
            policy = {
                "retry": tenacity.retry_if_exception(is_temporary),
                "stop": tenacity.stop_after_attempt(3),
                "wait": tenacity.wait_exponential() + tenacity.wait_random(0, 1),
                "reraise": True,
            }
            response = hook.run_with_advanced_retry(
                policy, "v1/alerts", json=alert, headers=headers, extra_options={"timeout": 30}
            )
            return response.json()
    """,
    why="""
        The key is made from what the work is, and from nothing about this attempt or this try. So any process that is
        asked to do the same work arrives at the same key. `sort_keys` keeps the order of a dict's keys out of it.
        Python's own `hash()` would not do, because it gives other numbers for text in each process.
    """,
    check=check,
    right=[
        Right(
            code="""
            import uuid
            import requests

            def create_alert(hook, alert, run_id):
                key = str(uuid.uuid5(uuid.NAMESPACE_URL, f"{run_id} {sorted(alert.items())}"))
                session = hook.get_conn({"idempotency-key": key})
                route = {"verify": session.verify, "proxies": session.proxies}
                for _ in range(3):
                    try:
                        response = session.post(hook.url_from_endpoint("v1/alerts"), json=alert, timeout=9, **route)
                    except requests.ConnectionError:
                        continue
                    if response.status_code not in (429, 500, 502, 503, 504):
                        response.raise_for_status()
                        return response.json()
                raise RuntimeError("No luck")
            """
        ),
        Right(change={KEY: "work"}),
    ],
    wrong=[
        Wrong("Every attempt needs the same", change={"headers=headers, ": ""}),
        Wrong("cannot depend on chance", change={"import hashlib": "import uuid", KEY: "str(uuid.uuid4())"}),
        Wrong("cannot depend on chance", change={KEY: "str(hash(work))"}),
        Wrong(
            "cannot depend on chance",
            change={"import hashlib": "import uuid\nKEYS = {}", KEY: "KEYS.setdefault(work, str(uuid.uuid4()))"},
        ),
        Wrong(
            "cannot depend on chance",
            change={"import json": "import json, time", "[run_id,": "[time.time() // 60, run_id,"},
        ),
        Wrong("the whole alert", change={KEY: "run_id"}),
        Wrong("another `note`", change={"[run_id, alert]": '[run_id, alert["station"], alert["below_c"]]'}),
        Wrong("another `notify`", change={"[run_id, alert]": '[run_id, {**alert, "notify": None}]'}),
        Wrong("depend on the run id", change={"[run_id, alert]": "alert"}),
        Wrong("It has three", change={"(requests.ConnectionError, requests.Timeout)": "ConnectionError"}),
        Wrong("It should be 1", change={"retry_if_exception(is_temporary)": "retry_if_exception_type()"}),
        Wrong("It should be 3", change={"after_attempt(3)": "after_attempt(4)"}),
    ],
)
