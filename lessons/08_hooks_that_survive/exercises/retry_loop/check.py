from itertools import pairwise

import requests

from hooklab.checking import expect

NAME = "ReliableHook"

ATTEMPTS, MAX_WAIT = 5, 300


def request(t, hook, *args, **options):
    """Call `_request`, and return (result, error). An error that `_send` did not raise ends the check."""
    got, error = t.attempt(lambda: hook._request(*args, **options))
    if error and not (hasattr(error, "status_code") or isinstance(error, requests.RequestException)):
        raise error
    return got, error


def new_hook(t, ReliableHook):
    t.fresh()
    return ReliableHook("weather_token")


def sends(t, ReliableHook):
    hook, station = new_hook(t, ReliableHook), t.station()["id"]
    got, _ = request(t, hook, "GET", "v1/readings", params={"station": station})
    t.expect(t.wire, "sends the request", "`_request` sent nothing. Call `self._send`.")
    t.expect(
        t.wire[0].request.query == {"station": station},
        "passes the options on",
        "`_request` was given `params=`, and they did not reach the wire. Pass `**options` to `_send`.",
    )
    t.expect(
        got == t.weather.reading(station) and len(t.wire) == 1,
        "returns the result",
        f"The first attempt worked, and `_request` returned `{got!r:.60}` after attempt {len(t.wire)}. "
        "Return what `_send` returns, at once.",
    )


def retries(t, ReliableHook):
    for status in (429, 503):
        hook = new_hook(t, ReliableHook)
        t.weather.fail_next(status)
        got, _ = request(t, hook, "GET", "v1/me")
        advice = "A GET is safe even without `safe=True`." if status == 503 else "Catch `ApiError`, in a loop."
        if not got:
            t.fail("retries a transient status code", f"A GET got one {status}, and was not retried. {advice}")
    t.tick("retries a transient status code")

    hook = new_hook(t, ReliableHook)
    t.weather.drop_next()
    got, _ = request(t, hook, "GET", "v1/me")
    message = "The connection broke once, and the GET was not retried. Catch `requests.ConnectionError` too."
    t.expect(got, "survives a broken connection", message)

    hook = new_hook(t, ReliableHook)
    send = hook._send

    def time_out_once(*args, **options):
        hook._send = send
        raise requests.ReadTimeout("Read timed out.")

    hook._send = time_out_once
    got, _ = request(t, hook, "GET", "v1/me")
    t.expect(got, "retries after a timeout", "A GET timed out once, and was not retried. Catch `requests.Timeout` too.")


def writes(t, ReliableHook):
    def post(**options):
        return request(t, hook, "POST", "v1/alerts", json={"station": "OSL", "below_c": 0}, **options)

    hook = new_hook(t, ReliableHook)
    t.weather.lose_next_answer()
    post()
    if len(t.wire) > 1:
        message = "A POST's response was lost, and you sent it again, which made two alerts. It was not safe."
        t.fail("never repeats an unsafe write", message)

    hook = new_hook(t, ReliableHook)
    t.weather.fail_next(429)
    got, _ = post()
    if not got:
        t.fail("retries a refused write", "A POST got a 429, so nothing was done. Let `should_retry` decide.")

    hook = new_hook(t, ReliableHook)
    t.weather.lose_next_answer()
    got, _ = post(headers={"Idempotency-Key": t.word()}, safe=True)
    t.expect(got, "obeys safe=True", "A POST with `safe=True` was not retried. Keep the caller's `safe`.")


def waits(t, ReliableHook):
    hook = new_hook(t, ReliableHook)
    t.weather.fail_next(503, times=ATTEMPTS - 1)
    got, _ = request(t, hook, "GET", "v1/me")
    if not got:
        t.fail("makes five attempts", f"You stopped after attempt {len(t.wire)}, and the fifth would have worked.")
    for attempt, (before, after) in reversed(list(enumerate(pairwise(t.wire), 1))):
        gap, backoff = after.at - before.at, 2 ** (attempt - 1)
        t.expect(
            gap >= backoff,
            "backs off",
            f"After attempt {attempt} you waited {gap:.0f} s, and the backoff is at least {backoff} s. "
            "Sleep for `seconds_to_wait(error, attempt)`, and count attempts from 1.",
        )

    hook = new_hook(t, ReliableHook)
    t.weather.fail_next(429, retry_after=MAX_WAIT)
    got, _ = request(t, hook, "GET", "v1/me")
    t.expect(
        got and t.wire[1].at - t.wire[0].at >= MAX_WAIT,
        "waits as long as Retry-After asks",
        f"After `Retry-After: {MAX_WAIT}`, which is not over `MAX_WAIT`, you should wait that long and then retry.",
    )


def gives_up(t, ReliableHook):
    for status, retry_after, attempts, point, advice in (
        (401, None, 1, "does not retry a permanent error", "Raise when `should_retry` says no."),
        (503, None, ATTEMPTS, "makes five attempts", "Raise after the fifth."),
        (429, MAX_WAIT + 1, 1, "refuses a long wait", "Raise at once when the wait is over `MAX_WAIT`."),
    ):
        hook, skipped = new_hook(t, ReliableHook), t.clock.skipped
        t.weather.fail_next(status, retry_after=retry_after, times=ATTEMPTS + 2)
        got, error = request(t, hook, "GET", "v1/me")
        seen = f"The service kept sending {status}" + (f" with `Retry-After: {retry_after}`" if retry_after else "")
        if len(t.wire) != attempts:
            t.fail(point, f"{seen}, and you made {len(t.wire)} attempts. {advice}")
        if retry_after and t.clock.skipped > skipped:
            t.fail(point, f"{seen}, and you slept before you gave up. {advice}")
        t.expect(error, "lets the error propagate", f"{seen}, and `_request` returned `{got!r:.60}`. {advice}")
        t.tick(point)


def check(t, ReliableHook):
    expect.http_hook(t, ReliableHook, NAME)
    for rule in (sends, retries, writes, waits, gives_up):
        rule(t, ReliableHook)
