import time

from hooklab.checking import expect

NAME = "PacedHook"


def check(t, PacedHook):
    expect.http_hook(t, PacedHook, "PacedHook")
    for per_minute in (t.random.choice((2, 3)), t.random.choice((7, 8, 9))):
        t.fresh()
        scenario(t, PacedHook, per_minute)


def scenario(t, PacedHook, per_minute):
    interval, began = 60 / per_minute, t.clock.now() - t.clock.skipped
    hook = PacedHook("GET", "weather", per_minute=per_minute)
    # Before each call: the share of an interval that the caller spends on other work, and whether the request fails.
    steps = [(0, False), (0, False), (0, False), (0.6, False), (3, False), (0, False), (1, True), (0, False)]
    for number, (busy, fails) in enumerate(steps, 1):
        time.sleep(busy * interval)
        station = t.random.choice(t.weather.stations)["id"]
        if fails:
            t.weather.fail_next(503)
        skipped = t.clock.skipped
        got, error = t.attempt(lambda station=station: hook.run("v1/readings", data={"station": station}))
        waited = t.clock.skipped - skipped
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
            "sends one request",
            f"{number} calls of `run` sent {len(t.wire)} requests. Each should send one, as `HttpHook`'s does.",
        )
        if fails:
            t.expect(error, "still raises", "A request got a 503, and `run` did not raise as `HttpHook`'s does.")
        else:
            t.expect(
                hasattr(got, "json") and got.json() == t.weather.reading(station),
                "returns the response",
                f"`run` returned `{got!r:.60}`. Return the response to the request that was asked for.",
            )
        if number == 1:
            t.expect(waited < 1, "starts at once", f"A new hook's first call waited {waited:.0f} s. It needs no wait.")
            continue
        needed = max(0, 1 - busy) * interval
        real = t.clock.now() - t.clock.skipped - began  # a slow machine can shorten a gap by this much at most
        gap, after = t.wire[-1].at - t.wire[-2].at, "a failed request" if steps[number - 2][1] else "the one before"
        t.expect(
            gap >= interval - real - 0.01,
            "keeps the pace",
            f"With `per_minute={per_minute}`, request {number} came {gap:.1f} s after {after}. "
            f"Leave at least {interval:.1f} s.",
        )
        t.expect(
            waited <= needed + 1,
            "waits only as needed",
            f"With `per_minute={per_minute}`, the caller spent {busy * interval:.1f} s on other work, and `run` "
            f"then waited {waited:.1f} s. Only {needed:.1f} s of the gap was left to wait.",
        )
