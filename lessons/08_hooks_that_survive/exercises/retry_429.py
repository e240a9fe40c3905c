import asyncio
import sys
import threading
import time
from contextlib import contextmanager
from itertools import pairwise
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong
from hooklab.sandbox.watchdog import is_learners

RETRIED, FINAL = (429, 500, 502, 503, 504), (400, 401, 404, 408, 501)
LONGEST_WAIT = 300


@contextmanager
def other_waits_skipped():
    """Turn `Event().wait(seconds)` and `asyncio.sleep` into `time.sleep`, which a check skips and lists."""
    wait, call_later = threading.Event.wait, asyncio.BaseEventLoop.call_later

    def skipping_wait(event, timeout=None):
        caller = sys._getframe(1)
        theirs = is_learners(caller) or caller.f_globals.get("__name__", "").startswith("tenacity")
        if theirs and timeout and not event.is_set() and threading.current_thread() is threading.main_thread():
            time.sleep(max(timeout, 0))
            timeout = 0
        return wait(event, timeout)

    def skipping_call_later(loop, delay, *args, **kwargs):
        if sys._getframe(1).f_code is asyncio.sleep.__code__ and threading.current_thread() is threading.main_thread():
            time.sleep(delay)
            delay = 0
        return call_later(loop, delay, *args, **kwargs)

    with (
        patch.object(threading.Event, "wait", skipping_wait),
        patch.object(asyncio.BaseEventLoop, "call_later", skipping_call_later),
    ):
        yield


def new_hook():
    from airflow.providers.http.hooks.http import HttpHook

    return HttpHook("GET", "weather")


def latency(t):
    """The gap between two requests with no wait, on this machine as it is now."""
    for _ in range(3):
        new_hook().run("v1/me")
    return min(after.at - before.at for before, after in pairwise(t.wire[-3:]))


def play(t, answer, failures, last=None):
    """Send these (status, Retry-After) failures, then `last` for ever or else success, and judge what follows.

    Returns whether the answer really waited, in some way that the check cannot skip.
    """
    import requests

    t.fresh()
    station = t.station()
    for status, asked in failures:
        t.weather.fail_next(status, retry_after=asked, html=status == 502)
    if last:
        t.weather.fail_next(last[0], retry_after=last[1], times=None)

    marks, serve = [], t.weather.answer  # at each request: how many sleeps, and how much computing, so far

    def marked(request):
        marks.append((len(t.clock.sleeps), time.process_time()))
        return serve(request)

    with patch.object(t.weather, "answer", marked):
        got, error = t.attempt(lambda: answer(new_hook(), f"v1/stations/{station['id']}"))
    wire = list(t.wire)
    statuses = [exchange.reply.status for exchange in wire]
    story = ", ".join(map(str, statuses[:7])) + ", …" * (len(wire) > 7)
    did = f"raised `{type(error).__name__}: {str(error)[:80]}`" if error else f"returned `{got!r:.60}`"
    if error and (not wire or statuses[-1] < 400):
        raise error
    t.expect(wire, "sends the request", f"Your function {did} and sent no request.")

    for status in statuses[:-1]:
        t.expect(
            status < 400 or status in RETRIED,
            "raises other errors at once",
            f"The status codes were {story}: you retried a {status}. Retry only 429, 500, 502, 503 and 504.",
        )
    t.expect(
        len(wire) <= 5,
        "stops at five",
        f"You made {len(wire)} attempts ({story}). Make five in all, the first included.",
    )
    waits_asked = [int(exchange.reply.headers.get("Retry-After", 0)) for exchange in wire]
    for asked, (sleeps, _) in zip(waits_asked, marks, strict=True):
        if asked > LONGEST_WAIT:
            slept = sum(t.clock.sleeps[sleeps:])
            t.expect(
                not slept,
                "gives up on a long wait",
                f"After `Retry-After: {asked}`, your function slept for {slept:.0f} s, holding its place on a worker. "
                f"When asked for more than {LONGEST_WAIT} s, raise at once.",
            )
    t.expect(
        statuses[-1] not in RETRIED or len(wire) == 5 or waits_asked[-1] > LONGEST_WAIT,
        "retries",
        f"After {story}, your function {did}. That was attempt {len(wire)}, and a {statuses[-1]} should get five.",
    )
    if last:
        t.expect(error, "raises", f"After {story}, your function {did}. It should raise.")
        t.expect(
            last[0] in RETRIED or not sum(t.clock.sleeps[marks[-1][0] :]),
            "raises other errors at once",
            f"After a {last[0]}, your function waited before it raised. No retry follows, so raise at once.",
        )
    else:
        t.expect(
            isinstance(got, requests.Response) and got.status_code == 200 and got.json() == station,
            "returns the response",
            f"After {story}, your function {did}. Return the successful `Response` from the endpoint you were given.",
        )

    really_waited = False
    for number, ((before, after), (start, end)) in enumerate(zip(pairwise(wire), pairwise(marks), strict=True), 1):
        status, asked, gap = before.reply.status, before.reply.headers.get("Retry-After"), after.at - before.at
        if status < 400:
            continue
        slept = sum(t.clock.sleeps[start[0] : end[0]])
        seen = f"Attempt {number} got a {status} with " + (f"`Retry-After: {asked}`" if asked else "no `Retry-After`")
        t.expect(
            gap >= int(asked or 0),
            "honours Retry-After",
            f"{seen}, and the next came {gap:.1f} s later. Wait at least as long as each response asks.",
        )
        if not slept and not int(asked or 0):
            # With no sleep on record, only an idle gap far longer than a request takes is a wait.
            idle, kept = gap - (end[1] - start[1]), list(t.wire)
            t.weather.recover()
            waited = idle > 0.04 and idle > 3 * latency(t)
            t.wire[:] = kept
            t.expect(waited, "waits", f"{seen}, and the next followed with no wait. Always wait more than zero.")
        really_waited |= not slept
    return really_waited


def check(t, answer):
    with other_waits_skipped():
        play(t, answer, [])
        really_waits = sum(play(t, answer, [(status, None)]) for status in RETRIED)

        def long(low):  # longer than an answer's own backoff, unless we would have to sit through it
            return 1 + (low > 100) if really_waits else t.random.randint(low, low + low // 4)

        mixed = [(status, None) for status in t.random.sample(RETRIED, 4)]
        play(t, answer, mixed)
        play(t, answer, [], last=(503, None))
        play(t, answer, mixed[:3], last=(429, 1))
        for status in FINAL:
            play(t, answer, [], last=(status, None))
        for status in RETRIED:
            play(t, answer, [(status, long(40))])
        play(t, answer, [(429, 0), (503, 0), (429, 0), (500, 0)])
        play(t, answer, [(429, 1), (429, long(40)), (503, None), (503, long(150))])
        play(t, answer, [(500, None), (502, long(200)), (504, long(200)), (429, 2 if really_waits else LONGEST_WAIT)])
        play(t, answer, [], last=(429, LONGEST_WAIT + 1))
        for status in RETRIED:
            play(t, answer, [(503, None)], last=(status, t.random.randint(400, 4000)))
        for status in FINAL:
            play(t, answer, [], last=(status, 1))
            play(t, answer, [(t.random.choice(RETRIED), None)], last=(status, t.random.choice((None, 1))))


WAIT = "time.sleep(max(asked, backoff))"
GIVE_UP = "if asked > LONGEST_WAIT:"
ADAPTER = """
    from requests.adapters import HTTPAdapter
    from urllib3 import Retry

    class Waiting(Retry):
        def get_backoff_time(self):
            return super().get_backoff_time() or 0.1

        def parse_retry_after(self, retry_after):
            if int(retry_after) > 300:
                raise RuntimeError("Too long")
            return super().parse_retry_after(retry_after)

    def get_with_retries(hook, endpoint):
        retry = Waiting(total=4, status_forcelist=[429, 500, 502, 503, 504], backoff_factor=1)
        session = hook.get_conn()
        session.mount("https://", HTTPAdapter(max_retries=retry))
        route = {"verify": session.verify, "proxies": session.proxies}
        response = session.get(hook.url_from_endpoint(endpoint), timeout=10, **route)
        response.raise_for_status()
        return response
"""
TENACITY = """
    import tenacity

    def get_with_retries(hook, endpoint):
        def pause(state):
            response = state.outcome.exception().__context__.response
            return int(response.headers.get("Retry-After", 0)) + 0.5

        policy = dict(
            retry=tenacity.retry_if_exception(lambda e: str(e)[:3] in ("429", "500", "502", "503", "504")),
            stop=tenacity.stop_after_attempt(5) | (lambda state: pause(state) > 301),
            wait=pause,
        )
        return hook.run_with_advanced_retry(policy, endpoint)
"""

exercise = Exercise(
    id="retry-429",
    title="Retry, and wait as asked",
    name="get_with_retries",
    text="""
        Write `get_with_retries(hook, endpoint)`. `hook` is a plain GET `HttpHook`.

        - Return the successful `Response`.
        - Retry 429, 500, 502, 503 and 504. Make five attempts in all, then raise.
        - Wait more than zero seconds before each retry. When any of those responses has `Retry-After` (whole seconds),
          wait at least that long. If it asks for more than 300 seconds, raise at once instead.
        - Any other error status raises at once.

        The check skips your sleeps, so long waits cost you nothing.
    """,
    starter="""
        import random
        import time


        def get_with_retries(hook, endpoint):
            raise NotImplementedError
    """,
    hints=(
        "With `check_response` off, each attempt gives you a response to look at. There are three reasons to leave "
        "the loop: its status code is not one of the five, this was the fifth attempt, or the wait is too long.",
        "After the loop, call `response.raise_for_status()` and return the response. Inside it, sleep for the larger "
        'of your own backoff and `int(response.headers.get("Retry-After", 0))`.',
    ),
    solution="""
        import random
        import time

        RETRIED = {429, 500, 502, 503, 504}
        ATTEMPTS = 5
        LONGEST_WAIT = 300


        def get_with_retries(hook, endpoint):
            for attempt in range(1, ATTEMPTS + 1):
                response = hook.run(endpoint, extra_options={"timeout": 30, "check_response": False})
                if response.status_code not in RETRIED or attempt == ATTEMPTS:
                    break
                asked = int(response.headers.get("Retry-After", 0))
                if asked > LONGEST_WAIT:
                    break
                backoff = 2 ** (attempt - 1) + random.random()
                time.sleep(max(asked, backoff))
            response.raise_for_status()
            return response
    """,
    why="""
        Every way out of the loop passes `raise_for_status()`, so an error can never be returned as a result, and there
        is no sleep after the last attempt. `max` covers a missing header and `Retry-After: 0` alike. A wait that is too
        long is never shortened: it is left to the task's retries, which hold no worker. One thing is left untidy:
        `check_response` sticks to the caller's hook, unless it is a hook like `TimedHook`.
    """,
    check=check,
    right=[
        Right(code=ADAPTER),
        Right(code=TENACITY),
        Right(change={WAIT: "time.sleep(asked or 0.0001)"}),
        Right(change={"import time": "import threading", "time.sleep(": "threading.Event().wait("}),
        Right(change={"import time": "from asyncio import run, sleep", WAIT: "run(sleep(max(asked, 0.001)))"}),
        Right(change={" or attempt == ATTEMPTS": ""}),
    ],
    wrong=[
        Wrong("with no wait", change={WAIT: "time.sleep(asked)"}),
        Wrong("with no wait", code=ADAPTER, change={"Waiting(total": "Retry(total"}),
        Wrong("`Retry-After: 0`", change={WAIT: 'time.sleep(int(response.headers.get("Retry-After", backoff)))'}),
        Wrong("as each response asks", change={WAIT: "time.sleep(backoff)"}),
        Wrong("as each response asks", change={WAIT: "time.sleep(min(max(asked, backoff), 120))"}),
        Wrong("holding its place on a worker", change={GIVE_UP: "if False:"}),
        Wrong("holding its place on a worker", change={GIVE_UP: f"{GIVE_UP[:-1]} and response.status_code == 429:"}),
        Wrong(
            "slept for 1200 s",
            code=ADAPTER,
            change={"int(retry_after) > 300": "False", "total=4,": "total=4, retry_after_max=300,"},
        ),
        Wrong("a 429 should get five", change={GIVE_UP: "if asked >= LONGEST_WAIT:"}),
        Wrong("got a 500 with `Retry-After", change={"max(asked,": "max(asked * (response.status_code == 429),"}),
        Wrong(
            "as each response asks",
            code=TENACITY,
            change={"response.headers": "(response.headers if response else {})"},
        ),
        Wrong("You made 6 attempts", change={"ATTEMPTS = 5": "ATTEMPTS = 6"}),
        Wrong("That was attempt 4", change={"ATTEMPTS = 5": "ATTEMPTS = 4"}),
        Wrong("a 504 should get five", change={", 504}": "}"}),
        Wrong("you retried a 501", change={"{429, 500, 502, 503, 504}": "{429, *range(500, 600)}"}),
        Wrong("you retried a 400", change={"response.status_code not in RETRIED": "response.ok"}),
        Wrong(
            "you retried a 400",
            change={"not in RETRIED": 'not in RETRIED and "Retry-After" not in response.headers'},
        ),
        Wrong("It should raise", change={"response.raise_for_status()": "pass"}),
        Wrong("successful `Response`", change={"return response": "return response.json()"}),
        Wrong("That was attempt 1", change={', "check_response": False': ""}),
    ],
)
