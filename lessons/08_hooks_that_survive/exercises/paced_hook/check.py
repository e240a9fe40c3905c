from hooklab.checking import expect

NAME = "PacedHook"

REFUSED, BROKEN = "a failed request", "a broken connection"
# For each call: the share of an interval that the caller first spends on other work, and how the request fails.
STEPS = [(0, ""), (0, ""), (0, ""), (0.6, ""), (3, ""), (0, ""), (1, REFUSED), (0, ""), (1, BROKEN), (0, "")]


def check(t, PacedHook):
    expect.http_hook(t, PacedHook, "PacedHook")
    for per_minute in (t.random.choice((2, 3)), t.random.choice((11, 25))):
        t.fresh()
        scenario(t, PacedHook, per_minute)
    t.fresh()
    keeps_arguments(t, PacedHook)


def keeps_arguments(t, PacedHook):
    alert, mark = {"station": t.station()["id"], "below_c": 0}, t.word()
    hook = PacedHook("POST", "weather", per_minute=6)
    _, error = t.attempt(lambda: hook.run("v1/alerts", None, {"X-Mark": mark}, json=alert))
    for sent in t.wire:
        t.expect(
            (sent.request.method, sent.request.headers.get("x-mark"), sent.request.json) == ("POST", mark, alert),
            "passes the arguments on",
            "A POST with `headers` and `json=` did not reach the wire whole. Pass every argument on to the parent.",
        )
    if error:
        raise error


def scenario(t, PacedHook, per_minute):
    interval, real_seconds = 60 / per_minute, []  # what each call took, apart from its waits
    hook = PacedHook("GET", "weather", per_minute=per_minute)
    for number, (busy, fails) in enumerate(STEPS, 1):
        t.clock.skip(busy * interval)
        station = t.random.choice(t.weather.stations)["id"]
        if fails == REFUSED:
            t.weather.fail_next(503)
        if fails == BROKEN:
            t.weather.drop_next()
        began, skipped = t.clock.now(), t.clock.skipped
        got, error = t.attempt(lambda station=station: hook.run("v1/readings", data={"station": station}))
        waited = t.clock.skipped - skipped
        real_seconds.append(t.clock.now() - began - waited)
        if isinstance(error, ValueError) and "non-negative" in str(error):
            t.fail(
                "waits only as needed",
                f"Before request {number}, none of the gap was left, and you passed a negative number to `sleep`. "
                "Sleep only when there is time left to wait.",
            )
        if error and not fails:
            raise error
        t.expect(
            len(t.wire) == number,
            "sends one request for each call",
            f"{number} calls of `run` sent {len(t.wire)} requests. Each should send one, as `HttpHook`'s does.",
        )
        if fails:
            t.expect(error, "raises when a request fails", f"After {fails}, `run` did not raise as `HttpHook`'s does.")
        else:
            t.expect(
                hasattr(got, "json") and got.json() == t.weather.reading(station),
                "returns the response",
                f"`run` returned `{got!r:.60}`. Return the response to the request that was asked for.",
            )
        if number == 1:
            t.expect(
                waited < 1,
                "does not delay the first request",
                f"A new hook's first call waited {waited:.0f} s. It needs no wait.",
            )
            continue
        needed = max(0, 1 - busy) * interval
        slack = real_seconds[-2] + 0.01  # the request before may have been this slow to arrive
        gap, after = t.wire[-1].at - t.wire[-2].at, STEPS[number - 2][1] or "the one before"
        t.expect(
            gap >= interval - slack,
            "keeps the requests apart",
            f"With `per_minute={per_minute}`, request {number} came {gap:.1f} s after {after}. "
            f"Leave at least {interval:.1f} s.",
        )
        t.expect(
            waited <= needed + 1,
            "waits only as needed",
            f"With `per_minute={per_minute}`, the caller spent {busy * interval:.1f} s on other work, and `run` "
            f"then waited {waited:.1f} s. Only {needed:.1f} s of the gap was left to wait.",
        )
