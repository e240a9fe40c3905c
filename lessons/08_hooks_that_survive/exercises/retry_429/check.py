import time
from itertools import pairwise

import requests
from airflow.providers.http.hooks.http import HttpHook

NAME = "get_with_retries"

RETRIED, FINAL = (429, 500, 502, 503, 504), (400, 401, 403, 404, 408, 501)
LONGEST_WAIT = 300


def new_hook():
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
    t.fresh()
    station = t.station()
    for status, asked in failures:
        t.weather.fail_next(status, retry_after=asked, html=status == 502)
    if last:
        t.weather.fail_next(last[0], retry_after=last[1], times=None)

    marks = []  # at each request: the seconds of waiting, and of computing, so far

    def marked(request, original):
        marks.append((t.clock.skipped, time.process_time()))
        return original(request)

    with t.intercept("weather", marked):
        got, error = t.attempt(lambda: answer(new_hook(), f"v1/stations/{station['id']}"))
    wire = list(t.wire)
    statuses = [exchange.reply.status for exchange in wire]
    story = ", ".join(map(str, statuses[:7])) + ", …" * (len(wire) > 7)
    did = f"raised `{type(error).__name__}: {str(error)[:80]}`" if error else f"returned `{got!r:.60}`"
    if error and (not wire or statuses[-1] < 400):
        raise error
    t.expect(wire, "sends the request", f"Your function {did} and sent no request.")

    for status in statuses[:-1]:
        if status >= 400 and status not in RETRIED:
            t.fail(
                "raises other errors at once",
                f"The status codes were {story}: you retried a {status}. Retry only 429, 500, 502, 503 and 504.",
            )
    if len(wire) > 5:
        t.fail(
            "stops after five attempts",
            f"You made {len(wire)} attempts ({story}). Make five in all, the first included.",
        )
    waits_asked = [int(exchange.reply.headers.get("Retry-After", 0)) for exchange in wire]
    for asked, (skipped, _) in zip(waits_asked, marks, strict=True):
        if asked > LONGEST_WAIT:
            slept = t.clock.skipped - skipped
            t.expect(
                not slept,
                "gives up on a long wait",
                f"After `Retry-After: {asked}`, your function slept for {slept:.0f} s, holding its worker slot. "
                f"When asked for more than {LONGEST_WAIT} s, raise at once.",
            )
    if statuses[-1] in RETRIED and len(wire) < 5 and waits_asked[-1] <= LONGEST_WAIT:
        t.fail(
            "retries a transient error",
            f"After {story}, your function {did}. That was attempt {len(wire)}, and a {statuses[-1]} should get five.",
        )
    if len(wire) > 1 and statuses[0] in RETRIED:
        t.tick("retries a transient error")
    if last:
        t.expect(error, "never returns an error response", f"After {story}, your function {did}. It should raise.")
        if last[0] not in RETRIED:
            t.expect(
                t.clock.skipped == marks[-1][0],
                "raises other errors at once",
                f"After a {last[0]}, your function waited before it raised. No retry follows, so raise at once.",
            )
    else:
        t.expect(
            isinstance(got, requests.Response) and got.status_code == 200 and got.json() == station,
            "returns the successful response",
            f"After {story}, your function {did}. Return the successful `Response` from the endpoint you were given.",
        )

    really_waited = False
    for number, ((before, after), (start, end)) in enumerate(zip(pairwise(wire), pairwise(marks), strict=True), 1):
        status, asked, gap = before.reply.status, before.reply.headers.get("Retry-After"), after.at - before.at
        if status < 400:
            continue
        slept = end[0] - start[0]
        seen = f"Attempt {number} got a {status} with " + (f"`Retry-After: {asked}`" if asked else "no `Retry-After`")
        if int(asked or 0):
            t.expect(
                gap >= int(asked),
                "obeys Retry-After",
                f"{seen}, and the next came {gap:.1f} s later. Wait at least as long as each response asks.",
            )
        if not slept and not int(asked or 0):
            # With no sleep on record, only an idle gap far longer than a request takes is a wait.
            idle, kept = gap - (end[1] - start[1]), list(t.wire)
            t.weather.recover()
            waited = idle > 0.04 and idle > 3 * latency(t)
            t.wire[:] = kept
            t.expect(
                waited,
                "waits before each retry",
                f"{seen}, and the next followed with no wait. Always wait more than zero.",
            )
        really_waited |= not slept
    return really_waited


def check(t, answer):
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
